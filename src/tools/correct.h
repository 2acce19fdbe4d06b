/* Correcting a bibliography entry from Crossref or arXiv, for mode cite and for exports. */
#ifndef LECTERN_TOOLS_CORRECT_H
#define LECTERN_TOOLS_CORRECT_H

#include "ingest/resolve/online.h"
#include "writers/bibliography/entry.h"

/* Replaces the entry's fields, in `arena`, and leaves its key. On a failure the entry stays as it
 * was; ERROR_NOT_FOUND means that neither service knows the work. A page, video or file that has
 * no identifier is not looked up, so its title is sent nowhere. */
bool correct_entry(Arena *arena, Inquiry *inquiry, Entry *entry, Error *err);

#endif
