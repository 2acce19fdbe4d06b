/* FTS5 is asked for one term or phrase at a time, and for nothing but where it occurs. Its own
 * bm25() reads each matching row's length from another table, which is most of a query's time. */
#include "store/lookup.h"

#include "base/buf.h"
#include "base/limits.h"
#include "store/graph/retractions.h"
#include "store/handles.h"
#include "store/work_row.h"

#include <limits.h>

enum {
    SAMPLED_PASSAGES = 500
};

/* What an occurrence counts for, in the order of the index's columns. */
static const float COLUMN_WEIGHTS[] = {
    0.3F, /* the title, which all of a document's passages share */
    1.5F, /* the headings */
    1.0F, /* the text */
    0.8F, /* the other form of an acronym */
    0.0F, /* the role, which is only a filter */
};

/* The SQL function weight(passage_index), for a query of one phrase. */
static void weigh_match(const Fts5ExtensionApi *api, Fts5Context *match, sqlite3_context *result,
                        int argument_count, sqlite3_value **arguments)
{
    (void)argument_count;
    (void)arguments;
    Fts5PhraseIter iterator;
    int column = -1;
    int offset = 0;
    float weight = 0;
    (void)api->xPhraseFirst(match, 0, &iterator, &column, &offset);
    for (; column >= 0 && (size_t)column < COUNT_OF(COLUMN_WEIGHTS);
         api->xPhraseNext(match, &iterator, &column, &offset))
        weight += COLUMN_WEIGHTS[column];
    sqlite3_result_double(result, (double)weight);
}

/* The SQL function row_count(passage_index), which FTS5 knows without counting. */
static void count_rows(const Fts5ExtensionApi *api, Fts5Context *match, sqlite3_context *result,
                       int argument_count, sqlite3_value **arguments)
{
    (void)argument_count;
    (void)arguments;
    sqlite3_int64 count = 0;
    (void)api->xRowCount(match, &count);
    sqlite3_result_int64(result, count);
}

/* If this fails, so does the first query that calls one. */
static void define_functions(Store *store)
{
    void **defined = arena_memo(store->arena, COLUMN_WEIGHTS);
    if (*defined)
        return;
    fts5_api *api = NULL;
    Row row = db_query(store, "SELECT fts5(?)", NULL);
    if (row.statement)
        sqlite3_bind_pointer(row.statement, 1, (void *)&api, "fts5_api_ptr", NULL);
    (void)row_only_int(row);
    if (api && api->xCreateFunction(api, "weight", NULL, weigh_match, NULL) == SQLITE_OK &&
        api->xCreateFunction(api, "row_count", NULL, count_rows, NULL) == SQLITE_OK)
        *defined = api;
}

void store_begin_lookup(Store *store)
{
    define_functions(store);
    db_begin_read(store);
}

bool store_end_lookup(Store *store, Error *err)
{
    return db_commit(store, err);
}

/* An FTS5 string, inside which nothing is syntax. */
static Str quote(Arena *arena, Str terms)
{
    Buf phrase = buf_new(arena);
    buf_add_char(&phrase, '"');
    for (size_t i = 0; i < terms.len; i++)
        if (terms.ptr[i] != '"' && terms.ptr[i] != '\0')
            buf_add_char(&phrase, terms.ptr[i]);
    buf_add_char(&phrase, '"');
    return buf_str(&phrase);
}

static Postings read_postings(Arena *arena, Store *store, Str expression)
{
    Postings postings = {0};
    Row row = QUERY(store,
                    "SELECT rowid, weight(passage_index) FROM passage_index"
                    " WHERE passage_index MATCH ? ORDER BY rowid",
                    TEXT(expression));
    while (row_next(&row)) {
        Posting posting = {.passage_id = row_int(&row)};
        posting.weight = row_real(&row);
        if (posting.weight > 0)
            VEC_PUSH(arena, &postings, posting);
    }
    return postings;
}

Postings store_postings(Arena *arena, Store *store, Str terms)
{
    return read_postings(arena, store, quote(arena, terms));
}

Postings store_prefix_postings(Arena *arena, Store *store, Str prefix)
{
    return read_postings(arena, store, str_format(arena, "%s *", quote(arena, prefix).ptr));
}

Postings store_role_postings(Arena *arena, Store *store, Role role)
{
    Postings postings = {0};
    Row row = QUERY(store, "SELECT rowid FROM passage_index WHERE role MATCH ? ORDER BY rowid",
                    NAME(ROLE_NAMES[role]));
    while (row_next(&row))
        VEC_PUSH(arena, &postings, (Posting){.passage_id = row_int(&row)});
    return postings;
}

size_t store_count_term(Arena *arena, Store *store, Str term, size_t most)
{
    return (size_t)row_only_int(
        QUERY(store,
              "SELECT count(*) FROM"
              " (SELECT 1 FROM passage_index WHERE passage_index MATCH '- role : ' || ? LIMIT ?)",
              TEXT(quote(arena, term)), INT(most)));
}

/* Its first passages show how densely it is spread over the documents. */
size_t store_estimate_term(Arena *arena, Store *store, Str term)
{
    Row row = QUERY(
        store,
        "SELECT count(*), max(rowid), (SELECT max(id) FROM documents), (SELECT min(id) FROM "
        "documents) FROM"
        " (SELECT rowid FROM passage_index WHERE passage_index MATCH ? ORDER BY rowid LIMIT ?)",
        TEXT(quote(arena, term)), INT(SAMPLED_PASSAGES));
    if (!row_next(&row))
        return 0;
    int64_t count = row_int(&row), reached = passage_document_id(row_int(&row)),
            last = row_int(&row), first = row_int(&row);
    row_close(&row);
    return (size_t)(count < SAMPLED_PASSAGES
                        ? count
                        : count * (last - first + 1) / MAX(reached - first + 1, 1));
}

