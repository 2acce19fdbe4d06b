/* A call that the store can answer is answered at once, in the caller's thread. Any other goes
 * through `acquire`, which brings first the file and then its parse up to date, and stores what it
 * learned in one transaction. A request of a batch waits at a gate before each stage. */
#include "ingest/ingest.h"

#include "base/buf.h"
#include "base/limits.h"
#include "ingest/entries.h"
#include "ingest/parse.h"
#include "ingest/pdf_route.h"
#include "ingest/source/cut_short.h"
#include "ingest/source/fetch.h"
#include "ingest/source/stand_in.h"
#include "readers/card/card.h"
#include "store/cleanup.h"

enum {
    /* Batches stop downloading while the files that they have not yet stored are this large. */
    MOST_BYTES_IN_HAND = 256 * MIB,
};

/* One request on its way. */
typedef struct {
    Arena *arena;
    Library *library;
    const IngestRequest *request;
    const Task *task;
    Store *store;        /* NULL when nothing is stored */
    StoredSource cached; /* what the cache knows of the source */
    Reading reading;
    Deposit deposit;
    bool has_news;     /* `deposit` holds something that the store lacks */
    bool has_new_card; /* the stored parses were made without it */
    Str why_unstored;  /* the library refused the news */
    Turn site, download, bytes_in_hand, cpu;
} Trip;

static bool is_in_batch(const IngestRequest *request)
{
    return request->batch.downloads > 0;
}

static bool bypasses_cache(const IngestRequest *request)
{
    return request->force || request->ttl_ms == 0;
}

static bool find_file(Trip *trip, Error *err)
{
    const Source *source = &trip->request->source;
    StoredFile *file = &trip->reading.file;
    if (!library_store(trip->arena, trip->library, &trip->store, err))
        return false;
    if (trip->store && (source->type == SOURCE_URL || source->type == SOURCE_FILE))
        return store_find_source(trip->arena, trip->store, source->key, &trip->cached, err) &&
               store_find_file(trip->arena, trip->store, trip->cached.document_id, file, err);
    if (trip->store && !store_find_file_by_digest(trip->arena, trip->store, source->key, file, err))
        return false;
    if (source->type == SOURCE_HANDLE && file->id == 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    "The library has no document lectern:%.*s. It may have been removed; read it "
                    "again from its source.",
                    STR_ARG(source->key));
    return true;
}

/* The stored parse that the request means. Only PDFs have a choice of engines. */
static bool find_parse(Trip *trip, Error *err)
{
    const IngestRequest *request = trip->request;
    const StoredFile *file = &trip->reading.file;
    StoredParse *parse = &trip->reading.parse;
    *parse = (StoredParse){0};
    if (file->id == 0)
        return true;
    if (request->fingerprint.len)
        return store_find_parse_by_fingerprint(trip->arena, trip->store, file->id,
                                               request->fingerprint, parse, err);
    if (!store_find_parse(trip->arena, trip->store, file->parse_id, parse, err))
        return false;
    if (request->engine == ENGINE_AUTO || parse->route == ENGINE_AUTO ||
        parse->route == request->engine)
        return true;
    return store_find_parse_by_route(trip->arena, trip->store, file->id, request->engine, parse,
                                     err);
}

/* Whether the source is an identifier whose full text is stored. */
static bool is_resolved(const Trip *trip)
{
    PaperId id;
    return trip->reading.file.card.len &&
           paper_id_parse(trip->arena, trip->request->source.key, &id);
}

static bool file_is_fresh(const Trip *trip)
{
    const IngestRequest *request = trip->request;
    const Source *source = &request->source;
    if (source->type == SOURCE_HANDLE)
        return true;
    if (trip->reading.file.id == 0 || bypasses_cache(request))
        return false;
    if (source->type == SOURCE_FILE)
        return str_equal(trip->cached.etag, source->stamp);
    bool never_changes =
        source->type == SOURCE_BYTES || source->arxiv.version > 0 || is_resolved(trip);
    int64_t age = clock_wall_ms() - trip->cached.checked_at;
    return request->keep_parse || never_changes || (age >= 0 && age < request->ttl_ms);
}

