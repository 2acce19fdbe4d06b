/* The words of a search's reply, written to `search->out` within `search->budget`. */
#ifndef LECTERN_TOOLS_SEARCH_REPLY_H
#define LECTERN_TOOLS_SEARCH_REPLY_H

#include "store/graph/versions.h"
#include "tools/search/search.h"

/* Each query as a heading, with its hits under it. */
void search_reply_hits(Search *search, const Strs *queries);

/* The documents, newest first. With a role, those that have it, each with how that part starts. */
void search_reply_documents(Search *search);

void search_reply_empty_library(Search *search);

/* A document's title in bold, and which version it is. */
Str search_title(Arena *arena, const Holding *holding, const Versions *versions);

#endif
