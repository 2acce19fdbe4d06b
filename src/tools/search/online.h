/* ctx_search with the scope online: papers from the scholarly services. */
#ifndef LECTERN_TOOLS_SEARCH_ONLINE_H
#define LECTERN_TOOLS_SEARCH_ONLINE_H

#include "tools/search/search.h"

/* Needs no store. It fails only when no service answers any of the queries. */
bool search_online(Search *search, const Strs *queries, Error *err);

#endif
