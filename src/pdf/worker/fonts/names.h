/* What the names of glyphs mean. */
#ifndef LECTERN_PDF_WORKER_FONTS_NAMES_H
#define LECTERN_PDF_WORKER_FONTS_NAMES_H

#include "base/utf8.h"

/* The sign that a name stands for in TeX's fonts, where that is not what Adobe's list says, or the
 * list lacks it: "summationdisplay", "phi1". Else 0. */
Rune names_read_tex(Str name);

/* The characters of a name by Adobe's rules: "minus", "uni2212", "T_h", "a.sc". Gives their count,
 * which is 0 for a name that means nothing. */
size_t names_read(Str name, Rune *runes, size_t room);

#endif
