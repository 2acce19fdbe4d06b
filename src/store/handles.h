/* A handle is the short name of a stored file: the start of its SHA-256, as in lectern:1a2b3c4d5e.
 */
#ifndef LECTERN_STORE_HANDLES_H
#define LECTERN_STORE_HANDLES_H

#include "store/store.h"

#define HANDLE_PREFIX "lectern:"

/* Ten digits, or as many more as tell it from every other stored file. For store/ alone. */
Str store_handle(Arena *arena, Store *store, Str sha256);

/* The file whose SHA-256 starts with `digits`; `*id` is 0 if there is none. Fails with ERROR_USAGE
 * if there are several. */
bool store_resolve_handle(Arena *arena, Store *store, Str digits, int64_t *id, Error *err);

#endif
