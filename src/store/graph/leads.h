/* Where to look for the works that the library cites most. It is used within a lookup. */
#ifndef LECTERN_STORE_GRAPH_LEADS_H
#define LECTERN_STORE_GRAPH_LEADS_H

#include "store/graph/graph.h"

/* Where an entry is, and how many entries share one of its keys. */
typedef struct {
    int64_t document_id, position;
    size_t popularity;
} Lead;
typedef VEC(Lead) Leads;

/* Entries that have all of `words`, unless that is NULL, the most popular first. They are those of
 * `documents`, which are in order, or with NULL of all. An entry may come several times, and in a
 * large library the least popular are left out. */
Leads leads_find(Arena *arena, Store *store, const DocumentIds *documents, const Strs *words);

#endif
