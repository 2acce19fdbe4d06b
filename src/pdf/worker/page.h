/* One page, as a record. */
#ifndef LECTERN_PDF_WORKER_PAGE_H
#define LECTERN_PDF_WORKER_PAGE_H

#include "base/buf.h"
#include "pdf/pdf.h"
#include "pdf/worker/fonts/font.h"

#include <mupdf/pdf.h>

/* What every page uses in turn. */
typedef struct {
    Glyphs room; /* an empty vector */
    Fonts fonts;
} PageTools;

/* Writes the body of a WIRE_PAGE for the page at `index`, from 0. It never throws: a page that
 * cannot be read says so. */
void page_write(fz_context *context, pdf_document *document, int index, PageTools *tools,
                Buf *markups, Buf *out);

/* Where a link within the document leads; nowhere if it is broken, or leads outside. */
PdfTarget page_resolve_link(fz_context *context, pdf_document *document, const char *uri);

#endif
