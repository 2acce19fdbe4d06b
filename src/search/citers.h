/* The stored papers that cite a work, and their words. These are used within a lookup. */
#ifndef LECTERN_SEARCH_CITERS_H
#define LECTERN_SEARCH_CITERS_H

#include "search/citing.h"
#include "store/graph/graph.h"
#include "store/graph/versions.h"

enum {
    CITERS_CHECKED = 100 /* more than this are counted by their keys alone */
};

/* It may cite the work in more than one entry. */
typedef struct {
    Holding holding;
    Versions versions;
    Str entry;
    CitingSentences sentences;
} Citer;

typedef struct {
    VEC(Citer) page;  /* in the order they were stored */
    int64_t next_id;  /* of the first after those; 0 if there is none */
    size_t documents; /* in all */
    size_t papers;    /* the same, but two versions count as one */
    bool is_estimate;
} Citers;

/* Loads up to `most` of them, from the document `first_id` on. */
bool citers_find(Arena *arena, Store *store, const Work *work, int64_t first_id, size_t most,
                 Citers *citers, Error *err);

#endif
