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
 * damaged, is no library, or is from a later version is refused and not touched. On a disk that is
 * full or read-only it is opened for reading, and each write fails with that cause. */
Store *store_open(Str home, Error *err);

/* NULL is ignored. */
void store_close(Store *store);

/* Whether a connection that lay idle is as good as a new one. It is not if it cannot write, or if
 * the file has since been moved, removed or given another format. */
bool store_is_reusable(Store *store);

#endif