static bool parse_is_outdated(const Trip *trip)
{
    const Reading *reading = &trip->reading;
    if (reading->parse.id == 0 || trip->request->force || trip->has_new_card)
        return true;
    bool unjudged =
        trip->request->engine == ENGINE_AUTO && reading->file.standing == STANDING_UNJUDGED;
    return !trip->request->keep_parse &&
           (unjudged || reading->parse.parser_version < PARSER_VERSION);
}

static bool awaits_grobid(const Trip *trip)
{
    return trip->request->engine == ENGINE_AUTO && !trip->request->keep_parse &&
           trip->reading.file.standing == STANDING_PROVISIONAL &&
           trip->library->settings->grobid_urls.count > 0;
}

static bool may_pass(const Error *err)
{
    return err->kind == ERROR_UNREACHABLE || err->kind == ERROR_TIMEOUT ||
           err->kind == ERROR_SERVICE || err->kind == ERROR_NOT_TRIED;
}

/* The bytes may be those of a stored file, reached before by this source or by another. */
static bool adopt(Trip *trip, const Fetched *fetched, Error *err)
{
    StoredFile *file = &trip->reading.file;
    trip->deposit.source = fetched->source;
    trip->deposit.aliases = fetched->aliases;
    trip->reading.notice = fetched->trouble;
    trip->has_news = true;
    if (fetched->unchanged) {
        file->fetched_at = fetched->file.fetched_at;
        return true;
    }
    trip->reading.cached = false;
    trip->deposit.bytes = fetched->bytes;
    if (trip->store &&
        !store_find_file_by_digest(trip->arena, trip->store, fetched->file.sha256, file, err))
        return false;
    if (file->id == 0)
        *file = fetched->file;
    file->fetched_at = fetched->file.fetched_at;
    file->url = file->url.len ? file->url : fetched->file.url;
    file->is_cut = fetched->file.is_cut && (file->id == 0 || file->is_cut);
    /* A card from the catalogues, which comes with aliases, outranks one from a page. */
    Str card = fetched->file.card;
    trip->has_new_card = card.len && !str_equal(card, file->card) &&
                         (file->card.len == 0 || fetched->aliases.count > 0);
    file->card = trip->has_new_card ? card : file->card;
    return find_parse(trip, err);
}

/* A full text that was once found is not given up for its abstract. */
static bool would_lose_full_text(const Trip *trip, const Fetched *fetched)
{
    bool is_less = fetched->trouble.len || str_equal(fetched->file.content_type, S(CARD_TYPE));
    return is_less && trip->reading.file.card.len;
}

/* The next fetch starts once there is room for this one's bytes. */
static bool fetch_in_turn(Trip *trip, const StoredSource *known, Fetched *fetched, Error *err)
{
    const IngestRequest *request = trip->request;
    bool ok = gate_enter(&trip->site, trip->task, err) &&
              gate_enter(&trip->download, trip->task, err) &&
              fetch_source(trip->arena, trip->library, &request->source, known, request->timeout_ms,
                           trip->task, fetched, err);
    trip->bytes_in_hand.weight = ok ? fetched->bytes.len : 0;
    ok = ok && gate_enter(&trip->bytes_in_hand, trip->task, err);
    gate_leave(&trip->download);
    gate_leave(&trip->site);
    return ok;
}

static void warn_of_stale_copy(Trip *trip, const char *cause)
{
    Str date = clock_date(trip->arena, trip->reading.file.fetched_at);
    trip->reading.notice = str_format(
        trip->arena, "This is the copy stored on %s, which may be stale. %s", date.ptr, cause);
}

static bool refresh_file(Trip *trip, Error *err)
{
    const IngestRequest *request = trip->request;
    Reading *reading = &trip->reading;
    bool has_copy = reading->file.id && !bypasses_cache(request);
    Fetched fetched;
    if (fetch_in_turn(trip, has_copy ? &trip->cached : NULL, &fetched, err)) {
        if (!would_lose_full_text(trip, &fetched))
            return adopt(trip, &fetched, err);
        error_set(err, ERROR_SERVICE, "The full text could not be fetched again.");
    } else if (!has_copy || !may_pass(err)) {
        return false;
    }
    warn_of_stale_copy(trip, err->message);
    return true;
}

