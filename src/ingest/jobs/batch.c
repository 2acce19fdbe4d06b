/* Each distinct source is an entry. A few workers each carry one entry at a time through
 * ingest_open, whose gates make the stages; the number of workers bounds what is in flight. */
#include "ingest/jobs/batch.h"

#include "base/buf.h"
#include "base/codec.h"
#include "base/map.h"
#include "ingest/jobs/grobid_job.h"
#include "ingest/jobs/ocr_job.h"
#include "store/cleanup.h"
#include "store/labels.h"

#include <inttypes.h>
#include <pthread.h>

enum {
    /* Enough to keep several GROBID servers busy while others download and parse. */
    MOST_IN_FLIGHT = 16
};

const char *const BATCH_STATUS_NAMES[BATCH_STATUS_COUNT] = {
    [BATCH_INDEXED] = "indexed", [BATCH_CACHED] = "cached",   [BATCH_PENDING] = "pending",
    [BATCH_FAILED] = "failed",   [BATCH_UNTRIED] = "untried",
};

typedef struct {
    Source source, fallback;
    Filing *filing;
    Str warning;
    Strs labels;
    BatchResult result; /* may be read once `has_ended` is set */
    atomic_bool has_ended;
} BatchEntry;

/* The job's state, which all who joined it share. */
typedef struct {
    Library *library;
    IngestRequest request; /* for any entry, but for its source */
    bool keeps;
    BatchEntry *entries;
    size_t entry_count;
    size_t *entry_of_item;
    const Task *task;
    atomic_size_t taken;

    pthread_mutex_t lock; /* over what follows */
    Arena *arena;
    size_t ended;
} Run;

struct Batch {
    Job *job;
    const Run *run;
};

typedef struct {
    Library *library;
    const BatchOrder *order;
    uint64_t id;
} Plan;

/* A read notes its use only if no one is writing, which in a batch someone mostly is. */
static bool note_use(Arena *arena, const Run *run, const BatchEntry *entry, const Reading *reading,
                     Error *err)
{
    if (!reading->cached && entry->labels.count == 0 && !run->keeps)
        return true; /* storing it noted the use */
    Store *store = NULL;
    Turn writing = library_write_turn(run->library);
    if (!library_store(arena, run->library, &store, err) || !gate_enter(&writing, run->task, err))
        return false;
    store_touch(store, reading->file.id, reading->file.used_at);
    bool ok = !run->keeps || store_keep(store, reading->file.id, err);
    VEC_EACH (const Str, label, &entry->labels)
        ok = ok && store_add_label(store, reading->file.id, *label, err);
    gate_leave(&writing);
    return ok;
}

/* A call in a hurry that shares the work ends it with the layout parse. A batch has time. */
static bool open_patiently(Arena *arena, const Run *run, const BatchEntry *entry, Reading *reading,
                           Error *err)
{
    IngestRequest request = run->request;
    request.source = entry->source;
    request.filing = entry->filing;
    if (!ingest_open(arena, run->library, &request, run->task, reading, err))
        return false;
    request.force = false;
    request.ttl_ms = DEFAULT_TTL_MS;
    bool was_cached = reading->cached;
    while (!reading->cached &&
           (grobid_job_was_left(reading->note) || ocr_job_was_left(reading->note)))
        if (!ingest_open(arena, run->library, &request, run->task, reading, err))
            return false;
    reading->cached = was_cached;
    return true;
}

/* An imported entry comes in even if its file does not, and the next import tries that again. */
static bool open_or_fall_back(Arena *arena, const Run *run, const BatchEntry *entry,
                              Reading *reading, Error *err)
{
    if (open_patiently(arena, run, entry, reading, err))
        return true;
    if (!entry->filing || str_equal(entry->source.key, entry->fallback.key) ||
        err->kind == ERROR_STORE || err->kind == ERROR_CANCELLED)
        return false;
    Str cause = str_format(arena, "Its text was not read. %s", err->message);
    BatchEntry record = {entry->fallback, .filing = filing_copy(arena, entry->filing)};
    record.filing->import.digest = S("");
    bool ok = open_patiently(arena, run, &record, reading, err);
    reading->notice = cause;
    return ok;
}

static BatchResult index_entry(Arena *arena, const Run *run, const BatchEntry *entry)
{
    Reading reading;
    Error err;
    if (!open_or_fall_back(arena, run, entry, &reading, &err) ||
        !note_use(arena, run, entry, &reading, &err))
        return (BatchResult){err.kind == ERROR_NOT_TRIED ? BATCH_UNTRIED : BATCH_FAILED,
                             str_copy(arena, str_from(err.message))};
    return (BatchResult){
        .status = reading.cached && !entry->filing ? BATCH_CACHED : BATCH_INDEXED,
        .message = reading.notice.len ? reading.notice : entry->warning,
        .handle = reading.file.handle,
        .title = reading.doc->work.title,
        .note = reading.note,
        .parse_id = reading.parse.id,
    };
}

static void publish(Run *run, BatchEntry *entry, BatchResult result)
{
    pthread_mutex_lock(&run->lock);
    Str *texts[] = {&result.message, &result.handle, &result.title, &result.note};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = str_copy(run->arena, *texts[i]);
    entry->result = result;
    atomic_store(&entry->has_ended, true);
    task_progress(run->task, "%zu of %zu sources done", ++run->ended, run->entry_count);
    pthread_mutex_unlock(&run->lock);
}

