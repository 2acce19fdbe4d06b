/* Scope unread: the works that the library cites but lacks, the most cited first. */
#ifndef LECTERN_TOOLS_SEARCH_UNREAD_H
#define LECTERN_TOOLS_SEARCH_UNREAD_H

#include "tools/search/search.h"

/* For each query, those whose entries have all of its words. */
void search_unread_matching(Search *search, const Strs *queries);

void search_unread_all(Search *search);

#endif