/* What has a card was judged by its bytes when it was found. */
static bool expects_pdf(const Trip *trip)
{
    const Source *source = &trip->request->source;
    const StoredFile *file = &trip->reading.file;
    return file->card.len == 0 &&
           (source->arxiv.id.len || str_ends_nocase(source->key, S(".pdf")) ||
            str_ends_nocase(file->name, S(".pdf")));
}

static ParseRequest parse_request(Trip *trip)
{
    const IngestRequest *request = trip->request;
    const Source *source = &request->source;
    ParseRequest parse = {
        .library = trip->library,
        .file = &trip->reading.file,
        .bytes = trip->deposit.bytes,
        .expects_pdf = expects_pdf(trip),
        .arxiv = source->arxiv,
        .engine = request->engine,
        .force = request->force,
        .task = trip->task,
        .cpu = &trip->cpu,
    };
    Str url = trip->reading.file.url;
    if (parse.arxiv.id.len == 0 && !arxiv_parse(trip->arena, url, &parse.arxiv))
        (void)arxiv_parse_html_url(trip->arena, url, &parse.arxiv);
    return parse;
}

/* A fallback that is forced while GROBID is down must not displace GROBID's parse for good: it is
 * provisional, and the stored TEI restores that parse on the next read. */
static bool parse_anew(Trip *trip, Error *err)
{
    Reading *reading = &trip->reading;
    Deposit *deposit = &trip->deposit;
    if (deposit->bytes.len == 0 && reading->file.id &&
        !store_load_original(trip->arena, trip->store, reading->file.id, &deposit->bytes, err))
        return false;
    if (deposit->bytes.len == 0 && reading->file.id)
        return FAIL(
            err, ERROR_NOT_FOUND,
            "The document was removed from the library while it was being read. Read it again.");
    ParseRequest request = parse_request(trip);
    Parsed parsed;
    if (!parse_file(trip->arena, &request, &parsed, err))
        return false;

    reading->doc = parsed.doc;
    reading->cached = false;
    reading->parse = (StoredParse){.route = parsed.route,
                                   .parser_version = PARSER_VERSION,
                                   .fingerprint = parse_fingerprint(trip->arena, parsed.doc)};
    reading->file.standing = parsed.standing;
    reading->file.note = parsed.note;
    deposit->doc = parsed.doc;
    if (trip->store)
        deposit->entries = entries_of(trip->arena, parsed.doc);
    deposit->promote = parsed.standing != STANDING_UNJUDGED;
    deposit->grobid = parsed.grobid;
    trip->has_news = true;

    ArxivId versioned = {request.arxiv.id, parsed.doc->arxiv_version};
    if (trip->request->source.arxiv.id.len &&
        versioned.version != trip->request->source.arxiv.version)
        VEC_PUSH(trip->arena, &deposit->aliases, arxiv_pdf_url(trip->arena, versioned));
    return true;
}

static bool parse_in_turn(Trip *trip, Error *err)
{
    bool ok = gate_enter(&trip->cpu, trip->task, err) && parse_anew(trip, err);
    gate_leave(&trip->cpu);
    return ok;
}

static bool refresh_parse(Trip *trip, Error *err)
{
    if (parse_is_outdated(trip))
        return parse_in_turn(trip, err);
    ParseRequest request = parse_request(trip);
    if (awaits_grobid(trip) &&
        pdf_route_can_improve(trip->arena, &request, &trip->reading.file.note))
        return parse_in_turn(trip, err);
    return true;
}

/* A reader is better served by a document that could not be stored than by none. Any other caller
 * that shares the job learns from `why_unstored` that it has failed. */
static bool go_on_unstored(Trip *trip, const Error *err)
{
    if (err->kind != ERROR_STORE)
        return false;
    trip->why_unstored = str_copy(trip->arena, str_from(err->message));
    if (!trip->deposit.doc) /* only the time of a check is lost */
        return true;
    Buf notice = buf_new(trip->arena);
    buf_add(&notice, trip->reading.notice);
    buf_add_part(&notice, S(" "), S("This reading was not stored."));
    buf_add_part(&notice, S(" "), trip->why_unstored);
    trip->reading.notice = buf_str(&notice);
    if (trip->reading.file.id == 0)
        trip->store = NULL;
    return true;
}

