/* Digests are in lower-case hex, so those that start with X are the ones from X up to Xg. */
#include "store/handles.h"

#include "base/buf.h"
#include "store/db.h"

#define STARTS_WITH_DIGITS "sha256 >= ?1 AND sha256 < ?1 || 'g'"

enum {
    LEAST_DIGITS = 10,
    MOST_CANDIDATES_NAMED = 5,
};

static bool is_shared(Store *store, Str digits, Str sha256)
{
    return row_only_int(
        QUERY(store, "SELECT 1 FROM documents WHERE " STARTS_WITH_DIGITS " AND sha256 <> ?2",
              TEXT(digits), TEXT(sha256)));
}

Str store_handle(Arena *arena, Store *store, Str sha256)
{
    Str digits = str_slice(sha256, 0, LEAST_DIGITS);
    while (digits.len < sha256.len && is_shared(store, digits, sha256))
        digits.len++;
    return str_format(arena, HANDLE_PREFIX "%.*s", STR_ARG(digits));
}

bool store_resolve_handle(Arena *arena, Store *store, Str digits, int64_t *id, Error *err)
{
    *id = 0;
    Strs candidates = {0};
    Row row = QUERY(store,
                    "SELECT id, sha256, (SELECT title FROM parses WHERE id = parse_id)"
                    " FROM documents WHERE " STARTS_WITH_DIGITS " ORDER BY sha256 LIMIT ?2",
                    TEXT(digits), INT(MOST_CANDIDATES_NAMED));
    while (row_next(&row)) {
        *id = row_int(&row);
        Str handle = store_handle(arena, store, row_text(arena, &row));
        VEC_PUSH(arena, &candidates,
                 str_format(arena, "%s (%s)", handle.ptr, row_text(arena, &row).ptr));
    }
    return db_finish(store, err) &&
           (candidates.count <= 1 ||
            FAIL(err, ERROR_USAGE,
                 HANDLE_PREFIX "%.*s fits more than one document. Use the longer handle of the one "
                               "that you mean: %s.",
                 STR_ARG(digits), str_join(arena, &candidates, S(", ")).ptr));
}
