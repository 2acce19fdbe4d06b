/* Bringing a library up to date. This program has migrations of its own, which the linker takes in
 * place of the real ones, and it makes the disk fail by way of SQLite's table of system calls. */
#include "support.h"

#include "store/store.h"

#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define FIRST "CREATE TABLE notes (text TEXT);"
#define SECOND "ALTER TABLE notes ADD size INTEGER; UPDATE notes SET size = length(text);"
#define THIRD "CREATE UNIQUE INDEX notes_by_text ON notes (text);"

extern const Str MIGRATIONS[];
extern const size_t MIGRATIONS_COUNT;
const Str MIGRATIONS[] = {
    {FIRST, sizeof FIRST - 1}, {SECOND, sizeof SECOND - 1}, {THIRD, sizeof THIRD - 1}};
const size_t MIGRATIONS_COUNT = COUNT_OF(MIGRATIONS);

#define OLD_LIBRARY                                                                            \
    "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA application_id = 0x4C43544E;" \
    "PRAGMA user_version = 1;" FIRST                                                           \
    "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 40) INSERT INTO notes SELECT "     \
    "printf('%0300d', i) FROM n;"

/* The format, the columns, the indexes, the bytes of text and SQLite's verdict. */
#define STATE                                                                                    \
    "SELECT printf('%d %d %d %d %s', (SELECT * FROM pragma_user_version),"                       \
    " (SELECT count(*) FROM pragma_table_info('notes')),"                                        \
    " (SELECT count(*) FROM pragma_index_list('notes')), (SELECT sum(length(text)) FROM notes)," \
    " (SELECT * FROM pragma_integrity_check))"
#define OLD_STATE "1 1 0 12000 ok"
#define NEW_STATE "3 2 1 12000 ok"

enum {
    MOST_WRITES = 500
};

static int writes_left;
static bool kills;

static ssize_t failing_write(int descriptor, const void *bytes, size_t count, off_t offset)
{
    if (writes_left-- > 0)
        return pwrite(descriptor, bytes, count, offset);
    if (kills)
        (void)raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

/* NULL puts back the system's. Which name SQLite calls depends on how it was built. */
static void replace_write(sqlite3_syscall_ptr write)
{
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    (void)vfs->xSetSystemCall(vfs, "pwrite", write);
    (void)vfs->xSetSystemCall(vfs, "pwrite64", write);
}

static int keep_answer(void *answer, int count, char **values, char **names)
{
    (void)count;
    (void)names;
    (void)sqlite3_snprintf(ERROR_MESSAGE_SIZE, answer, "%s", values[0]);
    return 0;
}

static Str run_sql(Arena *arena, Str home, const char *sql)
{
    sqlite3 *db = NULL;
    char *answer = NEW_ARRAY(arena, char, ERROR_MESSAGE_SIZE);
    assert_int_equal(sqlite3_open(store_path(arena, home).ptr, &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, sql, keep_answer, answer, NULL), SQLITE_OK);
    sqlite3_close(db);
    return str_from(answer);
}

static Str make_old_library(Arena *arena)
{
    char home[] = "/tmp/lectern-migration-XXXXXX";
    assert_non_null(mkdtemp(home));
    (void)run_sql(arena, str_from(home), OLD_LIBRARY);
    return str_copy(arena, str_from(home));
}

static void remove_library(Arena *arena, Str home)
{
    assert_int_equal(unlink(store_path(arena, home).ptr), 0);
    assert_int_equal(rmdir(home.ptr), 0);
}

static bool opens(Str home, Error *err)
{
    Store *store = store_open(home, err);
    store_close(store);
    return store != NULL;
}

static void a_migration_that_fails_undoes_those_before_it(void **state)
{
    Arena *arena = *state;
    Str home = make_old_library(arena);
    (void)run_sql(arena, home, "INSERT INTO notes VALUES (''), ('')");
    Error err;
    assert_false(opens(home, &err));
    assert_contains(str_from(err.message), "UNIQUE");
    assert_str(run_sql(arena, home, STATE), OLD_STATE);

    (void)run_sql(arena, home, "DELETE FROM notes WHERE text = ''");
    assert_true(opens(home, &err));
    assert_str(run_sql(arena, home, "SELECT sum(size) FROM notes"), "12000");
    assert_str(run_sql(arena, home, STATE), NEW_STATE);
    remove_library(arena, home);
}

/* These two return whether the library opened. */
static bool open_on_full_disk(Str home)
{
    Error err;
    replace_write((sqlite3_syscall_ptr)failing_write);
    bool opened = opens(home, &err);
    replace_write(NULL);
    if (!opened)
        assert_contains(str_from(err.message), "the disk is full");
    return opened;
}

static bool open_and_be_killed(Str home)
{
    pid_t child = fork();
    if (child == 0) {
        Error err;
        kills = true;
        replace_write((sqlite3_syscall_ptr)failing_write);
        _exit(opens(home, &err) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    return status == 0;
}

static void interrupt_at_each_write(Arena *arena, bool (*open_library)(Str home))
{
    int left_old = 0;
    bool opened = false;
    for (int writes = 0; !opened; writes++) {
        assert_true(writes < MOST_WRITES);
        Str home = make_old_library(arena);
        writes_left = writes;
        opened = open_library(home);
        Str found = run_sql(arena, home, STATE);
        if (!opened && str_equal(found, S(OLD_STATE)))
            left_old++;
        else
            assert_str(found, NEW_STATE);
        Error err;
        assert_true(opens(home, &err));
        assert_str(run_sql(arena, home, STATE), NEW_STATE);
        remove_library(arena, home);
    }
    assert_true(left_old > 10);
}

static void a_full_disk_leaves_one_format_or_the_other(void **state)
{
    interrupt_at_each_write(*state, open_on_full_disk);
}

static void a_kill_leaves_one_format_or_the_other(void **state)
{
    interrupt_at_each_write(*state, open_and_be_killed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_migration_that_fails_undoes_those_before_it),
        TEST(a_full_disk_leaves_one_format_or_the_other),
        TEST(a_kill_leaves_one_format_or_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
