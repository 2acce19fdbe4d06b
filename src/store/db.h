/* Running SQL, for the files of store/ alone.
 *
 *     Row row = QUERY(store, "SELECT id, url FROM documents WHERE sha256 = ?", TEXT(sha256));
 *     while (row_next(&row)) {
 *         int64_t id = row_int(&row);
 *         Str url = row_text(arena, &row);
 *     }
 *     return db_finish(store, err);
 *
 * The first failure sticks to the store: later statements do nothing, and db_finish or db_commit
 * reports it. SQL must be a literal, as its statement is prepared once and remembered by address.
 * Values reach it only as parameters. */
#ifndef LECTERN_STORE_DB_H
#define LECTERN_STORE_DB_H

#include "store/store.h"

#include <sqlite3.h>

enum {
    DB_LOCK_WAIT_MS = 30000
};

struct Store {
    Arena *arena;
    sqlite3 *db;
    Str path;
    int failure; /* the first SQLite result code that was an error, or SQLITE_OK */
    char failure_message[256];
    int inner_reads;      /* that were begun inside a transaction, and are part of it */
    int reported_failure; /* the last that db_finish reported */
    bool is_damaged;      /* as this connection has found; it then writes nothing more */
    Str why_read_only;    /* the error that each write gives; empty if it was opened for writing */
};

typedef struct {
    int type; /* SQLITE_INTEGER and so on */
    int64_t integer;
    double real;
    Str bytes;
} Value;

#define INT(number) ((Value){.type = SQLITE_INTEGER, .integer = (int64_t)(number)})
#define REAL(number) ((Value){.type = SQLITE_FLOAT, .real = (double)(number)})
#define TEXT(text) ((Value){.type = SQLITE_TEXT, .bytes = (text)})
#define NAME(c_string) TEXT(str_from(c_string))
#define BLOB(data) ((Value){.type = SQLITE_BLOB, .bytes = (data)})

/* A running query. Each row_int, row_real, row_text or row_name reads the next column. */
typedef struct Row {
    Store *store;
    sqlite3_stmt *statement;
    int column;
} Row;

#define QUERY(store, sql, ...) db_query((store), (sql), (const Value[]){__VA_ARGS__, {0}})

/* Runs a statement that gives no rows. */
#define RUN(store, sql, ...) db_run((store), (sql), (const Value[]){__VA_ARGS__, {0}})

/* `values` ends with a zeroed one, or is NULL. */
Row db_query(Store *store, const char *sql, const Value *values);
void db_run(Store *store, const char *sql, const Value *values);

/* Runs any number of statements that have no parameters. */
void db_script(Store *store, const char *sql);

/* The id of the row that was last inserted. */
int64_t db_last_id(const Store *store);

bool row_next(Row *row);
int64_t row_int(Row *row);
float row_real(Row *row);
Str row_text(Arena *arena, Row *row);

/* The next column, from 0 to `most`. Only a damaged row has to be brought within those bounds. */
int row_count(Row *row, int most);

/* The index in `names` of the next column's text; 0 if it is not there. */
int row_name(Row *row, const char *const *names, size_t count);

/* Ends a query before its last row. */
void row_close(Row *row);

/* The first column of the first row, or 0 if there is none; it ends the query. */
int64_t row_only_int(Row row);

/* Whether a statement waits, for up to DB_LOCK_WAIT_MS, when another connection is writing. */
void db_wait_for_locks(Store *store, bool wait);

/* Whether closing the last connection copies the write-ahead log into the file. */
void db_merge_log_on_close(Store *store, bool merge);

/* The open file, for what SQL cannot ask. */
sqlite3_file *db_file(Store *store);

/* The path of a file that SQLite keeps beside the library, by its suffix. */
const char *db_companion_path(Store *store, const char *suffix);

/* Makes a failure stick: a result of SQLite's if it is an error, or one that the caller found. */
void db_note(Store *store, int result);
void db_fail(Store *store, int code, const char *message);

/* Reports and clears the failure, if there was one. */
bool db_finish(Store *store, Error *err);

/* A transaction that writes, or that reads one state of the library. One that reads may lie inside
 * another. db_commit ends either, and rolls back if anything in it failed. */
void db_begin_write(Store *store);
void db_begin_read(Store *store);
bool db_commit(Store *store, Error *err);

#endif
