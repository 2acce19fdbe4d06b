/* Getting a source's bytes: from the network, the disk or the source itself. */
#ifndef LECTERN_INGEST_SOURCE_FETCH_H
#define LECTERN_INGEST_SOURCE_FETCH_H

#include "ingest/library.h"
#include "ingest/source/source.h"
#include "store/files.h"

typedef struct {
    bool unchanged; /* the server says that the known copy holds; only `source` is set */
    Str bytes;
    StoredFile file;     /* what is known of them before they are parsed */
    StoredSource source; /* the new entry for the cache; no key if there is nothing to cache */
    Strs aliases;        /* other keys that mean the same paper */
    Str trouble;         /* why this is less than the paper, when another try may do better */
} Fetched;

/* `known` is the cache's entry to revalidate, or NULL. The source must not be a handle. */
bool fetch_source(Arena *arena, Library *library, const Source *source, const StoredSource *known,
                  int64_t timeout_ms, const Task *task, Fetched *fetched, Error *err);

#endif
