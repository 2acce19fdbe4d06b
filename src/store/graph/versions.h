/* The stored versions of one work: its preprints, its published form, and earlier copies of a file.
 * These are used between store_begin_lookup and store_end_lookup. */
#ifndef LECTERN_STORE_GRAPH_VERSIONS_H
#define LECTERN_STORE_GRAPH_VERSIONS_H

#include "store/lookup.h"

typedef struct {
    Str label;     /* "arXiv v7", "NeurIPS 2017"; empty for the only copy of an unversioned work */
    Holding later; /* the latest that is known to be later than this one; its id is 0 if none is */
    Holding earlier; /* the nearest before it, by the order of storing if nothing else tells */
    VEC(Holding) others;
} Versions;

Versions versions_find(Arena *arena, Store *store, const Holding *holding);

/* The nearest earlier version, or else the last copy that the file's source gave before this one.
 * Its id is 0 if there is neither. */
Holding versions_to_compare(Arena *arena, Store *store, int64_t document_id,
                            const Versions *versions);

/* What tells a version from the others of its work. */
Str versions_label(Arena *arena, const Holding *holding);

#endif
