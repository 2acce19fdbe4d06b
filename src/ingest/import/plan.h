/* Which document each entry of a user's library is to be, as items of a batch. */
#ifndef LECTERN_INGEST_IMPORT_PLAN_H
#define LECTERN_INGEST_IMPORT_PLAN_H

#include "ingest/import/load.h"
#include "ingest/jobs/batch.h"

typedef struct {
    PathPolicy paths;
    bool fetches; /* an entry with no text is to be looked for */
} ImportOptions;

/* One item for each entry, in order. */
bool import_plan(Arena *arena, Library *library, const UserLibrary *from, ImportOptions options,
                 BatchItems *planned, Error *err);

#endif
