/* Another program's SQLite database, opened without disturbing that program. */
#ifndef LECTERN_INGEST_IMPORT_SNAPSHOT_H
#define LECTERN_INGEST_IMPORT_SNAPSHOT_H

#include "base/error.h"
#include "base/str.h"

#include <sqlite3.h>

/* A connection to a private copy of the database at a real path, closed with the arena. */
sqlite3 *snapshot_open(Arena *arena, Str path, Error *err);

#endif
