/* A PNG file that is made in a hurry, for a person who waits for a page. */
#ifndef LECTERN_PDF_WORKER_PNG_H
#define LECTERN_PDF_WORKER_PNG_H

#include "base/buf.h"

/* `pixels` has three bytes for each, row by row. */
void png_write(Buf *out, const uint8_t *pixels, size_t width, size_t height);

#endif
