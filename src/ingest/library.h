/* What all readings in a process share: connections to the store and the network, and the jobs.
 * Nothing is opened until it is needed. Any number of threads may use it at once. */
#ifndef LECTERN_INGEST_LIBRARY_H
#define LECTERN_INGEST_LIBRARY_H

#include "base/gate.h"
#include "ingest/jobs/jobs.h"
#include "services/grobid/grobid.h"
#include "services/service.h"
#include "store/store.h"

typedef struct StorePool StorePool;

typedef struct {
    const Settings *settings;
    Http *http;
    Grobid *grobid;
    Services *services;
    Jobs *jobs;
    StorePool *stores; /* NULL when nothing is stored */
    size_t cpu_count;
    Gate *downloads, *bytes_in_hand, *parses; /* the stages of batches */
    Gate *writes;
    Arena *arena;
} Library;

/* `settings` must outlive the library. */
Library *library_new(const Settings *settings, bool with_store);

/* Stops the jobs and closes everything. Every arena that borrowed from it must be freed first. */
void library_free(Library *library);

/* Lends a connection until `arena` is freed; asking again with that arena gives the same one.
 * `*store` is NULL when the library has no store. */
bool library_store(Arena *arena, Library *library, Store **store, Error *err);

/* Writers that take turns are woken at once, where SQLite's own lock would have them poll. */
Turn library_write_turn(const Library *library);

#endif
