/* The library as a list: every file that has not been superseded. */
#ifndef LECTERN_STORE_LISTING_H
#define LECTERN_STORE_LISTING_H

#include "store/files.h"
#include "store/lookup.h"

typedef enum {
    ORDER_OLDEST, /* as they were added */
    ORDER_ADDED,  /* the newest first, as for the year */
    ORDER_YEAR,
    ORDER_TITLE,
    ORDER_CITED, /* by the most stored papers first */
    ORDER_COUNT,
} ListOrder;

/* ORDER_OLDEST has NULL. */
extern const char *const LIST_ORDER_NAMES[ORDER_COUNT];

/* A zeroed one asks for everything. */
typedef struct {
    Str label;
    ListOrder order;
    size_t skipped, most;
} ListRequest;

typedef struct {
    StoredFile file;
    DocumentKind kind;
    Engine engine;
    int pages, arxiv_version;
    Work work;
    size_t citers; /* only with ORDER_CITED */
} Listing;

typedef VEC(Listing) Listings;

bool store_list(Arena *arena, Store *store, ListRequest request, Listings *listings, Error *err);

/* The newest `most` with this label, if there is one, whose title or authors' details have each of
 * the first three words. */
DocumentIds store_find_by_name(Arena *arena, Store *store, Str label, Str words, size_t most);

/* How many have a label; for an empty one, how many there are. */
bool store_count_listed(Store *store, Str label, size_t *count, Error *err);

#endif
