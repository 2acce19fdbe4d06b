/* Glyphs to lines and words. */
#ifndef LECTERN_PDF_WORKER_LINES_H
#define LECTERN_PDF_WORKER_LINES_H

#include "pdf/worker/glyph.h"

/* Writes a page's list of lines (see wire.h). It may reorder and respace the glyphs. */
void lines_write(Buf *out, Glyphs *glyphs);

#endif
