/* A query, corrected and looked up in the index. Any text is a query; none is an error. */
#ifndef LECTERN_SEARCH_QUERY_H
#define LECTERN_SEARCH_QUERY_H

#include "distill/query.h"
#include "search/matches.h"
#include "search/searcher.h"

typedef struct {
    Str typed, meant;
} Correction;

typedef struct {
    Query parsed; /* with the corrections made */
    VEC(Correction) corrections;
    Strs unknown;         /* the words that no passage has */
    bool was_cut;         /* it has more terms than are used */
    IndexMatches matches; /* within the search's filters, ready to be taken */
} SearchQuery;

SearchQuery search_query(Arena *arena, Searcher *searcher, Str text);

#endif
