/* A source points at the file that it last gave. When it gives new bytes, the old file stays, for
 * the cursors that are open on it, but may be marked as superseded. */
#include "store/files.h"

#include "base/clock.h"
#include "base/codec.h"
#include "base/limits.h"
#include "store/db.h"
#include "store/graph/graph.h"
#include "store/graph/retractions.h"
#include "store/handles.h"
#include "store/labels.h"
#include "store/work_row.h"

/* The time of last use is kept no finer than this, so most reads write nothing. */
#define TOUCH_INTERVAL_MS (DAY_MS / 24)

static const char *const PARSE_STATUS_NAMES[PARSE_STATUS_COUNT] = {
    [PARSE_FORCED] = "unjudged",
    [PARSE_PROVISIONAL] = "provisional",
    [PARSE_FINAL] = "final",
};

StoredFile row_file(Arena *arena, Row *row)
{
    StoredFile file = {.id = row_int(row)};
    file.sha256 = row_text(arena, row);
    file.url = row_text(arena, row);
    file.content_type = row_text(arena, row);
    file.name = row_text(arena, row);
    file.parse_id = row_int(row);
    file.status = (ParseStatus)row_name(row, PARSE_STATUS_NAMES, PARSE_STATUS_COUNT);
    file.note = row_text(arena, row);
    file.fetched_at = row_int(row);
    file.used_at = row_int(row);
    file.card = row_text(arena, row);
    file.is_cut = row_int(row);
    file.handle = store_handle(arena, row->store, file.sha256);
    return file;
}

static bool read_file(Arena *arena, Row row, StoredFile *file, Error *err)
{
    *file = row_next(&row) ? row_file(arena, &row) : (StoredFile){0};
    row_close(&row);
    return db_finish(row.store, err);
}

bool store_find_file(Arena *arena, Store *store, int64_t id, StoredFile *file, Error *err)
{
    Row row = QUERY(store, "SELECT " FILE_COLUMNS " FROM documents d WHERE id = ?", INT(id));
    return read_file(arena, row, file, err);
}

bool store_find_file_by_digest(Arena *arena, Store *store, Str digits, StoredFile *file, Error *err)
{
    int64_t id = 0;
    return store_resolve_handle(arena, store, digits, &id, err) &&
           store_find_file(arena, store, id, file, err);
}

bool store_find_file_by_url(Arena *arena, Store *store, Str url, StoredFile *file, Error *err)
{
    Row row = QUERY(
        store, "SELECT iif(count(*) = 1, id, 0) FROM documents WHERE url = ? AND NOT superseded",
        TEXT(url));
    return store_find_file(arena, store, row_only_int(row), file, err);
}

bool store_find_source(Arena *arena, Store *store, Str key, StoredSource *source, Error *err)
{
    *source = (StoredSource){.key = key};
    Row row = QUERY(
        store, "SELECT document_id, etag, last_modified, checked_at FROM sources WHERE key = ?",
        TEXT(key));
    while (row_next(&row)) {
        source->document_id = row_int(&row);
        source->etag = row_text(arena, &row);
        source->last_modified = row_text(arena, &row);
        source->checked_at = row_int(&row);
    }
    return db_finish(store, err);
}

bool store_find_files_by_key(Arena *arena, Store *store, Str key, DocumentIds *ids, Error *err)
{
    Row row = QUERY(
        store, "SELECT id FROM documents WHERE citation_key = ? AND NOT superseded ORDER BY id",
        TEXT(key));
    while (row_next(&row))
        VEC_PUSH(arena, ids, row_int(&row));
    return db_finish(store, err);
}

Str row_original(Arena *arena, Row *row)
{
    size_t inflated_size = (size_t)row_count(row, LIMIT_PDF_BYTES);
    Str bytes = row_text(arena, row);
    if (inflated_size && !codec_inflate(arena, bytes, inflated_size, &bytes))
        db_fail(row->store, SQLITE_CORRUPT, "an original has changed");
    return bytes;
}

bool store_load_original(Arena *arena, Store *store, int64_t document_id, Str *bytes, Error *err)
{
    *bytes = (Str){0};
    Row row = QUERY(store, "SELECT inflated_size, bytes FROM originals WHERE document_id = ?",
                    INT(document_id));
    while (row_next(&row))
        *bytes = row_original(arena, &row);
    return db_finish(store, err);
}

