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

/* FTS5 takes this order as a write, though it changes nothing. */
static void compare_search_index(Store *store)
{
    if (!store->why_read_only.len)
        db_run(store,
               "INSERT INTO passage_index (passage_index, rank) VALUES ('integrity-check', 1)",
               NULL);
}

bool store_check(Store *store, Error *err)
{
    check_structure(store);
    for (size_t i = 0; i < COUNT_OF(INSPECTIONS); i++)
        inspect(store->arena, store, INSPECTIONS[i]);
    look_for_zeros(store);
    compare_originals(store);
    compare_search_index(store);
    return db_finish(store, err);
}

bool store_check_writable(const Store *store, Error *err)
{
    return !store->why_read_only.len || FAIL(err, ERROR_STORE, "%s", store->why_read_only.ptr);
}
