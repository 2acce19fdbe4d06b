/* Only ids are sorted, and then the rows of those that are wanted are read. */
#include "store/listing.h"

#include "base/limits.h"
#include "base/regex.h"
#include "store/db.h"
#include "store/graph/retractions.h"
#include "store/work_row.h"

#include <limits.h>

#define LISTED                                               \
    " FROM documents d WHERE NOT superseded AND (?1 = '' OR" \
    " id IN (SELECT document_id FROM labels WHERE label = ?1))"
#define OF_PARSE(column) "(SELECT " column " FROM parses WHERE id = d.parse_id)"
#define NAMED_LIKE(pattern) OF_PARSE("title LIKE " pattern " OR authors LIKE " pattern)
#define PAGE " LIMIT ?2 OFFSET ?3"

const char *const LIST_ORDER_NAMES[ORDER_COUNT] = {
    [ORDER_ADDED] = "added",
    [ORDER_YEAR] = "year",
    [ORDER_TITLE] = "title",
    [ORDER_CITED] = "cited",
};

/* Each gives ids and counts of citers. An entry counts if it shares a key with the work. */
static const char *const ORDERED[ORDER_COUNT] = {
    [ORDER_OLDEST] = "SELECT id, 0" LISTED " ORDER BY id" PAGE,
    [ORDER_ADDED] = "SELECT id, 0" LISTED " ORDER BY id DESC" PAGE,
    [ORDER_YEAR] = "SELECT id, 0" LISTED " ORDER BY " OF_PARSE("year") " DESC, id DESC" PAGE,
    [ORDER_TITLE] = "SELECT id, 0" LISTED " ORDER BY " OF_PARSE("lower(title)") ", id" PAGE,
    [ORDER_CITED] =
        "SELECT id, (SELECT count(DISTINCT entry.document_id)"
        "  FROM work_keys own INDEXED BY own_keys CROSS JOIN work_keys entry USING (key)"
        "  WHERE own.document_id = d.id AND own.position < 0 AND entry.position >= 0"
        "  AND entry.document_id <> d.id) AS citers" LISTED " ORDER BY citers DESC, id DESC" PAGE,
};

static Listing load_listing(Arena *arena, Store *store, int64_t id)
{
    Listing listing = {0};
    Row row =
        QUERY(store,
              "SELECT " FILE_COLUMNS ", p.* FROM documents d JOIN"
              " (SELECT id, kind, engine, pages, arxiv_version, " WORK_COLUMNS " FROM parses) p"
              " ON p.id = d.parse_id WHERE d.id = ?",
              INT(id));
    while (row_next(&row)) {
        listing.file = row_file(arena, &row);
        (void)row_int(&row);
        listing.kind = (DocumentKind)row_name(&row, KIND_NAMES, KIND_COUNT);
        listing.engine = (Engine)row_name(&row, ENGINE_NAMES, ENGINE_COUNT);
        listing.pages = row_count(&row, LIMIT_PDF_PAGES);
        listing.arxiv_version = row_count(&row, INT_MAX);
        listing.work = row_work(arena, &row);
    }
    retractions_check(arena, store, &listing.work);
    return listing;
}

bool store_list(Arena *arena, Store *store, ListRequest request, Listings *listings, Error *err)
{
    Row row = QUERY(store, ORDERED[request.order], TEXT(request.label),
                    INT(request.most ? (int64_t)request.most : -1), INT(request.skipped));
    while (row_next(&row)) {
        Listing listing = load_listing(arena, store, row_int(&row));
        listing.citers = (size_t)row_int(&row);
        if (listing.file.id)
            VEC_PUSH(arena, listings, listing);
    }
    return db_finish(store, err);
}

bool store_count_listed(Store *store, Str label, size_t *count, Error *err)
{
    *count = (size_t)row_only_int(QUERY(store, "SELECT count(*)" LISTED, TEXT(label)));
    return db_finish(store, err);
}

DocumentIds store_find_by_name(Arena *arena, Store *store, Str label, Str words, size_t most)
{
    Str patterns[3];
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        Str word = regex_replace(arena, "[%_]", str_cut(&words, ' '), S(" "));
        patterns[i] = str_format(arena, "%%%.*s%%", STR_ARG(word));
    }
    DocumentIds ids = {0};
    Row row =
        QUERY(store,
              "SELECT id" LISTED " AND " NAMED_LIKE("?2") " AND " NAMED_LIKE(
                  "?3") " AND " NAMED_LIKE("?4") " ORDER BY id DESC LIMIT ?5",
              TEXT(label), TEXT(patterns[0]), TEXT(patterns[1]), TEXT(patterns[2]), INT(most));
    while (row_next(&row))
        VEC_PUSH(arena, &ids, row_int(&row));
    return ids;
}