/* A PDF or an archive is compressed already. */
static void put_original(Store *store, int64_t document_id, Str bytes)
{
    Arena *scratch = arena_new();
    bool is_packed = str_starts(bytes, S("%PDF")) || str_starts(bytes, S("PK"));
    RUN(store, "INSERT INTO originals (document_id, bytes, inflated_size) VALUES (?, ?, ?)",
        INT(document_id), BLOB(is_packed ? bytes : codec_deflate(scratch, bytes)),
        INT(is_packed ? 0 : bytes.len));
    arena_free(scratch);
}

bool store_load_grobid_answer(Arena *arena, Store *store, Str sha256, GrobidAnswer *answer,
                              Error *err)
{
    *answer = (GrobidAnswer){0};
    Row row =
        QUERY(store, "SELECT refusal, tei FROM grobid_answers WHERE sha256 = ?", TEXT(sha256));
    while (row_next(&row)) {
        answer->refusal = row_text(arena, &row);
        answer->tei = row_text(arena, &row);
    }
    return db_finish(store, err);
}

/* A refusal never replaces TEI that an earlier attempt gave. */
static void put_grobid_answer(Store *store, Str sha256, const GrobidAnswer *answer)
{
    if (answer->tei.len || answer->refusal.len)
        RUN(store,
            "INSERT INTO grobid_answers (sha256, refusal, tei, stored_at) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT DO UPDATE SET refusal = ?2, tei = ?3, stored_at = ?4 WHERE length(?3) > "
            "0",
            TEXT(sha256), TEXT(answer->refusal), BLOB(answer->tei), INT(clock_wall_ms()));
}

bool store_save_grobid_answer(Store *store, Str sha256, const GrobidAnswer *answer, Error *err)
{
    put_grobid_answer(store, sha256, answer);
    return db_finish(store, err);
}

/* Returns whether the file is new. One that was first read from disk learns its URL here, and one
 * that was superseded is current again if a source has given it. */
static bool put_file(Store *store, StoredFile *file, Str bytes, bool has_source)
{
    file->id = row_only_int(QUERY(
        store,
        "UPDATE documents SET url = iif(url = '', ?1, url), superseded = iif(?2, 0, superseded),"
        " replaced_by = iif(?2, 0, replaced_by), fetched_at = max(fetched_at, ?3),"
        " used_at = max(used_at, ?4), is_cut = ?5 WHERE sha256 = ?6 RETURNING id",
        TEXT(file->url), INT(has_source), INT(file->fetched_at), INT(file->used_at),
        INT(file->is_cut), TEXT(file->sha256)));
    if (file->id || bytes.len == 0)
        return false;
    RUN(store,
        "INSERT INTO documents"
        " (sha256, url, content_type, name, standing, note, fetched_at, used_at, is_cut)"
        " VALUES (?, ?, ?, ?, '', '', ?, ?, ?)",
        TEXT(file->sha256), TEXT(file->url), TEXT(file->content_type), TEXT(file->name),
        INT(file->fetched_at), INT(file->used_at), INT(file->is_cut));
    file->id = db_last_id(store);
    put_original(store, file->id, bytes);
    return true;
}

/* The file that a source gave before is superseded when no other source gives it. A paper is so
 * only by a new copy of itself: not by another arXiv version, nor by whatever took its place.
 * A paper's card is no copy of it, and always gives way. An imported one waits for the next import.
 */
static void supersede(Store *store, int64_t old_id, int64_t new_id, int64_t new_parse_id)
{
    RUN(store,
        "UPDATE documents SET superseded = 1 WHERE id = ?1"
        " AND NOT EXISTS (SELECT 1 FROM sources WHERE document_id = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM imports WHERE document_id = ?1)"
        " AND EXISTS (SELECT 1 FROM parses old, parses new"
        "   WHERE old.id = documents.parse_id AND new.id = ?2 AND (old.kind <> 'paper'"
        "     OR documents.content_type = '" STORED_CARD_TYPE "'"
        "     OR (old.title <> '' AND old.title = new.title COLLATE NOCASE"
        "         AND old.arxiv_version = new.arxiv_version)))",
        INT(old_id), INT(new_parse_id));
    if (sqlite3_changes(store->db))
        RUN(store,
            "UPDATE documents SET replaced_by = ?2 WHERE superseded AND ?1 IN (id, replaced_by)",
            INT(old_id), INT(new_id));
}

