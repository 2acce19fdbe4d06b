/* Queries over the library. A query goes through these steps, and comes out as data:
 *
 *     query.h: parse, correct  ->  matches.h: rough order from the index  ->  hits.h: a closer look
 *
 * entries.h is the other side: what the index holds of a document. */
#ifndef LECTERN_SEARCH_SEARCHER_H
#define LECTERN_SEARCH_SEARCHER_H

#include "base/map.h"
#include "store/lookup.h"

/* What the queries of one call share. It is used between store_begin_lookup and store_end_lookup.
 */
typedef struct {
    Store *store;
    DocumentIds documents; /* those that are searched */
    bool is_narrowed;      /* they are not all */
    bool completes_words;  /* the last word may be still being typed */
    Role role;
    Postings in_role;     /* the passages of that role, if there is one */
    size_t passage_count; /* in the whole library */
    size_t limit;         /* of hits a query */
    bool once_a_document;
    Map shown;          /* the texts of passages that the caller has already, which are no hits */
    size_t typos_tried; /* for all queries so far */
} Searcher;

#endif
