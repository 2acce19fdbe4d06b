/* The answers are Atom feeds. An entry whose id is no paper's is arXiv's way to report an error. */
#include "services/arxiv.h"

#include "base/buf.h"
#include "refs/identifier.h"
#include "refs/names/names.h"
#include "text/terms.h"
#include "text/url.h"
#include "text/xml.h"

#define QUERY_URL "https://export.arxiv.org/api/query?"

static const Service ARXIV = {.name = "arXiv", .pause_ms = 3 * SECOND_MS};

static Str text_of(Arena *arena, const xmlNode *parent, const char *name)
{
    return xml_text(arena, xml_child(parent, name));
}

static bool read_entry(Arena *arena, const xmlNode *entry, Record *record)
{
    ArxivId arxiv;
    if (!arxiv_parse(arena, text_of(arena, entry, "id"), &arxiv))
        return false;
    Str date = text_of(arena, entry, "published");
    int64_t year = 0;
    *record = (Record){
        .work = {.title = text_of(arena, entry, "title"),
                 .year = str_to_int(str_cut(&date, '-'), &year) ? record_year(year) : 0},
        .abstract = text_of(arena, entry, "summary"),
    };
    XML_EACH (author, entry, "author")
        VEC_PUSH(arena, &record->work.authors,
                 names_split_one(arena, text_of(arena, author, "name")));
    record_set_doi(arena, &record->work, text_of(arena, entry, "doi"));
    record->work.arxiv = arxiv.id;
    return record->work.title.len > 0;
}

static const void *parse_feed(Arena *arena, Str body)
{
    Error ignored;
    const xmlNode *root = xml_parse(arena, body, &ignored);
    return xml_is(root, "feed") ? root : NULL;
}

static bool get_records(Inquiry *inquiry, Str url, int64_t keep_ms, Records *records, Error *err)
{
    ServiceRequest request = {&ARXIV, url, .keep_ms = keep_ms};
    const xmlNode *feed = service_get(inquiry, &request, parse_feed, err);
    *records = (Records){0};
    XML_EACH (entry, feed, "entry") {
        Record record;
        if (read_entry(inquiry->arena, entry, &record))
            VEC_PUSH(inquiry->arena, records, record);
    }
    return feed != NULL;
}

bool arxiv_lookup(Inquiry *inquiry, Str id, Record *record, Error *err)
{
    Arena *arena = inquiry->arena;
    Str url = str_format(arena, QUERY_URL "id_list=%.*s", STR_ARG(url_encode(arena, id, "/")));
    Records records;
    /* Kept as briefly as a list: an empty feed may be for a paper that is about to appear. */
    if (!get_records(inquiry, url, RECORD_LIST_KEEP_MS, &records, err))
        return false;
    if (records.count == 0 || !str_equal_nocase(records.items[0].work.arxiv, id))
        return FAIL(err, ERROR_NOT_FOUND, "arXiv has no paper %.*s.", STR_ARG(id));
    *record = records.items[0];
    return true;
}

static bool search(Inquiry *inquiry, Str expression, size_t limit, Records *records, Error *err)
{
    Arena *arena = inquiry->arena;
    *records = (Records){0};
    if (expression.len == 0)
        return true;
    Str url = str_format(arena, QUERY_URL "search_query=%.*s&max_results=%zu",
                         STR_ARG(url_encode(arena, expression, ":")), limit);
    bool answered = get_records(inquiry, url, RECORD_LIST_KEEP_MS, records, err);
    records->count = MIN(records->count, limit);
    return answered;
}

/* arXiv knows "ResNet" as one word, not by its parts. */
static bool is_whole_word(Str words, const Term *term)
{
    return (term->start == 0 || words.ptr[term->start - 1] == ' ') &&
           (term->end == words.len || words.ptr[term->end] == ' ');
}

bool arxiv_search(Inquiry *inquiry, Str query, size_t limit, Records *records, Error *err)
{
    Arena *arena = inquiry->arena;
    Buf expression = buf_new(arena);
    TermScanner scanner = terms_scan(vocabulary_new(arena), record_query_words(arena, query));
    for (Term term; terms_next(&scanner, &term);) {
        Str word = str_slice(scanner.text, term.start, term.end);
        if (!term.is_stop && is_whole_word(scanner.text, &term))
            buf_add_part(&expression, S(" AND "), str_format(arena, "all:%.*s", STR_ARG(word)));
    }
    return search(inquiry, buf_str(&expression), limit, records, err);
}
