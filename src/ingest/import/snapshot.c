/* A program may hold its database locked for as long as it runs, and have its latest changes in a
 * log or a journal beside it. So all of those files are copied, and SQLite recovers the copy as it
 * would after a crash. The copies lose their names as soon as they are open. */
#include "ingest/import/snapshot.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/settings.h"
#include "ingest/source/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const SUFFIXES[] = {"", "-wal", "-journal"};

enum {
    CHUNK_BYTES = 1 << 20,
    READING_MS = 60 * SECOND_MS, /* a database can hold a view that never ends */
    STEPS_BETWEEN_LOOKS = 100000,
};

static bool copy_file(Arena *arena, Str from, Str to, Error *err)
{
    int source = path_open(arena, from, err);
    if (source < 0)
        return false;
    int copy = open(to.ptr, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    char *chunk = NEW_ARRAY(arena, char, CHUNK_BYTES);
    ssize_t length = -1;
    while (copy >= 0 && (length = read(source, chunk, CHUNK_BYTES)) > 0 &&
           file_write_all(copy, (Str){chunk, (size_t)length}))
        continue;
    int code = errno;
    close(source);
    if (copy >= 0)
        close(copy);
    return length == 0 ||
           FAIL(err, ERROR_SYSTEM, "Cannot copy %.*s to %s: %s. Set TMPDIR to a folder with room.",
                STR_ARG(from), to.ptr, error_describe_errno(arena, code));
}

static void close_database(void *db)
{
    sqlite3_close(db);
}

static int is_overdue(void *deadline)
{
    return clock_steady_ms() > *(const int64_t *)deadline;
}

static sqlite3 *open_copy(Arena *arena, Str original, Str copy, Error *err)
{
    sqlite3 *db = NULL;
    int result = sqlite3_open_v2(copy.ptr, &db, SQLITE_OPEN_READWRITE, NULL);
    arena_defer(arena, close_database, db);
    if (result == SQLITE_OK)
        result = sqlite3_exec(db,
                              "PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF;"
                              "SELECT count(*) FROM sqlite_schema",
                              NULL, NULL, NULL);
    if (result != SQLITE_OK) {
        error_set(err, ERROR_BAD_INPUT, "Cannot read %.*s: %s.", STR_ARG(original),
                  sqlite3_errstr(result));
        return NULL;
    }
    int64_t *deadline = NEW(arena, int64_t);
    *deadline = clock_steady_ms() + READING_MS;
    sqlite3_progress_handler(db, STEPS_BETWEEN_LOOKS, is_overdue, deadline);
    return db;
}

sqlite3 *snapshot_open(Arena *arena, Str path, Error *err)
{
    Str temporary = settings_variable("TMPDIR");
    Str folder =
        str_format(arena, "%.*s/lectern-XXXXXX", STR_ARG(temporary.len ? temporary : S("/tmp")));
    if (!mkdtemp((char *)folder.ptr)) {
        error_set(err, ERROR_SYSTEM, "Cannot make %s: %s. Set TMPDIR to another folder.",
                  folder.ptr, error_describe_errno(arena, errno));
        return NULL;
    }
    Str copies[COUNT_OF(SUFFIXES)];
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        copies[i] = str_format(arena, "%s/copy%s", folder.ptr, SUFFIXES[i]);
        ok = ok && (copy_file(arena, str_format(arena, "%.*s%s", STR_ARG(path), SUFFIXES[i]),
                              copies[i], err) ||
                    (i > 0 && err->kind == ERROR_NOT_FOUND));
    }
    sqlite3 *db = ok ? open_copy(arena, path, copies[0], err) : NULL;
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        (void)unlink(copies[i].ptr);
    (void)rmdir(folder.ptr);
    return db;
}
