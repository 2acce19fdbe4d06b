/* Ligatures that claim to be one plain letter, so that "riboflavin" would read "ribonavin". */
#ifndef LECTERN_PDF_WORKER_FONTS_LIGATURES_H
#define LECTERN_PDF_WORKER_FONTS_LIGATURES_H

#include "pdf/worker/device.h"

/* Gives such glyphs of a page their letters where their shape is known, and else marks them. */
void ligatures_restore(fz_context *context, PageContent *content);

#endif
