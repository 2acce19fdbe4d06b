/* The library on disk: one SQLite file, in the form that schemas/migrations describes.
 *
 * A Store is one connection, for one thread at a time. Any number of them, in any number of
 * processes, may share the file. Failures are ERROR_STORE, and leave the file as it was. */
#ifndef LECTERN_STORE_STORE_H
#define LECTERN_STORE_STORE_H

#include "base/error.h"

typedef struct Store Store;

/* The file that holds the library in the folder `home`. */
Str store_path(Arena *arena, Str home);

/* Opens the library, creating it or bringing its format up to date as needed. A file that is
 * damaged, is no library, or is from a later version is refused and not touched. */
Store *store_open(Str home, Error *err);

/* NULL is ignored. */
void store_close(Store *store);

/* Reads the whole file to see that it is sound. */
bool store_check(Store *store, Error *err);

#endif
