/* Statements are kept in the store's arena, which finalizes them before the connection closes. */
#include "store/db.h"

#include <stdio.h>

/* What the user can do about each class of failure. */
static const struct {
    int code;
    const char *advice;
} ADVICE[] = {
    {SQLITE_BUSY, "Another process is holding it; try again."},
    {SQLITE_FULL, "Free some disk space and try again; nothing was lost."},
    {SQLITE_IOERR, "The disk may be full or failing."},
    {SQLITE_CORRUPT, "It is damaged, and was left as it is. Restore it, or move it away to start a "
                     "new one."},
    {SQLITE_NOTADB, "It is damaged or is no library, and was left as it is. Restore it, or move it "
                    "away to start a new one."},
    {SQLITE_READONLY, "Make it writable, or set LECTERN_HOME to another folder."},
    {SQLITE_CANTOPEN, "Check its permissions, or set LECTERN_HOME to another folder."},
};

static bool succeeded(Store *store, int result)
{
    bool ok = result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE;
    if (!ok && store->failure == SQLITE_OK) {
        store->failure = result;
        (void)snprintf(store->failure_message, sizeof store->failure_message, "%s",
                       sqlite3_errmsg(store->db));
    }
    return ok;
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static sqlite3_stmt *prepare(Store *store, const char *sql)
{
    void **known = arena_memo(store->arena, sql);
    sqlite3_stmt *statement = NULL;
    if (!*known &&
        succeeded(store, sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                            &statement, NULL))) {
        arena_defer(store->arena, finalize, statement);
        *known = statement;
    }
    return *known;
}

static int bind(sqlite3_stmt *statement, int index, const Value *value)
{
    const char *bytes = value->bytes.ptr ? value->bytes.ptr : "";
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text64(statement, index, bytes, value->bytes.len, SQLITE_STATIC,
                                   SQLITE_UTF8);
    default:
        return sqlite3_bind_blob64(statement, index, bytes, value->bytes.len, SQLITE_STATIC);
    }
}

Row db_query(Store *store, const char *sql, const Value *values)
{
    Row row = {store, store->failure == SQLITE_OK ? prepare(store, sql) : NULL, 0};
    for (int i = 0; row.statement && values && values[i].type; i++)
        succeeded(store, bind(row.statement, i + 1, &values[i]));
    return row;
}

void db_run(Store *store, const char *sql, const Value *values)
{
    (void)row_only_int(db_query(store, sql, values));
}

void db_script(Store *store, const char *sql)
{
    if (store->failure == SQLITE_OK)
        succeeded(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

int64_t db_last_id(const Store *store)
{
    return sqlite3_last_insert_rowid(store->db);
}

bool row_next(Row *row)
{
    row->column = 0;
    if (row->statement && row->store->failure == SQLITE_OK) {
        int result = sqlite3_step(row->statement);
        if (result == SQLITE_ROW)
            return true;
        succeeded(row->store, result);
    }
    row_close(row);
    return false;
}

void row_close(Row *row)
{
    if (row->statement)
        succeeded(row->store, sqlite3_reset(row->statement));
    row->statement = NULL;
}

int64_t row_int(Row *row)
{
    return sqlite3_column_int64(row->statement, row->column++);
}

float row_real(Row *row)
{
    return (float)sqlite3_column_double(row->statement, row->column++);
}

/* The view holds until the next row. */
static Str row_view(Row *row)
{
    const char *bytes = sqlite3_column_blob(row->statement, row->column);
    return (Str){bytes, (size_t)sqlite3_column_bytes(row->statement, row->column++)};
}

Str row_text(Arena *arena, Row *row)
{
    Str view = row_view(row);
    return view.len ? str_copy(arena, view) : S("");
}

int row_name(Row *row, const char *const *names, size_t count)
{
    int index = str_lookup(row_view(row), names, count);
    return MAX(index, 0);
}

int64_t row_only_int(Row row)
{
    int64_t value = row_next(&row) ? row_int(&row) : 0;
    row_close(&row);
    return value;
}

void db_wait_for_locks(Store *store, bool wait)
{
    sqlite3_busy_timeout(store->db, wait ? DB_LOCK_WAIT_MS : 0);
}

bool db_finish(Store *store, Error *err)
{
    int failure = store->failure;
    if (failure == SQLITE_OK)
        return true;
    store->failure = SQLITE_OK;
    const char *advice = "Run \"lectern doctor\" to check it.";
    for (size_t i = 0; i < COUNT_OF(ADVICE); i++)
        if (ADVICE[i].code == failure)
            advice = ADVICE[i].advice;
    return FAIL(err, ERROR_STORE, "Cannot use the library at %.*s: %s. %s", STR_ARG(store->path),
                store->failure_message, advice);
}

void db_begin_write(Store *store)
{
    db_run(store, "BEGIN IMMEDIATE", NULL);
}

void db_begin_read(Store *store)
{
    db_run(store, "BEGIN", NULL);
}

bool db_commit(Store *store, Error *err)
{
    db_run(store, "COMMIT", NULL);
    if (!sqlite3_get_autocommit(store->db))
        (void)sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return db_finish(store, err);
}
