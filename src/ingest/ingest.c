/* A call that the store can answer is answered at once, in the caller's thread. Any other goes
 * through `acquire`, which brings first the file and then its parse up to date, and stores what it
 * learned in one transaction. A request of a batch waits at a gate before each stage. */
#include "ingest/ingest.h"

#include "base/buf.h"
#include "base/limits.h"
#include "doc/work.h"
#include "ingest/jobs/ocr_job.h"
#include "ingest/keys.h"
#include "ingest/parse.h"
#include "ingest/pdf_route.h"
#include "ingest/source/cut_short.h"
#include "ingest/source/fetch.h"
#include "ingest/source/stand_in.h"
#include "readers/card/card.h"
#include "search/entries.h"
#include "store/cleanup.h"
#include "store/graph/retractions.h"
#include "store/lookup.h"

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
    StoreUpdate update;
    bool has_news;     /* `update` holds something that the store lacks */
    bool has_new_card; /* the stored parses were made without it */
    Str why_unstored;  /* the library refused the news */
    Turn site, download, bytes_in_hand, cpu;
} Ingestion;

static bool is_in_batch(const IngestRequest *request)
{
    return request->batch.downloads > 0;
}

static bool bypasses_cache(const IngestRequest *request)
{
    return request->force || request->ttl_ms == 0;
}

static bool find_file(Ingestion *ingestion, Error *err)
{
    const Source *source = &ingestion->request->source;
    StoredFile *file = &ingestion->reading.file;
    if (!library_store(ingestion->arena, ingestion->library, &ingestion->store, err))
        return false;
    int64_t id = 0;
    if (source->type == SOURCE_KEY)
        return keys_find(ingestion->arena, ingestion->store, source->key, &id, err) &&
               store_find_file(ingestion->arena, ingestion->store, id, file, err);
    if (ingestion->store && (source->type == SOURCE_URL || source->type == SOURCE_FILE))
        return store_find_source(ingestion->arena, ingestion->store, source->key,
                                 &ingestion->cached, err) &&
               store_find_file(ingestion->arena, ingestion->store, ingestion->cached.document_id,
                               file, err);
    if (ingestion->store &&
        !store_find_file_by_digest(ingestion->arena, ingestion->store, source->key, file, err))
        return false;
    if (source->type == SOURCE_HANDLE && file->id == 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    "The library has no document lectern:%.*s. It may have been removed; read it "
                    "again from its source.",
                    STR_ARG(source->key));
    return true;
}

/* The stored parse that the request means. Only PDFs have a choice of engines. */
static bool find_parse(Ingestion *ingestion, Error *err)
{
    const IngestRequest *request = ingestion->request;
    const StoredFile *file = &ingestion->reading.file;
    StoredParse *parse = &ingestion->reading.parse;
    *parse = (StoredParse){0};
    if (file->id == 0)
        return true;
    if (request->fingerprint.len)
        return store_find_parse_by_fingerprint(ingestion->arena, ingestion->store, file->id,
                                               request->fingerprint, parse, err);
    if (!store_find_parse(ingestion->arena, ingestion->store, file->parse_id, parse, err))
        return false;
    if (request->engine == ENGINE_AUTO || parse->route == ENGINE_AUTO ||
        parse->route == request->engine)
        return true;
    return store_find_parse_by_route(ingestion->arena, ingestion->store, file->id, request->engine,
                                     parse, err);
}

/* A record has a card too, if it is the user's. */
static bool has_catalogued_text(const StoredFile *file)
{
    return file->card.len && !str_equal(file->content_type, S(CARD_TYPE));
}

/* Whether the source is an identifier whose full text is stored. */
static bool is_resolved(const Ingestion *ingestion)
{
    PaperId id;
    return has_catalogued_text(&ingestion->reading.file) &&
           paper_id_parse(ingestion->arena, ingestion->request->source.key, &id);
}

static bool file_is_fresh(const Ingestion *ingestion)
{
    const IngestRequest *request = ingestion->request;
    const Source *source = &request->source;
    if (source->type == SOURCE_HANDLE || source->type == SOURCE_KEY)
        return true;
    if (ingestion->reading.file.id == 0 || bypasses_cache(request))
        return false;
    if (source->type == SOURCE_FILE)
        return str_equal(ingestion->cached.etag, source->stamp);
    bool never_changes =
        source->type == SOURCE_BYTES || source->arxiv.version > 0 || is_resolved(ingestion);
    int64_t age = clock_wall_ms() - ingestion->cached.checked_at;
    return request->keep_parse || never_changes || (age >= 0 && age < request->ttl_ms);
}

