/* Opening a PDF, whole or not. */
#ifndef LECTERN_PDF_WORKER_OPEN_H
#define LECTERN_PDF_WORKER_OPEN_H

#include "pdf/wire.h"

#include <mupdf/pdf.h>

typedef struct {
    WireRefusal refusal;
    fz_stream *stream;
    pdf_document *document;
    int pages;
} OpenPdf;

/* Fills a zeroed `pdf`, and never throws. `bytes` must outlive it. */
void open_pdf(fz_context *context, Str bytes, OpenPdf *pdf);

#endif
