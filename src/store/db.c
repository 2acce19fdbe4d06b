/* Statements are kept in the store's arena, which finalizes them before the connection closes. */
#include "store/db.h"

#include <errno.h>
#include <stdio.h>

/* Reals are places on a page and weights of words; only a damaged row has a larger one. */
#define LARGEST_REAL 1e7

#define IF_DAMAGED "Restore it, or move it away to start a new one."

/* What the user can do about each class of failure. */
static const struct {
    int code;
    const char *advice;
} ADVICE[] = {
    {SQLITE_BUSY, "Another process is holding it; try again."},
    {SQLITE_FULL, "Free some disk space and try again; nothing was lost."},
    {SQLITE_IOERR, "The disk may be full or failing."},
    {SQLITE_CORRUPT, "It is damaged, and was left as it is. " IF_DAMAGED},
    {SQLITE_NOTADB, "It is damaged or is no library, and was left as it is. " IF_DAMAGED},
    {SQLITE_READONLY, "Make it and its folder writable, or set LECTERN_HOME to another folder."},
    {SQLITE_CANTOPEN, "Check its permissions, or set LECTERN_HOME to another folder."},
};

void db_fail(Store *store, int code, const char *message)
{
    if (store->failure != SQLITE_OK)
        return;
    store->failure = code;
    (void)snprintf(store->failure_message, sizeof store->failure_message, "%s", message);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        store->is_damaged = true;
        db_merge_log_on_close(store, false);
    }
}

/* To SQLite a quota or a limit on file size is an I/O error like any other. It does not always keep
 * the system's reason, so errno is asked, which each statement starts by clearing. */
void db_note(Store *store, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return;
    int cause = errno;
    bool is_of_system = result == SQLITE_IOERR || result == SQLITE_CANTOPEN;
    if (is_of_system && (cause == ENOSPC || cause == EDQUOT))
        db_fail(store, SQLITE_FULL, "the disk is full");
    else if (is_of_system && cause == EFBIG)
        db_fail(store, SQLITE_FULL, "it has reached the limit on the size of a file");
    else if (result == SQLITE_FULL)
        db_fail(store, result, "the disk is full");
    else
        db_fail(store, result, sqlite3_errmsg(store->db));
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static sqlite3_stmt *prepare(Store *store, const char *sql)
{
    void **known = arena_memo(store->arena, sql);
    sqlite3_stmt *statement = NULL;
    if (!*known)
        db_note(store, sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                                          NULL));
    if (statement) {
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
    errno = 0;
    Row row = {store, store->failure == SQLITE_OK ? prepare(store, sql) : NULL, 0};
    if (store->is_damaged && !sqlite3_stmt_readonly(row.statement)) {
        db_fail(store, SQLITE_CORRUPT, sqlite3_errstr(SQLITE_CORRUPT));
        row.statement = NULL;
    }
    for (int i = 0; row.statement && values && values[i].type; i++)
        db_note(store, bind(row.statement, i + 1, &values[i]));
    return row;
}

void db_run(Store *store, const char *sql, const Value *values)
{
    (void)row_only_int(db_query(store, sql, values));
}

void db_script(Store *store, const char *sql)
{
    errno = 0;
    if (store->failure == SQLITE_OK)
        db_note(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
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
        db_note(row->store, result);
    }
    row_close(row);
    return false;
}

void row_close(Row *row)
{
    if (row->statement)
        db_note(row->store, sqlite3_reset(row->statement));
    row->statement = NULL;
}

int64_t row_int(Row *row)
{
    return sqlite3_column_int64(row->statement, row->column++);
}

int row_count(Row *row, int most)
{
    int64_t value = row_int(row);
    return value > 0 ? (int)MIN(value, most) : 0;
}

float row_real(Row *row)
{
    double value = sqlite3_column_double(row->statement, row->column++);
    return value > -LARGEST_REAL && value < LARGEST_REAL ? (float)value : 0;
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

void db_merge_log_on_close(Store *store, bool merge)
{
    (void)sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !merge, NULL);
}

sqlite3_file *db_file(Store *store)
{
    sqlite3_file *file = NULL;
    (void)sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    return file;
}

/* SQLite's name for the file has its symbolic links resolved. */
const char *db_companion_path(Store *store, const char *suffix)
{
    const char *file = store->db ? sqlite3_db_filename(store->db, "main") : NULL;
    return str_format(store->arena, "%s%s", file ? file : store->path.ptr, suffix).ptr;
}

bool db_finish(Store *store, Error *err)
{
    int failure = store->failure;
    if (failure == SQLITE_OK)
        return true;
    store->failure = SQLITE_OK;
    store->reported_failure = failure;
    if (failure == SQLITE_READONLY && store->why_read_only.len)
        return FAIL(err, ERROR_STORE, "%s", store->why_read_only.ptr);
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
    if (sqlite3_get_autocommit(store->db))
        db_run(store, "BEGIN", NULL);
    else
        store->inner_reads++;
}

bool db_commit(Store *store, Error *err)
{
    if (store->inner_reads) {
        store->inner_reads--;
        return db_finish(store, err);
    }
    db_run(store, "COMMIT", NULL);
    if (!sqlite3_get_autocommit(store->db))
        (void)sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return db_finish(store, err);
}
