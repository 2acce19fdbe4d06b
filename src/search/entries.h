/* A document as entries of the search index, and the terms that they are found by. */
#ifndef LECTERN_SEARCH_ENTRIES_H
#define LECTERN_SEARCH_ENTRIES_H

#include "store/index.h"
#include "text/terms.h"

/* One for each passage of the abstract and the sections. */
IndexEntries entries_of(Arena *arena, const Document *doc);

/* One for each of a reader's notes. */
IndexEntries entries_of_notes(Arena *arena, const Annotations *notes);

/* A text's stems as the index has them in a row, with a space before and after each. */
Str entries_phrase(Arena *arena, Vocabulary *vocabulary, Str text);

#endif
