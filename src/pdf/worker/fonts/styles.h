/* What a font's name says of it. Embedded subsets seldom keep their style flags. */
#ifndef LECTERN_PDF_WORKER_FONTS_STYLES_H
#define LECTERN_PDF_WORKER_FONTS_STYLES_H

#include "base/alphabets.h"

/* WireStyle bits. */
uint32_t styles_from_name(Str name);

Alphabet styles_alphabet(Str name);

/* One of encodings.h, for TeX's own fonts for formulas and their copies; else NULL. */
const char32_t *styles_encoding(Str name);

#endif
