/* What glyphs mean in fonts that say nothing, or the wrong thing. A function with no answer gives
 * RUNE_REPLACEMENT. */
#ifndef LECTERN_PDF_WORKER_SYMBOLS_H
#define LECTERN_PDF_WORKER_SYMBOLS_H

#include "base/utf8.h"

typedef struct Corrections Corrections;

/* NULL unless this font is known to mislabel its glyphs. */
const Corrections *symbols_corrections_for(Str font_name);

/* Gives `claimed` itself when it is right, or when `corrections` is NULL. */
Rune symbols_correct(const Corrections *corrections, Rune claimed);

/* Reads the names that mathematics fonts use, such as "summationdisplay". */
Rune symbols_from_glyph_name(const Corrections *corrections, Str name);

/* Reads a position in one of TeX's text fonts, which as bitmaps have no encoding. */
Rune symbols_from_tex_code(int code);

#endif
