/* An entry as BibTeX, for bibtex, biber and pandoc alike. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_BIBTEX_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_BIBTEX_H

#include "writers/bibliography/entry.h"

/* From its "@" to its closing brace, with a line for each field. */
Str bibtex_write(Arena *arena, const Entry *entry);

#endif
