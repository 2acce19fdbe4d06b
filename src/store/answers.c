/* Bodies are kept as they came, so a better reading of them needs no new request. */
#include "store/answers.h"

#include "store/db.h"

bool store_find_answer(Arena *arena, Store *store, Str url, int64_t now, Str *body)
{
    Error ignored;
    Row row = QUERY(store, "SELECT body FROM service_answers WHERE url = ? AND expires_at > ?",
                    TEXT(url), INT(now));
    bool found = row_next(&row);
    if (found)
        *body = row_text(arena, &row);
    row_close(&row);
    return db_finish(store, &ignored) && found;
}

void store_keep_answer(Store *store, Str url, Str body, int64_t now, int64_t keep_ms)
{
    Error ignored;
    db_begin_write(store);
    RUN(store, "DELETE FROM service_answers WHERE expires_at <= ?", INT(now));
    RUN(store, "INSERT OR REPLACE INTO service_answers (url, expires_at, body) VALUES (?, ?, ?)",
        TEXT(url), INT(now + keep_ms), BLOB(body));
    (void)db_commit(store, &ignored);
}
