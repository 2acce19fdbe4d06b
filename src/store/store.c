/* Opening the library. `user_version` counts the migrations that have been applied, and
 * `application_id` tells a library from any other SQLite file. */
#include "store/store.h"

#include "base/clock.h"
#include "base/file.h"
#include "store/db.h"

#include <sys/stat.h>

/* The files of schemas/migrations, in order. */
extern const Str MIGRATIONS[];
extern const size_t MIGRATIONS_COUNT;

enum {
    APPLICATION_ID = 0x4C43544E, /* "LCTN" */
    BUSY_PAUSE_MS = 10,
};

Str store_path(Arena *arena, Str home)
{
    return str_format(arena, "%.*s/library.db", STR_ARG(str_trim_end(home, "/")));
}

static void close_connection(void *db)
{
    sqlite3_close(db);
}

static bool connect_to(Store *store, Str home, Error *err)
{
    if (home.len == 0)
        return FAIL(err, ERROR_STORE, "There is no folder for the library. Set LECTERN_HOME.");
    if (!file_make_folders(store->arena, home, err))
        return FAIL(err, ERROR_STORE, "%s Set LECTERN_HOME to a folder for the library.",
                    err->message);
    store->path = store_path(store->arena, home);

    /* SQLite would make the file readable by all; it gives its journals the file's mode. Opening
     * and closing the file instead would drop the locks of this process's other connections. */
    (void)mknod(store->path.ptr, S_IFREG | S_IRUSR | S_IWUSR, 0);

    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    int result = sqlite3_open_v2(store->path.ptr, &store->db, flags, NULL);
    arena_defer(store->arena, close_connection, store->db);
    if (result != SQLITE_OK)
        return FAIL(err, ERROR_STORE,
                    "Cannot open the library at %s: %s. Check its permissions, or set "
                    "LECTERN_HOME to another folder.",
                    store->path.ptr, sqlite3_errstr(result));
    db_wait_for_locks(store, true);
    return true;
}

static size_t stored_version(Store *store)
{
    return (size_t)row_only_int(db_query(store, "PRAGMA user_version", NULL));
}

static bool check_format(Store *store, size_t *version, Error *err)
{
    db_begin_read(store);
    *version = stored_version(store);
    bool is_ours = row_only_int(db_query(store, "PRAGMA application_id", NULL)) == APPLICATION_ID;
    bool is_foreign =
        !is_ours && row_only_int(db_query(store, "SELECT count(*) FROM sqlite_schema", NULL)) > 0;
    if (!db_commit(store, err))
        return false;
    if (is_foreign)
        return FAIL(err, ERROR_STORE,
                    "%s is a database of some other program, and was left as it is. Set "
                    "LECTERN_HOME to another folder.",
                    store->path.ptr);
    if (*version > MIGRATIONS_COUNT)
        return FAIL(err, ERROR_STORE,
                    "The library at %s is from a newer version of lectern (format %zu; this one "
                    "reads up to %zu), and was left as it is. Upgrade lectern.",
                    store->path.ptr, *version, MIGRATIONS_COUNT);
    return true;
}

/* When two processes switch a new file to WAL at once, SQLite does not wait for the lock. */
static void switch_to_wal(Store *store)
{
    int64_t deadline = clock_steady_ms() + DB_LOCK_WAIT_MS;
    while (sqlite3_exec(store->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL) == SQLITE_BUSY &&
           clock_steady_ms() < deadline)
        clock_sleep_ms(BUSY_PAUSE_MS);
}

static bool migrate(Store *store, Error *err)
{
    switch_to_wal(store);
    db_begin_write(store);
    /* Asked again, since another process may have migrated while this one waited. */
    for (size_t version = stored_version(store); version < MIGRATIONS_COUNT; version++) {
        db_script(store, MIGRATIONS[version].ptr);
        db_script(store,
                  str_format(store->arena, "PRAGMA user_version = %zu; PRAGMA application_id = %d",
                             version + 1, APPLICATION_ID)
                      .ptr);
    }
    return db_commit(store, err);
}

static bool prepare_connection(Store *store, Error *err)
{
    size_t version = 0;
    if (!check_format(store, &version, err) || (version < MIGRATIONS_COUNT && !migrate(store, err)))
        return false;
    /* In WAL mode, NORMAL may lose the last commits in a power cut, but never harms the file. */
    db_script(store, "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL;"
                     "PRAGMA journal_size_limit = 8388608");
    return db_finish(store, err);
}

Store *store_open(Str home, Error *err)
{
    Arena *arena = arena_new();
    Store *store = NEW(arena, Store);
    store->arena = arena;
    if (connect_to(store, home, err) && prepare_connection(store, err))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store)
{
    if (store)
        arena_free(store->arena);
}

bool store_check(Store *store, Error *err)
{
    Row row = db_query(store, "PRAGMA quick_check(1)", NULL);
    Str verdict = row_next(&row) ? row_text(store->arena, &row) : S("");
    row_close(&row);
    if (!db_finish(store, err))
        return false;
    return str_equal(verdict, S("ok")) ||
           FAIL(err, ERROR_STORE,
                "The library at %s is damaged (%.*s). Restore it, or move it away to start a new "
                "one.",
                store->path.ptr, STR_ARG(verdict));
}
