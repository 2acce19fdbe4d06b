/* The works that the library cites but lacks. */
#ifndef LECTERN_SEARCH_UNREAD_H
#define LECTERN_SEARCH_UNREAD_H

#include "store/graph/graph.h"

typedef struct {
    Work work;
    Str raw;
    size_t citers;
    bool is_estimate; /* it has too many citers for each to be checked */
    size_t order;
} Unread;
typedef VEC(Unread) Unreads;

/* The `most` that are cited most by `documents`, or with NULL by all. With a `query`, only those
 * whose entries have all of its words. It is used within a lookup. */
Unreads unread_find(Arena *arena, Store *store, const DocumentIds *documents, Str query,
                    size_t most);

#endif
