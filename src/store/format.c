/* `application_id` tells a library from any other SQLite file, and `user_version` counts the
 * migrations that have been applied to it. */
#include "store/format.h"

#include "base/clock.h"
#include "store/db.h"
#include "store/removal.h"
#include "text/url_secrets.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/* The files of schemas/migrations, in order. */
extern const Str MIGRATIONS[];
extern const size_t MIGRATIONS_COUNT;

enum {
    APPLICATION_ID = 0x4C43544E, /* "LCTN" */
    BUSY_PAUSE_MS = 10,
};

static int64_t ask(Store *store, const char *sql)
{
    return row_only_int(db_query(store, sql, NULL));
}

static int64_t stored_version(Store *store)
{
    return ask(store, "PRAGMA user_version");
}

static int64_t stated_size(Store *store)
{
    return ask(store, "PRAGMA page_count") * ask(store, "PRAGMA page_size");
}

bool format_is_current(Store *store)
{
    Error ignored;
    int64_t version = stored_version(store);
    return db_finish(store, &ignored) && version == (int64_t)MIGRATIONS_COUNT;
}

/* Each connection to a file in WAL mode holds a shared lock on it from its first read. */
static bool is_only_connection(Store *store)
{
    sqlite3_file *file = db_file(store);
    bool is_alone = file->pMethods->xLock(file, SQLITE_LOCK_SHARED) == SQLITE_OK &&
                    file->pMethods->xLock(file, SQLITE_LOCK_EXCLUSIVE) == SQLITE_OK;
    (void)file->pMethods->xUnlock(file, SQLITE_LOCK_NONE);
    return is_alone;
}

/* A process that is killed leaves its log, and SQLite applies that to whatever file then has the
 * library's name, such as a restored backup. A library never shrinks, so a log that makes it
 * smaller is from its past, and one that makes it larger than both together is from its future. A
 * file that changed after its log is worth reading through. */
static bool check_abandoned_log(Store *store, Error *err)
{
    const char *log_path = db_companion_path(store, "-wal");
    struct stat log;
    struct stat file;
    if (stat(log_path, &log) != 0 || log.st_size == 0 || !is_only_connection(store) ||
        stat(store->path.ptr, &file) != 0 || file.st_size == 0)
        return true;
    bool fits = file.st_size <= stated_size(store) &&
                stated_size(store) <= file.st_size + log.st_size &&
                (file.st_ctime < log.st_mtime ||
                 ask(store, "SELECT quick_check = 'ok' FROM pragma_quick_check"));
    if (!db_finish(store, err) && store->reported_failure != SQLITE_CORRUPT)
        return false;
    return fits || FAIL(err, ERROR_STORE,
                        "The library at %s is damaged, or %s belongs to another copy of it. Both "
                        "were left as they are. If you restored or replaced the library, move the "
                        "second file away; if not, restore the library.",
                        store->path.ptr, log_path);
}

/* SQLite notices a missing page, but fills up a partial one with zeros. With a log, the page may
 * just be on its way from there. */
static bool is_cut_short(Store *store)
{
    struct stat file;
    struct stat log;
    return stat(store->path.ptr, &file) == 0 && file.st_size < stated_size(store) &&
           (stat(db_companion_path(store, "-wal"), &log) != 0 || log.st_size == 0);
}

/* Inside a transaction. A failure of SQLite is left for the end of that to report. */
static bool check_identity(Store *store, Error *err)
{
    int64_t version = stored_version(store);
    int64_t id = ask(store, "PRAGMA application_id");
    bool is_blank = id == 0 && version == 0 && !ask(store, "SELECT count(*) FROM sqlite_schema");
    if (is_blank)
        return true;
    if (id != APPLICATION_ID)
        return FAIL(err, ERROR_STORE,
                    "%s is a database of some other program, and was left as it is. Set "
                    "LECTERN_HOME to another folder.",
                    store->path.ptr);
    if (version > (int64_t)MIGRATIONS_COUNT)
        return FAIL(err, ERROR_STORE,
                    "The library at %s is from a newer version of lectern (format %" PRId64
                    "; this one reads up to %zu), and was left as it is. Upgrade lectern.",
                    store->path.ptr, version, MIGRATIONS_COUNT);
    if (version < 1)
        db_fail(store, SQLITE_CORRUPT, "it has no format number");
    else if (is_cut_short(store))
        db_fail(store, SQLITE_CORRUPT, "its end is missing");
    return true;
}

/* A server that still has a removed library open keeps the index of its log alive, and SQLite would
 * take that for the new library's. While this transaction sees an empty file, no one has begun one.
 */
static void drop_stale_log_index(Store *store)
{
    if (stated_size(store) == 0 && store->failure == SQLITE_OK)
        (void)unlink(db_companion_path(store, "-shm"));
}

/* When two processes switch a new file to WAL at once, SQLite does not wait for the lock. */
static void switch_to_wal(Store *store)
{
    int64_t deadline = clock_steady_ms() + DB_LOCK_WAIT_MS;
    int result = SQLITE_OK;
    while ((result = sqlite3_exec(store->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL)) ==
               SQLITE_BUSY &&
           clock_steady_ms() < deadline)
        clock_sleep_ms(BUSY_PAUSE_MS);
    db_note(store, result);
}

typedef struct {
    const char *name;
    Str (*apply)(Arena *arena, Str text);
} TextFunction;

/* What migrations may call in SQL. */
static const TextFunction TEXT_FUNCTIONS[] = {{"url_mask", url_mask},
                                              {"url_cache_key", url_cache_key}};

static void call_text_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const TextFunction *function = sqlite3_user_data(call);
    Arena *arena = arena_new();
    Str result = function->apply(arena, str_from((const char *)sqlite3_value_text(arguments[0])));
    sqlite3_result_text(call, str_c(arena, result), -1, SQLITE_TRANSIENT);
    arena_free(arena);
}

static void apply_migrations(Store *store)
{
    for (size_t i = 0; i < COUNT_OF(TEXT_FUNCTIONS); i++)
        db_note(store, sqlite3_create_function(store->db, TEXT_FUNCTIONS[i].name, 1, SQLITE_UTF8,
                                               (void *)&TEXT_FUNCTIONS[i], call_text_function, NULL,
                                               NULL));
    for (size_t i = (size_t)stored_version(store); i < MIGRATIONS_COUNT; i++) {
        db_script(store, MIGRATIONS[i].ptr);
        Str stamp =
            str_format(store->arena, "PRAGMA user_version = %zu; PRAGMA application_id = %d", i + 1,
                       APPLICATION_ID);
        db_script(store, stamp.ptr);
    }
}

/* The file is judged again, since another process may have migrated it while this one waited. */
static bool migrate(Store *store, Error *err)
{
    switch_to_wal(store);
    db_begin_write(store);
    bool is_usable = check_identity(store, err);
    if (is_usable)
        apply_migrations(store);
    if (!db_commit(store, err) || !is_usable)
        return false;
    Error ignored;
    (void)store_erase(store, &ignored); /* what the migrations scrubbed; else the clean-up does */
    return true;
}

bool format_accept(Store *store, Error *err)
{
    if (!check_abandoned_log(store, err))
        return false;
    db_begin_read(store);
    bool is_usable = check_identity(store, err);
    int64_t version = stored_version(store);
    if (is_usable && version == 0)
        drop_stale_log_index(store);
    return db_commit(store, err) && is_usable &&
           (version == (int64_t)MIGRATIONS_COUNT || migrate(store, err));
}