static bool store_news(Trip *trip, Error *err)
{
    if (!trip->store || !trip->has_news)
        return true;
    Deposit *deposit = &trip->deposit;
    deposit->file = trip->reading.file;
    deposit->file.used_at = clock_wall_ms();
    deposit->parse = trip->reading.parse;
    Turn writing = library_write_turn(trip->library);
    bool ok = task_check(trip->task, err) && gate_enter(&writing, trip->task, err) &&
              store_deposit(trip->arena, trip->store, deposit, err);
    if (ok && !is_in_batch(trip->request))
        store_clean_up(trip->store, deposit->file.used_at);
    gate_leave(&writing);
    if (!ok)
        return go_on_unstored(trip, err);
    trip->reading.file = deposit->file;
    trip->reading.parse = deposit->parse;
    return true;
}

static bool open_reading(Trip *trip, Error *err)
{
    Reading *reading = &trip->reading;
    const Source *source = &trip->request->source;
    if (source->type == SOURCE_URL && !source->secret_url.len)
        reading->address = source->key;
    else if (trip->store)
        reading->address = reading->file.handle;
    else
        reading->address = reading->file.url;
    if (trip->request->engine == ENGINE_AUTO && !trip->request->fingerprint.len)
        reading->note = reading->file.note;

    reading->bytes = trip->deposit.bytes;

    if (trip->store)
        store_touch(trip->store, reading->file.id, reading->file.used_at);
    if (!reading->doc && !reading_load_outline(trip->arena, trip->store, reading, err))
        return false;
    if (reading->file.is_cut)
        doc_warn(trip->arena, reading->doc, CUT_SHORT_WARNING);
    return true;
}

/* Local files have a lane of their own, so that they never wait for the network. Downloads from a
 * site that takes one at a time wait for each other before they take a place in theirs. */
static void plan_turns(Trip *trip)
{
    const Library *library = trip->library;
    const BatchShare *batch = &trip->request->batch;
    const Source *source = &trip->request->source;
    uint64_t lane = source->type == SOURCE_URL ? batch->id : ~batch->id;
    if (source->type == SOURCE_URL && http_is_serial(trip->arena, source->key))
        trip->site = (Turn){library->downloads, .room = 1, .weight = 1, .lane = lane + 1};
    trip->download = (Turn){library->downloads, batch->downloads, .weight = 1, .lane = lane};
    trip->bytes_in_hand = (Turn){library->bytes_in_hand, MOST_BYTES_IN_HAND};
    trip->cpu = (Turn){library->parses, library->cpu_count, .weight = 1};
}

/* The whole of a reading's document. `reading` is a copy, so the caller's stays as it was. */
static const Document *load_whole(const Trip *trip, Reading reading, Error *err)
{
    bool ok = (reading.doc || reading_load_outline(trip->arena, trip->store, &reading, err)) &&
              reading_load_all(trip->arena, &reading, err);
    return ok ? reading.doc : NULL;
}

/* Why a download that was read must not replace the stored copy; NULL if it may. */
static const char *fault_of_download(const Trip *trip, const Reading *stored)
{
    Error ignored;
    Str bytes = trip->deposit.bytes;
    if (trip->reading.file.is_cut && !stored->file.is_cut)
        return "The new download was cut short.";
    const Document *fresh = load_whole(trip, trip->reading, &ignored);
    if (!fresh || !stand_in_is_possible(trip->arena, fresh, bytes))
        return NULL;
    const Document *old = load_whole(trip, *stored, &ignored);
    const char *stand_in = old ? stand_in_describe(trip->arena, fresh, bytes, old) : NULL;
    return stand_in ? str_format(trip->arena,
                                 "Its address now gives %s. To take that instead, remove the "
                                 "stored copy first.",
                                 stand_in)
                          .ptr
                    : NULL;
}

/* Fetches and parses. If the source now gives only a stand-in, or bytes that cannot be read, all
 * that is forgotten and the stored copy is served. */
static bool refresh(Trip *trip, Error *err)
{
    Reading stored = trip->reading;
    if (!file_is_fresh(trip) && !refresh_file(trip, err))
        return false;
    bool is_replacing = trip->request->source.type == SOURCE_URL && stored.parse.id &&
                        stored.file.id != trip->reading.file.id;
    bool is_read = refresh_parse(trip, err);
    if (!is_replacing || (!is_read && err->kind != ERROR_BAD_INPUT))
        return is_read;
    const char *fault = is_read ? fault_of_download(trip, &stored) : err->message;
    if (!fault)
        return true;
    trip->reading = stored;
    trip->deposit = (Deposit){0};
    trip->has_news = trip->has_new_card = false;
    warn_of_stale_copy(trip, fault);
    return refresh_parse(trip, err);
}

