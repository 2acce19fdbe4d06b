/* SQLite overwrites a row as it deletes it, since every connection asks for secure_delete. That
 * leaves three kinds of trace: terms in the search index, which only notes a deletion until its
 * segments are merged; earlier states of pages in the log; and the stale copies of store/gaps.h.
 * The library notes that an erasure is due, so one that is interrupted is finished later. */
#include "store/removal.h"

#include "base/clock.h"
#include "store/db.h"
#include "store/gaps.h"

#include <sys/stat.h>

#define WITH_EARLIER_COPIES "FROM documents WHERE ?1 IN (id, replaced_by)"

/* The answers of services are only a cache, and may hold the title and the abstract. */
bool store_remove(Store *store, int64_t document_id, Error *err)
{
    db_begin_write(store);
    RUN(store, "DELETE FROM grobid_answers WHERE sha256 IN (SELECT sha256 " WITH_EARLIER_COPIES ")",
        INT(document_id));
    RUN(store, "DELETE " WITH_EARLIER_COPIES, INT(document_id));
    db_script(
        store,
        "DELETE FROM service_answers; UPDATE last_cleanup SET erasures_due = erasures_due + 1");
    return db_commit(store, err);
}

/* Begins a write transaction in which all is in the file itself. Another writer may come between
 * the emptying of the log and the beginning. */
static void begin_with_empty_log(Store *store)
{
    int64_t deadline = clock_steady_ms() + DB_LOCK_WAIT_MS;
    while (store->failure == SQLITE_OK) {
        db_run(store, "PRAGMA wal_checkpoint(TRUNCATE)", NULL);
        db_begin_write(store);
        struct stat log;
        if (stat(db_companion_path(store, "-wal"), &log) != 0 || log.st_size == 0)
            return;
        db_run(store, "ROLLBACK", NULL);
        if (clock_steady_ms() > deadline)
            db_fail(store, SQLITE_BUSY, "it is in use");
    }
}

bool store_erase(Store *store, Error *err)
{
    int64_t due = row_only_int(db_query(store, "SELECT erasures_due FROM last_cleanup", NULL));
    if (due == 0)
        return db_finish(store, err);
    db_script(store, "INSERT INTO passage_index (passage_index) VALUES ('optimize');"
                     "INSERT INTO entry_index (entry_index) VALUES ('optimize')");
    begin_with_empty_log(store);
    gaps_wipe(store);
    RUN(store, "UPDATE last_cleanup SET erasures_due = max(erasures_due - ?, 0)", INT(due));
    return db_commit(store, err) ||
           FAIL(
               err, err->kind,
               "%s What was removed is out of the library, but traces of it stay in the file until "
               "the next removal or clean-up.",
               err->message);
}
