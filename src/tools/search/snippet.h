/* The part of a passage that a hit shows. */
#ifndef LECTERN_TOOLS_SEARCH_SNIPPET_H
#define LECTERN_TOOLS_SEARCH_SNIPPET_H

#include "distill/query.h"
#include "store/index.h"

/* What starts each line of a snippet. */
#define SNIPPET_LINE "\n   > "

/* The stretch that has most of the query, within `most_tokens`, with "…" where it is cut. A query
 * without terms gets the start. */
Str search_snippet(Arena *arena, const Query *query, const StoredPassage *passage,
                   size_t most_tokens);

#endif
