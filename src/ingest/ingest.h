/* From a source to an open document, by way of the cache.
 *
 *     source -> stored and fresh? -> fetch -> parse -> store -> Reading
 *
 * A failure at any step leaves the library as it was. */
#ifndef LECTERN_INGEST_INGEST_H
#define LECTERN_INGEST_INGEST_H

#include "base/clock.h"
#include "ingest/filing.h"
#include "ingest/library.h"
#include "ingest/reading.h"
#include "ingest/source/source.h"

#define DEFAULT_TTL_MS DAY_MS

/* The batch that a request is part of; zeroed for one that stands alone and so waits for no other.
 */
typedef struct {
    uint64_t id;
    size_t downloads; /* how many of its requests may download at once */
} BatchShare;

typedef struct {
    Source source;
    Engine engine;
    bool force;      /* download and parse again, whatever is stored */
    bool keep_parse; /* the reader is midway: fetch nothing, and keep to the engine that was used */
    bool must_store; /* a document that cannot be stored is an error, as it is in any batch */
    Str fingerprint; /* the very parse that a cursor was made for */
    int64_t ttl_ms;  /* how long a download stays fresh; 0 to fetch it anew */
    int64_t timeout_ms; /* for the download; 0 for the default */
    int64_t deadline;   /* steady clock: when the caller must answer; 0 to wait for the end */
    BatchShare batch;
    const Filing *filing; /* the entry that it is imported as, or NULL */
} IngestRequest;

/* Opens the document. If the deadline comes first it still succeeds, with `reading->doc` NULL, and
 * the work goes on as a job. */
bool ingest_open(Arena *arena, Library *library, const IngestRequest *request, const Task *task,
                 Reading *reading, Error *err);

/* The bytes that an open document was read from. */
bool ingest_original(Arena *arena, Library *library, const Reading *reading, Str *bytes,
                     Error *err);

/* The stored file of a source, or of a URL as the list shows it, without any request. Fails with
 * ERROR_NOT_FOUND if there is none. */
bool ingest_find_stored(Arena *arena, Library *library, const Source *source, StoredFile *file,
                        Error *err);

#endif