static bool parse_is_outdated(const Ingestion *ingestion)
{
    const Reading *reading = &ingestion->reading;
    if (reading->parse.id == 0 || ingestion->request->force || ingestion->has_new_card)
        return true;
    bool unjudged =
        ingestion->request->engine == ENGINE_AUTO && reading->file.status == PARSE_FORCED;
    return reading->parse.parser_version < PARSER_VERSION ||
           (unjudged && !ingestion->request->keep_parse);
}

/* OCR that was left unfinished is taken up even for a parse that is to be kept. */
static bool is_provisional(const Ingestion *ingestion)
{
    const StoredFile *file = &ingestion->reading.file;
    if (ocr_job_was_left(file->note))
        return true;
    return ingestion->request->engine == ENGINE_AUTO && !ingestion->request->keep_parse &&
           file->status == PARSE_PROVISIONAL &&
           (ingestion->library->settings->grobid_urls.count > 0 || ocr_job_wrote(file->note));
}

static bool may_pass(const Error *err)
{
    return err->kind == ERROR_UNREACHABLE || err->kind == ERROR_TIMEOUT ||
           err->kind == ERROR_SERVICE || err->kind == ERROR_NOT_TRIED;
}

/* The bytes may be those of a stored file, reached before by this source or by another. */
static bool adopt(Ingestion *ingestion, const Fetched *fetched, Error *err)
{
    StoredFile *file = &ingestion->reading.file;
    ingestion->update.source = fetched->source;
    ingestion->update.aliases = fetched->aliases;
    ingestion->reading.notice = fetched->trouble;
    ingestion->has_news = true;
    if (fetched->unchanged) {
        file->fetched_at = fetched->file.fetched_at;
        return true;
    }
    ingestion->reading.cached = false;
    ingestion->update.bytes = fetched->bytes;
    if (ingestion->store && !store_find_file_by_digest(ingestion->arena, ingestion->store,
                                                       fetched->file.sha256, file, err))
        return false;
    if (file->id == 0)
        *file = fetched->file;
    file->fetched_at = fetched->file.fetched_at;
    file->url = file->url.len ? file->url : fetched->file.url;
    file->is_cut = fetched->file.is_cut && (file->id == 0 || file->is_cut);
    /* A card from the catalogues, which comes with aliases, outranks one from a page, and the
     * user's outranks both. */
    Str card = fetched->file.card;
    ingestion->has_new_card = card.len && !str_equal(card, file->card) &&
                              (file->card.len == 0 || fetched->aliases.count > 0) &&
                              !card_is_imported(ingestion->arena, file->card);
    file->card = ingestion->has_new_card ? card : file->card;
    return find_parse(ingestion, err);
}

/* A full text that was once found is not given up for its abstract. */
static bool would_lose_full_text(const Ingestion *ingestion, const Fetched *fetched)
{
    bool is_less = fetched->trouble.len || str_equal(fetched->file.content_type, S(CARD_TYPE));
    return is_less && has_catalogued_text(&ingestion->reading.file);
}

/* The next fetch starts once there is room for this one's bytes. */
static bool fetch_in_turn(Ingestion *ingestion, const StoredSource *known, Fetched *fetched,
                          Error *err)
{
    const IngestRequest *request = ingestion->request;
    bool ok = gate_enter(&ingestion->site, ingestion->task, err) &&
              gate_enter(&ingestion->download, ingestion->task, err) &&
              fetch_source(ingestion->arena, ingestion->library, &request->source, known,
                           request->timeout_ms, ingestion->task, fetched, err);
    ingestion->bytes_in_hand.weight = ok ? fetched->bytes.len : 0;
    ok = ok && gate_enter(&ingestion->bytes_in_hand, ingestion->task, err);
    gate_leave(&ingestion->download);
    gate_leave(&ingestion->site);
    return ok;
}

