/* Bytes that the library has already, from any source, lead to that file and its parse. */
#include "ingest/steps/download.h"

#include "ingest/source/fetch.h"
#include "ingest/source/stand_in.h"
#include "ingest/steps/stored.h"
#include "readers/card/card.h"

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
    return stored_find_parse(ingestion, err);
}

/* A full text that was once found is not given up for its abstract. */
static bool would_lose_full_text(const Ingestion *ingestion, const Fetched *fetched)
{
    bool is_less = fetched->trouble.len || str_equal(fetched->file.content_type, S(CARD_TYPE));
    return is_less && stored_has_catalogued_text(&ingestion->reading.file);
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

void download_warn_of_stale_copy(Ingestion *ingestion, const char *cause)
{
    Str date = clock_date(ingestion->arena, ingestion->reading.file.fetched_at);
    ingestion->reading.notice = str_format(
        ingestion->arena, "This is the copy stored on %s, which may be stale. %s", date.ptr, cause);
}

bool download_refresh(Ingestion *ingestion, Error *err)
{
    const IngestRequest *request = ingestion->request;
    Reading *reading = &ingestion->reading;
    bool has_copy = reading->file.id && !stored_is_bypassed(request);
    Fetched fetched;
    if (fetch_in_turn(ingestion, has_copy ? &ingestion->cached : NULL, &fetched, err)) {
        if (!would_lose_full_text(ingestion, &fetched))
            return adopt(ingestion, &fetched, err);
        error_set(err, ERROR_SERVICE, "The full text could not be fetched again.");
    } else if (!has_copy || !may_pass(err)) {
        return false;
    }
    download_warn_of_stale_copy(ingestion, err->message);
    return true;
}

/* The whole of a reading's document. `reading` is a copy, so the caller's stays as it was. */
static const Document *load_whole(const Ingestion *ingestion, Reading reading, Error *err)
{
    bool ok =
        (reading.doc || reading_load_outline(ingestion->arena, ingestion->store, &reading, err)) &&
        reading_load_all(ingestion->arena, &reading, err);
    return ok ? reading.doc : NULL;
}

const char *download_fault(const Ingestion *ingestion, const Reading *stored)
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
