/* A hash table from strings to counts or indexes, in an arena. A zeroed one is empty. Keys are
 * not copied, so they must live as long as the map. */
#ifndef LECTERN_BASE_MAP_H
#define LECTERN_BASE_MAP_H

#include "base/str.h"

typedef struct {
    Str key;
    size_t value;
    uint64_t hash; /* 0 in a free entry */
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

/* The value for `key`, added as 0 if it is new. The pointer holds until the next map_slot. */
size_t *map_slot(Arena *arena, Map *map, Str key);

/* The value for `key`, or NULL. */
const size_t *map_find(const Map *map, Str key);

/* Adds `key` as a member of a set, and says whether it was new. */
bool map_add(Arena *arena, Map *map, Str key);

#endif
