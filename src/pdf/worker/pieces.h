/* Signs that are too large for one glyph, and so are built of several. */
#ifndef LECTERN_PDF_WORKER_PIECES_H
#define LECTERN_PDF_WORKER_PIECES_H

#include "pdf/worker/glyph.h"

/* Makes one glyph of each tall bracket, bar or root, and of each horizontal brace. */
void pieces_join(Glyphs *glyphs);

#endif