static void warn_of_stale_copy(Ingestion *ingestion, const char *cause)
{
    Str date = clock_date(ingestion->arena, ingestion->reading.file.fetched_at);
    ingestion->reading.notice = str_format(
        ingestion->arena, "This is the copy stored on %s, which may be stale. %s", date.ptr, cause);
}

static bool refresh_file(Ingestion *ingestion, Error *err)
{
    const IngestRequest *request = ingestion->request;
    Reading *reading = &ingestion->reading;
    bool has_copy = reading->file.id && !bypasses_cache(request);
    Fetched fetched;
    if (fetch_in_turn(ingestion, has_copy ? &ingestion->cached : NULL, &fetched, err)) {
        if (!would_lose_full_text(ingestion, &fetched))
            return adopt(ingestion, &fetched, err);
        error_set(err, ERROR_SERVICE, "The full text could not be fetched again.");
    } else if (!has_copy || !may_pass(err)) {
        return false;
    }
    warn_of_stale_copy(ingestion, err->message);
    return true;
}

/* What has a card was judged by its bytes when it was found. */
static bool expects_pdf(const Ingestion *ingestion)
{
    const Source *source = &ingestion->request->source;
    const StoredFile *file = &ingestion->reading.file;
    return (file->card.len == 0 || source->type == SOURCE_FILE) &&
           (source->arxiv.id.len || str_ends_nocase(source->key, S(".pdf")) ||
            str_ends_nocase(file->name, S(".pdf")));
}

static ParseRequest parse_request(Ingestion *ingestion)
{
    const IngestRequest *request = ingestion->request;
    const Source *source = &request->source;
    ParseRequest parse = {
        .library = ingestion->library,
        .file = &ingestion->reading.file,
        .bytes = ingestion->update.bytes,
        .expects_pdf = expects_pdf(ingestion),
        .arxiv = source->arxiv,
        .engine = request->engine,
        .force = request->force,
        .task = ingestion->task,
        .cpu = &ingestion->cpu,
    };
    Str url = ingestion->reading.file.url;
    ArxivId served = {0};
    if (!arxiv_parse(ingestion->arena, url, &served))
        (void)arxiv_parse_html_url(ingestion->arena, url, &served);
    if (parse.arxiv.id.len == 0 || (str_equal(served.id, parse.arxiv.id) && served.version))
        parse.arxiv = served;
    return parse;
}

static bool refresh_parse(Ingestion *ingestion, Error *err);

/* An entry's fields are in its document's card, and so in each parse. */
static void take_filing(Ingestion *ingestion)
{
    const Filing *filing = ingestion->request->filing;
    if (!filing)
        return;
    ingestion->has_new_card |= !str_equal(ingestion->reading.file.card, filing->card);
    ingestion->reading.file.card = filing->card;
    ingestion->update.import = filing->import;
    ingestion->update.import_notes =
        filing_note_set(ingestion->arena, S(NOTES_OF_IMPORT), &filing->notes);
    ingestion->has_news = true;
}

/* Notes are kept by the source that they were read from, and replace those that it gave before. */
static void take_notes(Ingestion *ingestion, const Parsed *parsed, bool was_fetched)
{
    const Reading *reading = &ingestion->reading;
    bool predates_notes = reading->parse.id && reading->parse.parser_version == 1;
    if (ingestion->store && (was_fetched || predates_notes))
        ingestion->update.file_notes = filing_note_set(
            ingestion->arena, was_fetched ? ingestion->request->source.key : reading->file.sha256,
            &parsed->notes);
}

/* The source is from now on one of the stored paper, and only the notes in its file are kept. */
static bool adopt_as_copy(Ingestion *ingestion, int64_t id, Error *err)
{
    gate_leave(&ingestion->cpu);
    ingestion->update.bytes = S("");
    ingestion->has_new_card = false;
    if (!store_find_file(ingestion->arena, ingestion->store, id, &ingestion->reading.file, err) ||
        !find_parse(ingestion, err))
        return false;
    take_filing(ingestion);
    return refresh_parse(ingestion, err);
}

/* A fallback that is forced while GROBID is down must not displace GROBID's parse for good: it is
 * provisional, and the stored TEI restores that parse on the next read. */
