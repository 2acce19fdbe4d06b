/* A call that the store can answer is answered at once, in the caller's thread. Any other goes
 * through `acquire`, which takes the steps in steps/: it brings first the file and then its parse
 * up to date, and stores what it learned. A request of a batch waits at a gate before each step. */
#include "ingest/ingest.h"

#include "base/limits.h"
#include "doc/work.h"
#include "ingest/source/cut_short.h"
#include "ingest/steps/download.h"
#include "ingest/steps/news.h"
#include "ingest/steps/parsing.h"
#include "ingest/steps/stored.h"
#include "store/cleanup.h"
#include "store/graph/retractions.h"

enum {
    /* Batches stop downloading while the files that they have not yet stored are this large. */
    MOST_BYTES_IN_HAND = 256 * MIB,
};

static bool check_retractions(Ingestion *ingestion, Error *err)
{
    Document *doc = ingestion->reading.doc;
    if (ingestion->store) {
        store_begin_lookup(ingestion->store);
        retractions_check(ingestion->arena, ingestion->store, &doc->work);
        retractions_check_entries(ingestion->arena, ingestion->store, &doc->references);
    }
    if (doc->work.is_retracted)
        doc_warn(ingestion->arena, doc, RETRACTION_WARNING);
    return !ingestion->store || store_end_lookup(ingestion->store, err);
}

static bool open_reading(Ingestion *ingestion, Error *err)
{
    Reading *reading = &ingestion->reading;
    const Source *source = &ingestion->request->source;
    if (source->type == SOURCE_URL && !source->secret_url.len)
        reading->address = source->key;
    else if (ingestion->store)
        reading->address = reading->file.handle;
    else
        reading->address = reading->file.url;
    if (ingestion->request->engine == ENGINE_AUTO && !ingestion->request->fingerprint.len)
        reading->note = reading->file.note;

    reading->bytes = ingestion->update.bytes;

    if (ingestion->store)
        store_touch(ingestion->store, reading->file.id, reading->file.used_at);
    if (!reading->doc && !reading_load_outline(ingestion->arena, ingestion->store, reading, err))
        return false;
    if (reading->file.is_cut)
        doc_warn(ingestion->arena, reading->doc, CUT_SHORT_WARNING);
    return check_retractions(ingestion, err);
}

/* Local files have a lane of their own, so that they never wait for the network. Downloads from a
 * site that takes one at a time wait for each other before they take a place in theirs. */
static void plan_turns(Ingestion *ingestion)
{
    const Library *library = ingestion->library;
    const BatchShare *batch = &ingestion->request->batch;
    const Source *source = &ingestion->request->source;
    uint64_t lane = source->type == SOURCE_URL ? batch->id : ~batch->id;
    if (source->type == SOURCE_URL && http_is_serial(ingestion->arena, source->key))
        ingestion->site = (Turn){library->downloads, .room = 1, .weight = 1, .lane = lane + 1};
    ingestion->download = (Turn){library->downloads, batch->downloads, .weight = 1, .lane = lane};
    ingestion->bytes_in_hand = (Turn){library->bytes_in_hand, MOST_BYTES_IN_HAND};
    ingestion->cpu = (Turn){library->parses, library->cpu_count, .weight = 1};
}

/* Fetches and parses. If the source now gives only a stand-in, or bytes that cannot be read, all
 * that is forgotten and the stored copy is served. */
static bool refresh(Ingestion *ingestion, Error *err)
{
    Reading stored = ingestion->reading;
    if (!stored_file_is_fresh(ingestion) && !download_refresh(ingestion, err))
        return false;
    parsing_take_filing(ingestion);
    bool is_replacing = ingestion->request->source.type == SOURCE_URL && stored.parse.id &&
                        stored.file.id != ingestion->reading.file.id;
    bool is_read = parsing_refresh(ingestion, err);
    if (!is_replacing || (!is_read && err->kind != ERROR_BAD_INPUT))
        return is_read;
    const char *fault = is_read ? download_fault(ingestion, &stored) : err->message;
    if (!fault)
        return true;
    ingestion->reading = stored;
    ingestion->update = (StoreUpdate){0};
    ingestion->has_news = ingestion->has_new_card = false;
    download_warn_of_stale_copy(ingestion, fault);
    return parsing_refresh(ingestion, err);
}

static bool acquire(Ingestion *ingestion, Error *err)
{
    if (ingestion_is_in_batch(ingestion))
        plan_turns(ingestion);
    bool ok = refresh(ingestion, err) && news_store(ingestion, err);
    gate_leave(&ingestion->bytes_in_hand);
    return ok && open_reading(ingestion, err);
}

static bool find_stored(Ingestion *ingestion, Error *err)
{
    ingestion->reading.cached = true;
    return stored_find_file(ingestion, err) && stored_find_parse(ingestion, err);
}

