/* JSON, checked and made compact, with a way to step over any value at once.
 *
 * jansson will not do here: it merges repeated keys, refuses big integers and respells numbers. */
#ifndef LECTERN_READERS_JSON_SCAN_H
#define LECTERN_READERS_JSON_SCAN_H

#include "base/error.h"

/* What precedes a broken line of JSON Lines, in the place of its value. */
#define DATA_BROKEN_MARK '!'

/* A value is a view of `text`, and its first byte tells its type. */
typedef struct {
    Str text;             /* no white space between tokens, and no needless escapes */
    const uint32_t *ends; /* at the offset where a key or a value starts, the offset past it */
    Str root;
    bool is_lines; /* the input was a series of values, and `root` is an array of them */
    size_t broken_count;
    size_t first_broken_line;
} Data;

/* A member of an object or an item of an array. */
typedef struct {
    Str key; /* with its quotes; empty in an array */
    Str value;
} DataEntry;

bool data_scan(Arena *arena, Str utf8, Data *data, Error *err);

/* Steps to the next entry of an object or array; start with a zeroed one. */
bool data_next(const Data *data, Str container, DataEntry *entry);

/* Whether a value is an object or an array with something in it. */
bool data_has_entries(Str value);

#endif
