/* Rules that belong to the text: they strike it out, underline it, or are its minus signs. */
#ifndef LECTERN_PDF_WORKER_STROKES_H
#define LECTERN_PDF_WORKER_STROKES_H

#include "pdf/worker/glyph.h"

/* Sets PDF_STRUCK and PDF_UNDERLINED, and adds a glyph for each minus sign that is drawn. */
void strokes_read(Arena *arena, Glyphs *glyphs, const Boxes *rules);

#endif
