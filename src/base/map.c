/* Open addressing with linear probing, in a power-of-two table that is at most half full. */
#include "base/map.h"

enum {
    FIRST_CAPACITY = 16
};

static uint64_t nonzero_hash(Str key)
{
    uint64_t hash = str_hash(key);
    return hash ? hash : 1;
}

/* The entry that holds `key`, or the free one where it belongs. */
static MapEntry *probe(const Map *map, Str key, uint64_t hash)
{
    for (size_t i = (size_t)(hash ^ (hash >> 32U));; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (entry->hash == 0 || (entry->hash == hash && str_equal(entry->key, key)))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].hash)
            *probe(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
}

size_t *map_slot(Arena *arena, Map *map, Str key)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    uint64_t hash = nonzero_hash(key);
    MapEntry *entry = probe(map, key, hash);
    if (entry->hash == 0) {
        *entry = (MapEntry){.key = key, .hash = hash};
        map->count++;
    }
    return &entry->value;
}

const size_t *map_find(const Map *map, Str key)
{
    if (map->count == 0)
        return NULL;
    const MapEntry *entry = probe(map, key, nonzero_hash(key));
    return entry->hash ? &entry->value : NULL;
}

bool map_add(Arena *arena, Map *map, Str key)
{
    size_t before = map->count;
    map_slot(arena, map, key);
    return map->count > before;
}
