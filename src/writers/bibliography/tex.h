/* Text as the value of a BibTeX field. Every value has balanced braces and is on one line, and no
 * command in it comes from the text. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_TEX_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_TEX_H

#include "doc/document.h"

/* Prints as it reads; 10^{3} and CO_2 become scripts. */
Str bibtex_text(Arena *arena, Str text);

/* The same, with braces around the capitals that a style must not lower. */
Str bibtex_title(Arena *arena, Str title);

/* "Example, Ada and {The Sample Group}" */
Str bibtex_names(Arena *arena, const Authors *authors);

/* For fields that are read verbatim: percent-encodes what TeX would act on even there. */
Str bibtex_url(Arena *arena, Str url);

#endif
