/* A source leads to a file by its key, its address or its digest, and a file to its parses. */
#include "ingest/steps/stored.h"

#include "ingest/jobs/ocr_job.h"
#include "ingest/keys.h"
#include "ingest/parse.h"
#include "readers/card/card.h"

bool stored_is_bypassed(const IngestRequest *request)
{
    return request->force || request->ttl_ms == 0;
}

bool stored_find_file(Ingestion *ingestion, Error *err)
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

bool stored_find_parse(Ingestion *ingestion, Error *err)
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

bool stored_has_catalogued_text(const StoredFile *file)
{
    return file->card.len && !str_equal(file->content_type, S(CARD_TYPE));
}

/* Whether the source is an identifier whose full text is stored. */
static bool is_resolved(const Ingestion *ingestion)
{
    PaperId id;
    return stored_has_catalogued_text(&ingestion->reading.file) &&
           paper_id_parse(ingestion->arena, ingestion->request->source.key, &id);
}

bool stored_file_is_fresh(const Ingestion *ingestion)
{
    const IngestRequest *request = ingestion->request;
    const Source *source = &request->source;
    if (source->type == SOURCE_HANDLE || source->type == SOURCE_KEY)
        return true;
    if (ingestion->reading.file.id == 0 || stored_is_bypassed(request))
        return false;
    if (source->type == SOURCE_FILE)
        return str_equal(ingestion->cached.etag, source->stamp);
    bool never_changes =
        source->type == SOURCE_BYTES || source->arxiv.version > 0 || is_resolved(ingestion);
    int64_t age = clock_wall_ms() - ingestion->cached.checked_at;
    return request->keep_parse || never_changes || (age >= 0 && age < request->ttl_ms);
}

bool stored_parse_is_outdated(const Ingestion *ingestion)
{
    const Reading *reading = &ingestion->reading;
    if (reading->parse.id == 0 || ingestion->request->force || ingestion->has_new_card)
        return true;
    bool unjudged =
        ingestion->request->engine == ENGINE_AUTO && reading->file.status == PARSE_FORCED;
    return reading->parse.parser_version < PARSER_VERSION ||
           (unjudged && !ingestion->request->keep_parse);
}

bool stored_parse_is_provisional(const Ingestion *ingestion)
{
    const StoredFile *file = &ingestion->reading.file;
    if (ocr_job_was_left(file->note))
        return true;
    return ingestion->request->engine == ENGINE_AUTO && !ingestion->request->keep_parse &&
           file->status == PARSE_PROVISIONAL &&
           (ingestion->library->settings->grobid_urls.count > 0 || ocr_job_wrote(file->note));
}
