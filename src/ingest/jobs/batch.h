/* Many sources at once, as a pipeline.
 *
 *     download        parse           GROBID              store
 *     `concurrency`   one a CPU       as its client lets  one at a time
 *
 * A document holds a place in only the stage that it is at, so a slow stage keeps no other idle. A
 * batch is a job: it goes on when its caller stops waiting, and an equal order joins it. */
#ifndef LECTERN_INGEST_JOBS_BATCH_H
#define LECTERN_INGEST_JOBS_BATCH_H

#include "ingest/filing.h"
#include "ingest/ingest.h"

typedef struct Batch Batch;

typedef struct {
    Source source; /* items with the same source share one fetch */
    Str label;     /* may be empty */
    Str refusal;   /* if not empty, the item has failed already, for this reason */

    /* Of an imported entry. */
    Filing *filing;
    bool is_filed;   /* the library has all of that already */
    Source fallback; /* what stands for it if `source` cannot be read */
    Str warning;
} BatchItem;

typedef VEC(BatchItem) BatchItems;

typedef struct {
    BatchItems items;
    Engine engine;
    bool force;
    bool keeps; /* the clean-up is to spare what it stores, labelled or not */
    int64_t ttl_ms;
    size_t concurrency; /* lowered to the number of CPUs */
} BatchOrder;

typedef enum {
    BATCH_INDEXED,
    BATCH_CACHED,
    BATCH_PENDING,
    BATCH_FAILED,
    BATCH_UNTRIED, /* its host is being left alone */
    BATCH_STATUS_COUNT,
} BatchStatus;

extern const char *const BATCH_STATUS_NAMES[BATCH_STATUS_COUNT];

typedef struct {
    BatchStatus status;
    Str message; /* why it failed or was not tried; else a warning, such as that the copy is stale
                  */
    Str handle;
    Str title;
    Str note; /* why a better engine was not used */
    int64_t parse_id;
} BatchResult;

/* Fails only if the library cannot be used at all. The batch, with its results, lives at least as
 * long as `arena`. */
Batch *batch_start(Arena *arena, Library *library, const BatchOrder *order, Error *err);

/* Waits until every item has ended or the steady clock reaches `deadline` (0 for none). Fails only
 * if `task` is cancelled. */
bool batch_wait(Batch *batch, int64_t deadline, const Task *task, Error *err);

/* How the item at `index` of the order stands now. Only a pending result can still change. */
BatchResult batch_result(const Batch *batch, size_t index);

#endif
