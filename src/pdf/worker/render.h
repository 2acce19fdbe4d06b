/* Drawing a part of a page. */
#ifndef LECTERN_PDF_WORKER_RENDER_H
#define LECTERN_PDF_WORKER_RENDER_H

#include "base/buf.h"

#include <mupdf/pdf.h>

/* Adds a PNG of `area`, or of the whole page if that is empty, and never throws. False if there is
 * nothing to draw, or no way to draw it within the limits. */
bool render_png(fz_context *context, pdf_document *document, int index, fz_rect area, Buf *out);

/* Adds the body of WIRE_RASTER for the page at `index`; false if it cannot be drawn. */
bool render_raster(fz_context *context, pdf_document *document, int index, int dpi, Buf *out);

/* Adds what WIRE_PAGE_IMAGE holds. The page is never turned, so that its words are where their
 * boxes say. */
bool render_page_image(fz_context *context, pdf_document *document, int index, int width, Buf *out);

#endif
