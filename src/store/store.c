/* Connecting to the library. A connection leaves the file alone until it has accepted it: SQLite
 * would otherwise copy any write-ahead log into the file on closing, even into one that is refused.
 */
#include "store/store.h"

#include "base/buf.h"
#include "base/file.h"
#include "base/system.h"
#include "store/db.h"
#include "store/format.h"

#include <sys/stat.h>
#include <unistd.h>

/* The queries of SQLite's file: URIs. */
#define FOR_WRITING "mode=rwc"
#define FOR_READING_WITH_LOG "mode=ro&readonly_shm=1" /* indexes the log in memory if need be */
#define FOR_READING_ALONE "immutable=1"               /* needs no other file, and takes no lock */

/* Fixed by SQLite's file format. */
enum {
    LOG_HEADER_BYTES = 32,
    LOG_INDEX_REGION_BYTES = 32768
};

Str store_path(Arena *arena, Str home)
{
    return str_format(arena, "%.*s/library.db", STR_ARG(str_trim_end(home, "/")));
}

static Store *new_store(Str home)
{
    Arena *arena = arena_new();
    Store *store = NEW(arena, Store);
    store->arena = arena;
    store->path = store_path(arena, home);
    return store;
}

void store_close(Store *store)
{
    if (store)
        arena_free(store->arena);
}

static bool make_file(Store *store, Str home, Error *err)
{
    if (home.len == 0)
        return FAIL(err, ERROR_STORE, "There is no folder for the library. Set LECTERN_HOME.");
    if (!file_make_folders(store->arena, home, err))
        return FAIL(err, ERROR_STORE, "%s Set LECTERN_HOME to a folder for the library.",
                    err->message);

    /* SQLite would make the file readable by all; it gives its journals the file's mode. */
    system_make_private_file(store->path.ptr);
    struct stat status;
    if (stat(store->path.ptr, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL(err, ERROR_STORE,
                    "%s should be the library, but is %s, and was left as it is. Move it away, or "
                    "set LECTERN_HOME to another folder.",
                    store->path.ptr, S_ISDIR(status.st_mode) ? "a folder" : "no ordinary file");
    return true;
}

static const char *uri_of(Store *store, const char *query)
{
    Buf uri = buf_new(store->arena);
    buf_add(&uri, S("file:"));
    for (const char *byte = store->path.ptr; *byte; byte++)
        buf_format(&uri, "%%%02X", (unsigned char)*byte);
    buf_format(&uri, "?%s", query);
    return uri.ptr;
}

static void close_connection(void *db)
{
    sqlite3_close(db);
}

static bool connect_to(Store *store, const char *query, Error *err)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    db_note(store, sqlite3_open_v2(uri_of(store, query), &store->db, flags, NULL));
    arena_defer(store->arena, close_connection, store->db);
    if (!db_finish(store, err))
        return false;
    db_wait_for_locks(store, true);
    db_merge_log_on_close(store, false);
    return true;
}

/* The connections of a process share one index of the log. So while any is open for reading only, a
 * new one cannot write either, and must not pass for one that can. */
static void check_log_index(Store *store)
{
    sqlite3_file *file = db_file(store);
    const char *path = db_companion_path(store, "-shm");
    volatile void *region = NULL;
    if (access(path, W_OK) == 0 &&
        file->pMethods->xShmMap(file, 0, LOG_INDEX_REGION_BYTES, false, &region) != SQLITE_OK)
        db_fail(store, SQLITE_FULL, "there was no room for its log");
}

static bool open_for_writing(Store *store, Error *err)
{
    if (!connect_to(store, FOR_WRITING, err))
        return false;
    /* Reading now would make journals as read-only as the file, which outlast a chmod of it. */
    if (sqlite3_db_readonly(store->db, "main"))
        db_fail(store, SQLITE_READONLY, "it is read-only");
    db_script(store, "PRAGMA secure_delete = ON");
    if (!db_finish(store, err) || !format_accept(store, err))
        return false;
    check_log_index(store);
    db_merge_log_on_close(store, true);
    /* With less than FULL, a power cut could lose documents that were reported as stored. */
    db_script(store, "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;"
                     "PRAGMA journal_size_limit = 8388608");
    return db_finish(store, err);
}

static bool disk_refused(const Store *store)
{
    int code = store->reported_failure;
    return code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_READONLY ||
           code == SQLITE_CANTOPEN || code == SQLITE_PROTOCOL;
}

/* Even to read, SQLite makes a log and an index of it beside the file. Where it cannot, it can use
 * those that are there, unless the log is a bare header, which sends it round in circles. With
 * nothing in the log, the file is the whole library. NULL if there is no way. */
static const char *way_to_read(Store *writer)
{
    struct stat log;
    if (stat(db_companion_path(writer, "-wal"), &log) != 0)
        return FOR_READING_ALONE;
    if (log.st_size != LOG_HEADER_BYTES && access(db_companion_path(writer, "-shm"), F_OK) == 0)
        return FOR_READING_WITH_LOG;
    return log.st_size <= LOG_HEADER_BYTES ? FOR_READING_ALONE : NULL;
}

/* `err` comes with the reason why the library cannot be written, and keeps it unless the file
 * itself proves to be at fault. */
static Store *open_for_reading(Str home, const char *query, Error *err)
{
    Store *store = new_store(home);
    store->why_read_only = str_copy(store->arena, str_from(err->message));
    Error cause;
    if (connect_to(store, query, &cause) && format_accept(store, &cause))
        return store;
    if (!disk_refused(store))
        *err = cause;
    store_close(store);
    return NULL;
}

Store *store_open(Str home, Error *err)
{
    Store *store = new_store(home);
    if (make_file(store, home, err) && open_for_writing(store, err))
        return store;
    const char *query = disk_refused(store) ? way_to_read(store) : NULL;
    store_close(store);
    return query ? open_for_reading(home, query, err) : NULL;
}

bool store_is_reusable(Store *store)
{
    int has_moved = 0;
    (void)sqlite3_file_control(store->db, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    bool can_write = !store->why_read_only.len && !store->is_damaged &&
                     store->reported_failure != SQLITE_READONLY;
    return can_write && !has_moved && format_is_current(store);
}
