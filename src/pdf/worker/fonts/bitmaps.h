/* TeX's fonts as old files have them: Type 3 bitmaps with no name, no encoding, and often no size.
 */
#ifndef LECTERN_PDF_WORKER_FONTS_BITMAPS_H
#define LECTERN_PDF_WORKER_FONTS_BITMAPS_H

#include "pdf/worker/fonts/font.h"

/* Works out the encoding, style and em of a Type 3 font. */
void bitmaps_identify(fz_context *context, Font *font);

/* The character at a code of such a font. */
Rune bitmaps_read(fz_context *context, const Font *font, int code, Rune claimed);

#endif
