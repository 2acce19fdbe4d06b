/* An entry as BibTeX, for bibtex, biber and pandoc alike. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_BIBTEX_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_BIBTEX_H

#include "writers/bibliography/entry.h"

/* From its "@" to its closing brace, with a line for each field. */
Str bibtex_write(Arena *arena, const Entry *entry);

/* An entry that was imported as BibTeX is written as it came, and may need two things beside it: a
 * @preamble, and the entry that its `crossref` names, whose key this gives in lower case. */
Str bibtex_preamble(const Entry *entry);
Str bibtex_parent(Arena *arena, const Entry *entry);

#endif
