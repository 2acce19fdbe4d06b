/* SQLite checks the file's structure, but keeps no checksums, so a page in the midst of a long
 * value can be lost without its knowing. An original is therefore compared with its digest, and any
 * other value is searched for the zeros that a lost page leaves. */
#include "store/check.h"

#include "base/codec.h"
#include "store/db.h"
#include "store/files.h"

/* Each gives a row, saying what is wrong, only if something is. */
static const char *const INSPECTIONS[] = {
    "SELECT 'a row of ' || \"table\" || ' has lost its row of ' || parent"
    " FROM pragma_foreign_key_check",

    "SELECT 'lectern:' || substr(sha256, 1, 10) || ' has lost its text or its original'"
    " FROM documents WHERE parse_id NOT IN (SELECT id FROM parses)"
    " OR id NOT IN (SELECT document_id FROM originals)",
};

static void inspect(Arena *arena, Store *store, const char *sql)
{
    Row row = db_query(store, sql, NULL);
    if (row_next(&row))
        db_fail(store, SQLITE_CORRUPT, row_text(arena, &row).ptr);
    row_close(&row);
}

/* The 1 stops SQLite at the first fault. It means that only in the statement: to the function
 * pragma_integrity_check, SQLite 3.46 and later take it for the name of a table. */
static void check_structure(Store *store)
{
    Row row = db_query(store, "PRAGMA integrity_check(1)", NULL);
    if (row_next(&row)) {
        Str verdict = row_text(store->arena, &row);
        if (str_starts(verdict, S("*** in database")))
            str_cut(&verdict, '\n');
        if (!str_equal(verdict, S("ok")))
            db_fail(store, SQLITE_CORRUPT, verdict.ptr);
    }
    row_close(&row);
}

/* The schema writes an inspection for each column. The store's arena keeps the text, whose address
 * names its statement. */
static void look_for_zeros(Store *store)
{
    Row row = db_query(
        store,
        "SELECT printf('SELECT %Q FROM \"%w\" WHERE instr(CAST(\"%w\" AS BLOB), zeroblob(256))',"
        "   'part of the table ' || t.name || ' is blank', t.name, c.name)"
        " FROM pragma_table_list t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND t.name <> 'originals' AND c.type IN ('TEXT', 'BLOB')",
        NULL);
    while (row_next(&row))
        inspect(store->arena, store, row_text(store->arena, &row).ptr);
}

static void compare_originals(Store *store)
{
    Row row = db_query(
        store,
        "SELECT sha256, inflated_size, bytes FROM documents JOIN originals ON document_id = id",
        NULL);
    while (row_next(&row)) {
        Arena *arena = arena_new();
        Str digest = row_text(arena, &row);
        if (!str_equal(digest, codec_sha256(arena, row_original(arena, &row))))
            db_fail(store, SQLITE_CORRUPT,
                    str_format(arena, "the original of lectern:%.10s has changed", digest.ptr).ptr);
        arena_free(arena);
    }
}

/* As the index's tokenizer cuts them. */
static uint64_t sum_of_terms(Str text)
{
    uint64_t sum = 0;
    for (size_t at = 0, start = 0; at <= text.len; at++) {
        if (at < text.len && (ascii_is_alnum(text.ptr[at]) || ascii_is_any(text.ptr[at], "+#.") ||
                              (unsigned char)text.ptr[at] > INT8_MAX))
            continue;
        sum += at > start ? str_hash(str_slice(text, start, at)) : 0;
        start = at + 1;
    }
    return sum;
}

static uint64_t sum_over_rows(Store *store, const char *sql)
{
    uint64_t sum = 0;
    Row row = db_query(store, sql, NULL);
    while (row_next(&row)) {
        Arena *arena = arena_new();
        uint64_t times = (uint64_t)row_int(&row);
        sum += times * sum_of_terms(str_lower(arena, row_text(arena, &row)));
        arena_free(arena);
    }
    return sum;
}

/* FTS5's own check counts as a write, and would keep all writers out for as long as it runs. This
 * one only reads: the index must have each term as often as the passages do. */
static void compare_search_index(Store *store)
{
    uint64_t indexed = sum_over_rows(store, "SELECT cnt, term FROM passage_terms");
    uint64_t stored =
        sum_over_rows(store, "SELECT 1, title_terms || ' ' || path_terms || ' ' || text_terms || ' "
                             "' || acronym_terms || ' ' || role FROM searchable");
    if (indexed != stored)
        db_fail(store, SQLITE_CORRUPT, "the search index does not match the text");
}

bool store_check(Store *store, Error *err)
{
    check_structure(store);
    for (size_t i = 0; i < COUNT_OF(INSPECTIONS); i++)
        inspect(store->arena, store, INSPECTIONS[i]);
    look_for_zeros(store);
    compare_originals(store);
    db_begin_read(store);
    compare_search_index(store);
    return db_commit(store, err);
}

bool store_check_writable(const Store *store, Error *err)
{
    return !store->why_read_only.len || FAIL(err, ERROR_STORE, "%s", store->why_read_only.ptr);
}
