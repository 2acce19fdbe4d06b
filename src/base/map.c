/* Open addressing with linear probing, in a power-of-two table that is at most half full. */
#include "base/map.h"

enum {
    FIRST_CAPACITY = 16
};

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32U);
}

/* Eight bytes at a time. Unlike str_hash, it is never stored, and may differ between machines. */
static uint64_t nonzero_hash(Str key)
{
    uint64_t hash = key.len, word = 0;
    size_t at = 0;
    for (; at + sizeof word <= key.len; at += sizeof word) {
        memcpy(&word, key.ptr + at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; at < key.len; at++)
        word = word << 8U | (unsigned char)key.ptr[at];
    hash = mix(mix(hash, word), 0);
    return hash ? hash : 1;
}

/* The entry that holds `key`, or the free one where it belongs. */
static MapEntry *probe(const Map *map, Str key, uint64_t hash)
{
    for (size_t i = (size_t)hash;; i++) {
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