void store_weigh_terms(Arena *arena, Store *store, int64_t passage_id, const Strs *terms,
                       float *weights)
{
    Row row = QUERY(
        store,
        "SELECT title_terms, path_terms, text_terms, acronym_terms FROM passages WHERE id = ?",
        INT(passage_id));
    while (row_next(&row))
        for (size_t column = 0; column + 1 < COUNT_OF(COLUMN_WEIGHTS); column++)
            for (Str rest = row_text(arena, &row); rest.len;) {
                Str term = str_cut(&rest, ' ');
                for (size_t i = 0; i < terms->count; i++)
                    weights[i] += str_equal(term, terms->items[i]) ? COLUMN_WEIGHTS[column] : 0;
            }
}

size_t store_count_passages(Store *store)
{
    return (size_t)row_only_int(
        db_query(store, "SELECT row_count(passage_index) FROM passage_index LIMIT 1", NULL));
}

StoredPassage store_load_passage(Arena *arena, Store *store, int64_t passage_id)
{
    StoredPassage passage = {0};
    Row row =
        QUERY(store,
              "SELECT section, path, page, time, iif(block_id, (SELECT substr(CAST(text AS BLOB),"
              "   start_byte + 1, byte_count) FROM blocks WHERE id = block_id), text), acronyms"
              " FROM passages WHERE id = ?",
              INT(passage_id));
    while (row_next(&row)) {
        passage.section = row_text(arena, &row);
        passage.path = row_text(arena, &row);
        passage.page = row_count(&row, LIMIT_PDF_PAGES);
        passage.time = row_count(&row, INT_MAX);
        passage.text = row_text(arena, &row);
        passage.acronyms = row_text(arena, &row);
    }
    return passage;
}

static Strs read_texts(Arena *arena, Row row)
{
    Strs texts = {0};
    while (row_next(&row))
        VEC_PUSH(arena, &texts, row_text(arena, &row));
    return texts;
}

static DocumentIds read_ids(Arena *arena, Row row)
{
    DocumentIds ids = {0};
    while (row_next(&row))
        VEC_PUSH(arena, &ids, row_int(&row));
    return ids;
}

/* Of several sources the longest is the most exact, such as an arXiv URL with its version. One
 * with a "#" has had its secrets left out, and would not read the document. */
Holding store_load_holding(Arena *arena, Store *store, int64_t document_id)
{
    Holding holding = {document_id};
    Row row =
        QUERY(store,
              "SELECT sha256, used_at, name, (SELECT key FROM sources WHERE document_id = ?1"
              "   AND key GLOB 'http*' AND key NOT GLOB '*#*' ORDER BY length(key) DESC), p.*"
              " FROM documents d JOIN (SELECT id, kind, arxiv_version, page_facts, " WORK_COLUMNS
              " FROM parses) p"
              " ON p.id = d.parse_id WHERE d.id = ?1",
              INT(document_id));
    while (row_next(&row)) {
        holding.handle = store_handle(arena, store, row_text(arena, &row));
        holding.used_at = row_int(&row);
        holding.name = row_text(arena, &row);
        Str url = row_text(arena, &row);
        holding.parse_id = row_int(&row);
        holding.kind = (DocumentKind)row_name(&row, KIND_NAMES, KIND_COUNT);
        holding.arxiv_version = row_count(&row, INT_MAX);
        Document facts = {0};
        page_facts_from_json(arena, row_object(arena, &row), &facts);
        holding.page_labels = facts.page_labels;
        holding.revised_year = facts.revised_year;
        holding.work = row_work(arena, &row);
        holding.work.url = url;
    }
    retractions_check(arena, store, &holding.work);
    holding.labels = read_texts(
        arena, QUERY(store, "SELECT label FROM labels WHERE document_id = ?", INT(document_id)));
    return holding;
}

DocumentIds store_all_documents(Arena *arena, Store *store)
{
    return read_ids(
        arena, db_query(store, "SELECT id FROM documents WHERE NOT superseded ORDER BY id", NULL));
}

DocumentIds store_documents_called(Arena *arena, Store *store, Str name)
{
    Row row = QUERY(store,
                    "SELECT id FROM labels JOIN documents ON id = document_id"
                    " WHERE label = ? AND NOT superseded ORDER BY id",
                    TEXT(name));
    DocumentIds ids = read_ids(arena, row);
    if (ids.count)
        return ids;
    row = QUERY(store,
                "SELECT d.id FROM documents d JOIN parses p ON p.id = d.parse_id"
                " WHERE NOT superseded AND ?1 COLLATE NOCASE IN (p.doi, p.arxiv, d.url, d.name)"
                " ORDER BY d.id",
                TEXT(name));
    return read_ids(arena, row);
}

Strs store_all_labels(Arena *arena, Store *store)
{
    Row row = db_query(store,
                       "SELECT label FROM labels JOIN documents ON id = document_id"
                       " WHERE NOT superseded GROUP BY label ORDER BY count(*) DESC, label",
                       NULL);
    return read_texts(arena, row);
}
