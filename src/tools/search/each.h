/* Scope each: for every document, each query's best sentences, or that none was found. */
#ifndef LECTERN_TOOLS_SEARCH_EACH_H
#define LECTERN_TOOLS_SEARCH_EACH_H

#include "tools/search/search.h"

/* Sets `search->first_id` from the call's cursor, if it has one. */
bool search_read_cursor(Search *search, const Strs *queries, Error *err);

/* Whole documents while they fit, and then a cursor. */
void search_each_document(Search *search, const Strs *queries);

#endif
