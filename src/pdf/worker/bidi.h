/* Lines with Arabic or Hebrew, which a PDF may draw in any order. */
#ifndef LECTERN_PDF_WORKER_BIDI_H
#define LECTERN_PDF_WORKER_BIDI_H

#include "pdf/worker/glyph.h"

bool bidi_is_right_to_left(const Glyph *glyph);

/* Sorts a line from left to right, and forgets its spaces, which only the gaps can tell now. */
void bidi_sort_visually(Glyph *line, size_t count);

/* Puts a sorted and spaced line in the order it is read. */
void bidi_order_logically(Glyph *line, size_t count);

#endif