static bool parse_anew(Ingestion *ingestion, Error *err)
{
    Reading *reading = &ingestion->reading;
    StoreUpdate *update = &ingestion->update;
    bool was_fetched = update->bytes.len > 0;
    if (update->bytes.len == 0 && reading->file.id &&
        !store_load_original(ingestion->arena, ingestion->store, reading->file.id, &update->bytes,
                             err))
        return false;
    if (update->bytes.len == 0 && reading->file.id)
        return FAIL(
            err, ERROR_NOT_FOUND,
            "The document was removed from the library while it was being read. Read it again.");
    ParseRequest request = parse_request(ingestion);
    request.is_one_of_many =
        2 * gate_count_turns(ingestion->library->parses) > ingestion->library->cpu_count;
    Parsed parsed;
    if (!parse_file(ingestion->arena, &request, &parsed, err))
        return false;
    if (!update->file_notes.origin.len)
        take_notes(ingestion, &parsed, was_fetched);
    if (!parsed.doc)
        return adopt_as_copy(ingestion, parsed.copy_of, err);
    if (reading->file.parse_id && ingestion->store &&
        !keys_carry_over(ingestion->arena, ingestion->store, &reading->file, parsed.doc, err))
        return false;
    reading->doc = parsed.doc;
    reading->cached = false;
    reading->parse = (StoredParse){.route = parsed.route,
                                   .parser_version = PARSER_VERSION,
                                   .fingerprint = parse_fingerprint(ingestion->arena, parsed.doc)};
    reading->file.status = parsed.status;
    reading->file.note = parsed.note;
    update->doc = parsed.doc;
    if (ingestion->store) {
        update->entries = entries_of(ingestion->arena, parsed.doc);
        update->citation_key = keys_of(ingestion->arena, parsed.doc);
    }
    update->print_digest = parsed.print_digest;
    update->promote =
        parsed.status != PARSE_FORCED || (ingestion->has_new_card && ingestion->request->filing);
    update->grobid = parsed.grobid;
    ingestion->has_news = true;

    ArxivId versioned = {request.arxiv.id, parsed.doc->arxiv_version};
    if (ingestion->request->source.arxiv.id.len &&
        versioned.version != ingestion->request->source.arxiv.version)
        VEC_PUSH(ingestion->arena, &update->aliases, arxiv_pdf_url(ingestion->arena, versioned));
    return true;
}

static bool parse_in_turn(Ingestion *ingestion, Error *err)
{
    bool ok = gate_enter(&ingestion->cpu, ingestion->task, err) && parse_anew(ingestion, err);
    gate_leave(&ingestion->cpu);
    return ok;
}

static bool refresh_parse(Ingestion *ingestion, Error *err)
{
    if (parse_is_outdated(ingestion))
        return parse_in_turn(ingestion, err);
    ParseRequest request = parse_request(ingestion);
    if (is_provisional(ingestion) &&
        pdf_route_can_improve(ingestion->arena, &request, &ingestion->reading.file.note))
        return parse_in_turn(ingestion, err);
    return true;
}

/* A reader is better served by a document that could not be stored than by none. Any other caller
 * that shares the job learns from `why_unstored` that it has failed. */
static bool go_on_unstored(Ingestion *ingestion, const Error *err)
{
    if (err->kind != ERROR_STORE)
        return false;
    ingestion->why_unstored = str_copy(ingestion->arena, str_from(err->message));
    if (!ingestion->update.doc) /* only the time of a check is lost */
        return true;
    Buf notice = buf_new(ingestion->arena);
    buf_add(&notice, ingestion->reading.notice);
    buf_add_part(&notice, S(" "), S("This reading was not stored."));
    buf_add_part(&notice, S(" "), ingestion->why_unstored);
    ingestion->reading.notice = buf_str(&notice);
    if (ingestion->reading.file.id == 0)
        ingestion->store = NULL;
    return true;
}

static bool store_news(Ingestion *ingestion, Error *err)
{
    if (!ingestion->store || !ingestion->has_news)
        return true;
    StoreUpdate *update = &ingestion->update;
    update->file = ingestion->reading.file;
    update->file.used_at = clock_wall_ms();
    update->parse = ingestion->reading.parse;
    Turn writing = library_write_turn(ingestion->library);
    bool ok = task_check(ingestion->task, err) && gate_enter(&writing, ingestion->task, err) &&
              store_apply(ingestion->arena, ingestion->store, update, err);
    if (ok && !is_in_batch(ingestion->request))
        store_clean_up(ingestion->store, update->file.used_at);
    gate_leave(&writing);
    if (!ok)
        return go_on_unstored(ingestion, err);
    ingestion->reading.file = update->file;
    ingestion->reading.parse = update->parse;
    return true;
}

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

