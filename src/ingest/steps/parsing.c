/* A new parse is put in `update` with all that is derived from it: notes, keys and index entries.
 */
#include "ingest/steps/parsing.h"

#include "ingest/keys.h"
#include "ingest/parse.h"
#include "ingest/pdf_route.h"
#include "ingest/steps/stored.h"
#include "search/entries.h"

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

void parsing_take_filing(Ingestion *ingestion)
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
        !stored_find_parse(ingestion, err))
        return false;
    parsing_take_filing(ingestion);
    return parsing_refresh(ingestion, err);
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

bool parsing_refresh(Ingestion *ingestion, Error *err)
{
    if (stored_parse_is_outdated(ingestion))
        return parse_in_turn(ingestion, err);
    ParseRequest request = parse_request(ingestion);
    if (stored_parse_is_provisional(ingestion) &&
        pdf_route_can_improve(ingestion->arena, &request, &ingestion->reading.file.note))
        return parse_in_turn(ingestion, err);
    return true;
}
