/* A BibTeX entry between its parse and its item; for the files of this folder alone. */
#ifndef LECTERN_READERS_LIBRARY_BIBTEX_H
#define LECTERN_READERS_LIBRARY_BIBTEX_H

#include "readers/library/items.h"

/* `fields` has each field's TeX by its name, with macros expanded and what it inherits. */
Item bibtex_item(Arena *arena, const BibtexHead *head, const json_t *fields);

#endif