/* The whole of a reading's document. `reading` is a copy, so the caller's stays as it was. */
static const Document *load_whole(const Ingestion *ingestion, Reading reading, Error *err)
{
    bool ok =
        (reading.doc || reading_load_outline(ingestion->arena, ingestion->store, &reading, err)) &&
        reading_load_all(ingestion->arena, &reading, err);
    return ok ? reading.doc : NULL;
}

/* Why a download that was read must not replace the stored copy; NULL if it may. */
static const char *fault_of_download(const Ingestion *ingestion, const Reading *stored)
{
    Error ignored;
    Str bytes = ingestion->update.bytes;
    if (ingestion->reading.file.is_cut && !stored->file.is_cut)
        return "The new download was cut short.";
    const Document *fresh = load_whole(ingestion, ingestion->reading, &ignored);
    if (!fresh || !stand_in_is_possible(ingestion->arena, fresh, bytes))
        return NULL;
    const Document *old = load_whole(ingestion, *stored, &ignored);
    const char *stand_in = old ? stand_in_describe(ingestion->arena, fresh, bytes, old) : NULL;
    return stand_in ? str_format(ingestion->arena,
                                 "Its address now gives %s. To take that instead, remove the "
                                 "stored copy first.",
                                 stand_in)
                          .ptr
                    : NULL;
}

/* Fetches and parses. If the source now gives only a stand-in, or bytes that cannot be read, all
 * that is forgotten and the stored copy is served. */
static bool refresh(Ingestion *ingestion, Error *err)
{
    Reading stored = ingestion->reading;
    if (!file_is_fresh(ingestion) && !refresh_file(ingestion, err))
        return false;
    take_filing(ingestion);
    bool is_replacing = ingestion->request->source.type == SOURCE_URL && stored.parse.id &&
                        stored.file.id != ingestion->reading.file.id;
    bool is_read = refresh_parse(ingestion, err);
    if (!is_replacing || (!is_read && err->kind != ERROR_BAD_INPUT))
        return is_read;
    const char *fault = is_read ? fault_of_download(ingestion, &stored) : err->message;
    if (!fault)
        return true;
    ingestion->reading = stored;
    ingestion->update = (StoreUpdate){0};
    ingestion->has_news = ingestion->has_new_card = false;
    warn_of_stale_copy(ingestion, fault);
    return refresh_parse(ingestion, err);
}

static bool acquire(Ingestion *ingestion, Error *err)
{
    if (is_in_batch(ingestion->request))
        plan_turns(ingestion);
    bool ok = refresh(ingestion, err) && store_news(ingestion, err);
    gate_leave(&ingestion->bytes_in_hand);
    return ok && open_reading(ingestion, err);
}

static bool find_stored(Ingestion *ingestion, Error *err)
{
    ingestion->reading.cached = true;
    return find_file(ingestion, err) && find_parse(ingestion, err);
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
    Job *job = jobs_start(
        ingestion->arena, ingestion->library->jobs,
        &(JobOrder){key, copy_ingestion, run_ingestion, ingestion, is_in_batch(request)}, err);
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
    bool is_fresh = file_is_fresh(ingestion);
    if (is_fresh && !parse_is_outdated(ingestion) && !is_provisional(ingestion) &&
        !ingestion->request->filing)
        return open_reading(ingestion, err);
    /* As a job, the work is shared with any other call that wants the same source. */
    bool as_job = ingestion->request->deadline || is_in_batch(ingestion->request);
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
    if (ingestion.why_unstored.len && (request->must_store || is_in_batch(request)))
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
    if (!find_file(&ingestion, err))
        return false;
    *file = ingestion.reading.file;
    if (!file->id && ingestion.store && source->type == SOURCE_URL &&
        !store_find_file_by_url(arena, ingestion.store, source->key, file, err))
        return false;
    return file->id || FAIL(err, ERROR_NOT_FOUND, "It is not in the library.");
}
