/* Choosing which of a query's matches to show. */
#ifndef LECTERN_SEARCH_HITS_H
#define LECTERN_SEARCH_HITS_H

#include "search/query.h"
#include "store/graph/versions.h"

typedef struct {
    int64_t document_id;
    StoredPassage passage;
    Holding holding;
    Versions versions;
    bool is_note; /* the reader's, and not the author's */
    double score;
} Hit;

typedef struct {
    VEC(Hit) best;    /* at most the search's limit, best first */
    bool is_doubtful; /* the library lacks what the question is about, so there is only one */
    bool has_repeats; /* one was passed over because the reply has it already */
} Hits;

/* Takes from the query's matches. */
Hits search_hits(Arena *arena, const Searcher *searcher, SearchQuery *query);

/* The first passage of each of the search's documents, or the first in its role. */
Postings search_document_starts(Arena *arena, const Searcher *searcher);

#endif
