/* What readers add to a page: highlights, comments and scribbles. None of it is the author's text.
 */
#ifndef LECTERN_PDF_WORKER_MARKUP_H
#define LECTERN_PDF_WORKER_MARKUP_H

#include "base/buf.h"

#include <mupdf/pdf.h>

/* Runs a page through a device, without the readers' annotations. It may throw. */
void markup_run_without(fz_context *context, fz_page *page, fz_device *device, fz_cookie *cookie);

/* Appends a whole WIRE_MARKUP record for each of them that marks words or has a comment. */
void markup_write(fz_context *context, fz_page *page, Buf *records);

#endif
