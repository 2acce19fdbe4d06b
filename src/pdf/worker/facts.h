/* What a file says about itself, apart from its pages. */
#ifndef LECTERN_PDF_WORKER_FACTS_H
#define LECTERN_PDF_WORKER_FACTS_H

#include "base/buf.h"
#include "pdf/worker/open.h"

/* Add the bodies of WIRE_DOCUMENT and WIRE_FACTS to a record. */
void facts_put_document(fz_context *context, const OpenPdf *pdf, Buf *record);
void facts_put_rest(fz_context *context, const OpenPdf *pdf, Buf *record);

#endif
