/* Each round removes a bounded number of documents, so that it never holds the write lock for long.
 * The clean-up counts as done only once a round finds fewer than that. */
#include "store/cleanup.h"

#include "base/clock.h"
#include "store/db.h"
#include "store/removal.h"

#define KEEP_MS (14 * DAY_MS)
#define INTERVAL_MS (DAY_MS / 24)

enum {
    DOCUMENTS_A_ROUND = 100
};

/* A PDF is known by the engine of its parse, and the key of a local source is its absolute path. A
 * copy that was replaced has passed its labels on, and its being kept. */
static int remove_unused_documents(Store *store, int64_t cutoff)
{
    RUN(store,
        "DELETE FROM documents WHERE id IN (SELECT d.id FROM documents d"
        " JOIN parses p ON p.id = d.parse_id WHERE used_at < ? AND p.engine = 'auto'"
        " AND (superseded OR (d.url <> '' AND p.kind NOT IN ('paper', 'pdf') AND NOT is_kept"
        "   AND NOT EXISTS (SELECT 1 FROM labels WHERE document_id = d.id)"
        "   AND NOT EXISTS (SELECT 1 FROM sources WHERE document_id = d.id AND key GLOB '/*')))"
        " LIMIT ?)",
        INT(cutoff), INT(DOCUMENTS_A_ROUND));
    return sqlite3_changes(store->db);
}

static void remove_orphaned_answers(Store *store, int64_t cutoff)
{
    RUN(store,
        "DELETE FROM grobid_answers WHERE sha256 IN"
        " (SELECT sha256 FROM grobid_answers EXCEPT SELECT sha256 FROM documents)"
        " AND stored_at < ?",
        INT(cutoff));
}

void store_clean_up(Store *store, int64_t now)
{
    Error ignored;
    int64_t since = now - row_only_int(db_query(store, "SELECT ran_at FROM last_cleanup", NULL));
    if (!db_finish(store, &ignored) || (since >= 0 && since < INTERVAL_MS))
        return;
    db_begin_write(store);
    if (remove_unused_documents(store, now - KEEP_MS) < DOCUMENTS_A_ROUND) {
        remove_orphaned_answers(store, now - KEEP_MS);
        RUN(store, "UPDATE last_cleanup SET ran_at = ?", INT(now));
    }
    (void)db_commit(store, &ignored);
    (void)store_erase(store, &ignored); /* if a removal was interrupted */
}
