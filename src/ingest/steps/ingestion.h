/* What the steps of ingest.c share. Each step adds to `reading` and `update`, and nothing is
 * written to the store before the last. */
#ifndef LECTERN_INGEST_STEPS_INGESTION_H
#define LECTERN_INGEST_STEPS_INGESTION_H

#include "ingest/ingest.h"
#include "store/lookup.h"

/* One request on its way. */
typedef struct {
    Arena *arena;
    Library *library;
    const IngestRequest *request;
    const Task *task;
    Store *store;        /* NULL when nothing is stored */
    StoredSource cached; /* what the cache knows of the source */
    Reading reading;
    StoreUpdate update;
    bool has_news;     /* `update` holds something that the store lacks */
    bool has_new_card; /* the stored parses were made without it */
    Str why_unstored;  /* the library refused the news */
    Turn site, download, bytes_in_hand, cpu;
} Ingestion;

static inline bool ingestion_is_in_batch(const Ingestion *ingestion)
{
    return ingestion->request->batch.downloads > 0;
}

#endif