static void *copy_ingestion(Arena *arena, const void *input)
{
    const Ingestion *original = input;
    IngestRequest *request = NEW(arena, IngestRequest);
    *request = *original->request;
    request->source = source_copy(arena, &request->source);
    request->fingerprint = str_copy(arena, request->fingerprint);
    request->filing = filing_copy(arena, request->filing);
    Ingestion *ingestion = NEW(arena, Ingestion);
    *ingestion = (Ingestion){arena, original->library, request};
    return ingestion;
}

/* Several callers may share the result, so none of it is left to be loaded later. */
static bool run_ingestion(Arena *arena, void *state, const Task *task, Error *err)
{
    Ingestion *ingestion = state;
    ingestion->task = task;
    return find_stored(ingestion, err) && acquire(ingestion, err) &&
           reading_load_all(arena, &ingestion->reading, err);
}

static bool acquire_as_job(Ingestion *ingestion, Error *err)
{
    const IngestRequest *request = ingestion->request;
    Str key = str_format(ingestion->arena, "read %d %d %d %.*s %.*s", request->engine,
                         request->force, request->keep_parse, STR_ARG(request->source.key),
                         STR_ARG(request->filing ? request->filing->card : S("")));
    Job *job = jobs_start(ingestion->arena, ingestion->library->jobs,
                          &(JobOrder){key, copy_ingestion, run_ingestion, ingestion,
                                      ingestion_is_in_batch(ingestion)},
                          err);
    const void *state = NULL;
    JobOutcome outcome =
        job ? job_wait(job, request->deadline, ingestion->task, &state, err) : JOB_FAILED;
    const Ingestion *done = outcome == JOB_DONE ? state : &(Ingestion){0};
    ingestion->reading = done->reading;
    ingestion->why_unstored = done->why_unstored;
    return outcome != JOB_FAILED;
}

static bool fail_as_stale_cursor(Error *err)
{
    return FAIL(err, ERROR_NOT_FOUND,
                "This cursor is for another document, or for a copy that is no longer stored. Read "
                "again without it.");
}

static bool open_or_acquire(Ingestion *ingestion, Error *err)
{
    bool has_cursor = ingestion->request->fingerprint.len > 0;
    if (has_cursor && ingestion->reading.parse.id)
        return open_reading(ingestion, err);
    bool is_fresh = stored_file_is_fresh(ingestion);
    if (is_fresh && !stored_parse_is_outdated(ingestion) &&
        !stored_parse_is_provisional(ingestion) && !ingestion->request->filing)
        return open_reading(ingestion, err);
    /* As a job, the work is shared with any other call that wants the same source. */
    bool as_job = ingestion->request->deadline || ingestion_is_in_batch(ingestion);
    if (as_job ? acquire_as_job(ingestion, err) : acquire(ingestion, err))
        return true;
    /* A cursor for a parse that could not be stored is met by making that parse again. */
    return has_cursor && is_fresh && err->kind != ERROR_CANCELLED && fail_as_stale_cursor(err);
}

bool ingest_open(Arena *arena, Library *library, const IngestRequest *request, const Task *task,
                 Reading *reading, Error *err)
{
    Ingestion ingestion = {arena, library, request, task};
    if (!find_stored(&ingestion, err) || !open_or_acquire(&ingestion, err))
        return false;
    if (ingestion.why_unstored.len && (request->must_store || ingestion_is_in_batch(&ingestion)))
        return FAIL(err, ERROR_STORE, "%.*s", STR_ARG(ingestion.why_unstored));
    *reading = ingestion.reading;
    bool is_other_parse = reading->doc && request->fingerprint.len &&
                          !str_equal(reading->parse.fingerprint, request->fingerprint);
    return !is_other_parse || fail_as_stale_cursor(err);
}

bool ingest_original(Arena *arena, Library *library, const Reading *reading, Str *bytes, Error *err)
{
    *bytes = reading->bytes;
    Store *store = NULL;
    return bytes->len ||
           (library_store(arena, library, &store, err) &&
            (!store || store_load_original(arena, store, reading->file.id, bytes, err)));
}

bool ingest_find_stored(Arena *arena, Library *library, const Source *source, StoredFile *file,
                        Error *err)
{
    Ingestion ingestion = {arena, library, &(IngestRequest){.source = *source}};
    if (!stored_find_file(&ingestion, err))
        return false;
    *file = ingestion.reading.file;
    if (!file->id && ingestion.store && source->type == SOURCE_URL &&
        !store_find_file_by_url(arena, ingestion.store, source->key, file, err))
        return false;
    return file->id || FAIL(err, ERROR_NOT_FOUND, "It is not in the library.");
}
