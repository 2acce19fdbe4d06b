/* From the text that a page draws to glyphs. */
#ifndef LECTERN_PDF_WORKER_TEXT_H
#define LECTERN_PDF_WORKER_TEXT_H

#include "pdf/worker/device.h"

/* Adds the glyphs that lie inside `clip`. They take their colour and paint from `model`. */
void text_add(fz_context *context, PageContent *content, const fz_text *text, fz_matrix matrix,
              Glyph model, fz_rect clip);

#endif