static bool acquire(Trip *trip, Error *err)
{
    if (is_in_batch(trip->request))
        plan_turns(trip);
    bool ok = refresh(trip, err) && store_news(trip, err);
    gate_leave(&trip->bytes_in_hand);
    return ok && open_reading(trip, err);
}

static bool start_trip(Trip *trip, Error *err)
{
    trip->reading.cached = true;
    return find_file(trip, err) && find_parse(trip, err);
}

static void *copy_trip(Arena *arena, const void *input)
{
    const Trip *original = input;
    IngestRequest *request = NEW(arena, IngestRequest);
    *request = *original->request;
    request->source = source_copy(arena, &request->source);
    request->fingerprint = str_copy(arena, request->fingerprint);
    Trip *trip = NEW(arena, Trip);
    *trip = (Trip){arena, original->library, request};
    return trip;
}

/* Several callers may share the result, so none of it is left to be loaded later. */
static bool run_trip(Arena *arena, void *state, const Task *task, Error *err)
{
    Trip *trip = state;
    trip->task = task;
    return start_trip(trip, err) && acquire(trip, err) &&
           reading_load_all(arena, &trip->reading, err);
}

static bool acquire_as_job(Trip *trip, Error *err)
{
    const IngestRequest *request = trip->request;
    Str key = str_format(trip->arena, "read %d %d %d %.*s", request->engine, request->force,
                         request->keep_parse, STR_ARG(request->source.key));
    Job *job = jobs_start(trip->arena, trip->library->jobs,
                          &(JobOrder){key, copy_trip, run_trip, trip, is_in_batch(request)}, err);
    const void *state = NULL;
    JobOutcome outcome =
        job ? job_wait(job, request->deadline, trip->task, &state, err) : JOB_FAILED;
    const Trip *done = outcome == JOB_DONE ? state : &(Trip){0};
    trip->reading = done->reading;
    trip->why_unstored = done->why_unstored;
    return outcome != JOB_FAILED;
}

static bool fail_as_stale_cursor(Error *err)
{
    return FAIL(err, ERROR_NOT_FOUND,
                "This cursor is for another document, or for a copy that is no longer stored. Read "
                "again without it.");
}

static bool travel(Trip *trip, Error *err)
{
    bool has_cursor = trip->request->fingerprint.len > 0;
    if (has_cursor && trip->reading.parse.id)
        return open_reading(trip, err);
    bool is_fresh = file_is_fresh(trip);
    if (is_fresh && !parse_is_outdated(trip) && !awaits_grobid(trip))
        return open_reading(trip, err);
    /* As a job, the work is shared with any other call that wants the same source. */
    bool as_job = trip->request->deadline || is_in_batch(trip->request);
    if (as_job ? acquire_as_job(trip, err) : acquire(trip, err))
        return true;
    /* A cursor for a parse that could not be stored is met by making that parse again. */
    return has_cursor && is_fresh && err->kind != ERROR_CANCELLED && fail_as_stale_cursor(err);
}

bool ingest_open(Arena *arena, Library *library, const IngestRequest *request, const Task *task,
                 Reading *reading, Error *err)
{
    Trip trip = {arena, library, request, task};
    if (!start_trip(&trip, err) || !travel(&trip, err))
        return false;
    if (trip.why_unstored.len && (request->must_store || is_in_batch(request)))
        return FAIL(err, ERROR_STORE, "%.*s", STR_ARG(trip.why_unstored));
    *reading = trip.reading;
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
    Trip trip = {arena, library, &(IngestRequest){.source = *source}};
    if (!find_file(&trip, err))
        return false;
    *file = trip.reading.file;
    if (!file->id && trip.store && source->type == SOURCE_URL &&
        !store_find_file_by_url(arena, trip.store, source->key, file, err))
        return false;
    return file->id || FAIL(err, ERROR_NOT_FOUND, "It is not in the library.");
}
