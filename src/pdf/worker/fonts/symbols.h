/* What glyphs mean in fonts that say nothing, or the wrong thing. A function with no answer gives
 * RUNE_REPLACEMENT. */
#ifndef LECTERN_PDF_WORKER_FONTS_SYMBOLS_H
#define LECTERN_PDF_WORKER_FONTS_SYMBOLS_H

#include "base/utf8.h"

typedef struct Corrections Corrections;

/* NULL unless this font is known to mislabel its glyphs. A font for formulas is none of Windows',
 * though it may have "Symbol" in its name too. */
const Corrections *symbols_corrections_for(Str font_name, bool is_for_formulas);

/* Gives `claimed` itself when it is right. `corrections` may be NULL. */
Rune symbols_correct(const Corrections *corrections, Rune claimed);

/* The dingbat that a number names: "a19" is ✓. */
Rune symbols_dingbat(int64_t number);

/* Reads a name that is only a place in a font or a catalogue, such as "C14" or "H11001". */
Rune symbols_from_numbered_name(const Corrections *corrections, Str name);

/* What a name such as "C69" claims by its code, or RUNE_REPLACEMENT. It may be in disguise. */
Rune symbols_from_coded_name(Str name);

#endif