static void put_source(Store *store, const StoredSource *source, Str key, const StoreUpdate *update)
{
    if (key.len == 0)
        return;
    int64_t old_id =
        row_only_int(QUERY(store, "SELECT document_id FROM sources WHERE key = ?", TEXT(key)));
    RUN(store,
        "INSERT OR REPLACE INTO sources (key, document_id, etag, last_modified, checked_at)"
        " VALUES (?, ?, ?, ?, ?)",
        TEXT(key), INT(update->file.id), TEXT(source->etag), TEXT(source->last_modified),
        INT(source->checked_at));
    if (old_id == 0 || old_id == update->file.id)
        return;
    store_copy_labels(store, old_id, update->file.id);
    RUN(store,
        "UPDATE documents SET is_kept = 1 WHERE id = ?2"
        " AND (SELECT is_kept FROM documents WHERE id = ?1)",
        INT(old_id), INT(update->file.id));
    supersede(store, old_id, update->file.id, update->parse.id);
}

static void make_current(Arena *arena, Store *store, StoreUpdate *update)
{
    StoredFile *file = &update->file;
    if (update->doc) {
        store_index_document(store, file->id, update->parse.id, &update->entries);
        graph_add_document(arena, store, file->id, update->doc);
        RUN(store, "UPDATE documents SET citation_key = ?, print_digest = ? WHERE id = ?",
            TEXT(update->citation_key), TEXT(update->print_digest), INT(file->id));
    }
    file->parse_id = update->parse.id;
    RUN(store, "UPDATE documents SET parse_id = ?, standing = ?, note = ? WHERE id = ?",
        INT(file->parse_id), NAME(PARSE_STATUS_NAMES[file->status]), TEXT(file->note),
        INT(file->id));
}

bool store_apply(Arena *arena, Store *store, StoreUpdate *update, Error *err)
{
    StoredFile *file = &update->file;
    db_begin_write(store);
    if (update->import.entry.len && store_is_taken(store, file->sha256, &update->import))
        return db_commit(store, err) &&
               FAIL(err, ERROR_REFUSED, "It is the file of another entry too.");
    bool is_new =
        put_file(store, file, update->doc ? update->bytes : (Str){0}, update->source.key.len > 0);
    file->handle = store_handle(arena, store, file->sha256);
    if (file->id == 0) /* another process has just removed it */
        return db_commit(store, err);
    if (file->card.len)
        RUN(store, "UPDATE documents SET card = ? WHERE id = ?", TEXT(file->card), INT(file->id));

    update->parse.document_id = file->id;
    if (update->doc)
        update->parse.id = store_insert_parse(arena, store, &update->parse, update->doc);
    if (is_new || update->promote)
        make_current(arena, store, update);
    if (update->import.entry.len)
        store_put_import(arena, store, file->id, &update->import);
    store_put_notes(store, file->id, &update->file_notes);
    store_put_notes(store, file->id, &update->import_notes);
    put_grobid_answer(store, file->sha256, &update->grobid);
    put_source(store, &update->source, update->source.key, update);
    VEC_EACH (const Str, alias, &update->aliases)
        put_source(store, &update->source, *alias, update);
    return db_commit(store, err);
}

void store_touch(Store *store, int64_t document_id, int64_t used_at)
{
    int64_t now = clock_wall_ms();
    if (now - used_at <= TOUCH_INTERVAL_MS)
        return;
    Error ignored;
    db_wait_for_locks(store, false);
    RUN(store, "UPDATE documents SET used_at = ? WHERE id = ?", INT(now), INT(document_id));
    (void)db_finish(store, &ignored);
    db_wait_for_locks(store, true);
}

bool store_keep(Store *store, int64_t document_id, Error *err)
{
    RUN(store, "UPDATE documents SET is_kept = 1 WHERE id = ?", INT(document_id));
    return db_finish(store, err);
}