static void *work(void *argument)
{
    Run *run = argument;
    Error cancelled;
    while (task_check(run->task, &cancelled)) {
        size_t index = atomic_fetch_add(&run->taken, 1);
        if (index >= run->entry_count)
            break;
        BatchEntry *entry = &run->entries[index];
        if (atomic_load(&entry->has_ended))
            continue;
        Arena *scratch = arena_new();
        publish(run, entry, index_entry(scratch, run, entry));
        arena_free(scratch);
    }
    return NULL;
}

/* The job's own thread is a worker too, so the batch goes on even if no other can be started. The
 * clean-up comes last, lest it remove what a later entry is about to use. */
static bool run_batch(Arena *arena, void *state, const Task *task, Error *err)
{
    Run *run = state;
    run->task = task;
    task_progress(task, "%zu of %zu sources done", run->ended, run->entry_count);
    pthread_t others[MOST_IN_FLIGHT];
    size_t started = 0;
    while (started + 1 < MIN(run->entry_count, (size_t)MOST_IN_FLIGHT) &&
           pthread_create(&others[started], NULL, work, run) == 0)
        started++;
    work(run);
    while (started > 0)
        pthread_join(others[--started], NULL);

    Store *store = NULL;
    if (!task_check(task, err))
        return false;
    if (library_store(arena, run->library, &store, err))
        store_clean_up(store, clock_wall_ms());
    return true;
}

static size_t find_or_add_entry(Run *run, Map *known, const BatchItem *item)
{
    Arena *arena = run->arena;
    if (item->refusal.len) {
        BatchEntry *entry = &run->entries[run->entry_count];
        entry->result = (BatchResult){BATCH_FAILED, str_copy(arena, item->refusal)};
        atomic_store(&entry->has_ended, true);
        run->ended++;
        return run->entry_count++;
    }
    size_t *number =
        map_slot(arena, known, item->filing ? item->filing->import.digest : item->source.key);
    if (*number == 0) {
        BatchEntry *entry = &run->entries[run->entry_count];
        entry->source = source_copy(arena, &item->source);
        entry->fallback = source_copy(arena, &item->fallback);
        entry->filing = item->is_filed ? NULL : filing_copy(arena, item->filing);
        entry->warning = str_copy(arena, item->warning);
        *number = ++run->entry_count;
    }
    if (item->label.len)
        VEC_PUSH(arena, &run->entries[*number - 1].labels, str_copy(arena, item->label));
    return *number - 1;
}

static void destroy_lock(void *lock)
{
    pthread_mutex_destroy(lock);
}

static void *prepare_run(Arena *arena, const void *input)
{
    const Plan *plan = input;
    const BatchOrder *order = plan->order;
    Run *run = NEW(arena, Run);
    run->arena = arena;
    run->library = plan->library;
    run->keeps = order->keeps;
    run->request = (IngestRequest){
        .engine = order->engine,
        .force = order->force,
        .ttl_ms = order->ttl_ms,
        .batch = {plan->id, MAX(MIN(order->concurrency, plan->library->cpu_count), (size_t)1)},
    };
    pthread_mutex_init(&run->lock, NULL);
    arena_defer(arena, destroy_lock, &run->lock);

    run->entries = NEW_ARRAY(arena, BatchEntry, order->items.count);
    run->entry_of_item = NEW_ARRAY(arena, size_t, order->items.count);
    Map known = {0};
    for (size_t i = 0; i < order->items.count; i++)
        run->entry_of_item[i] = find_or_add_entry(run, &known, &order->items.items[i]);
    return run;
}

/* The same for two orders only if they ask for the same results. */
static Str order_key(Arena *arena, const BatchOrder *order)
{
    Buf all = buf_new(arena);
    buf_format(&all, "%d %d %d %" PRId64, order->engine, order->force, order->keeps, order->ttl_ms);
    VEC_EACH (const BatchItem, item, &order->items) {
        Str parts[] = {item->source.key, item->source.stamp, item->label, item->refusal};
        if (item->filing) /* whose source changes as the work goes on */
            parts[0] = parts[1] = item->filing->import.digest;
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            buf_format(&all, " %zu:%.*s", parts[i].len, STR_ARG(parts[i]));
    }
    Str digest = codec_sha256(arena, buf_str(&all));
    return str_format(arena, "batch %.*s", STR_ARG(digest));
}

Batch *batch_start(Arena *arena, Library *library, const BatchOrder *order, Error *err)
{
    Store *store = NULL;
    if (!library_store(arena, library, &store, err))
        return NULL;
    if (!store) {
        error_set(err, ERROR_USAGE, "Indexing needs the library; leave out --no-store.");
        return NULL;
    }
    Str key = order_key(arena, order);
    Plan plan = {library, order, str_hash(key)};
    Job *job =
        jobs_start(arena, library->jobs, &(JobOrder){key, prepare_run, run_batch, &plan}, err);
    if (!job)
        return NULL;
    Batch *batch = NEW(arena, Batch);
    *batch = (Batch){job, job_state(job)};
    return batch;
}

bool batch_wait(Batch *batch, int64_t deadline, const Task *task, Error *err)
{
    const void *state = NULL;
    return job_wait(batch->job, deadline, task, &state, err) != JOB_FAILED;
}

BatchResult batch_result(const Batch *batch, size_t index)
{
    const BatchEntry *entry = &batch->run->entries[batch->run->entry_of_item[index]];
    return atomic_load(&entry->has_ended) ? entry->result : (BatchResult){BATCH_PENDING};
}
