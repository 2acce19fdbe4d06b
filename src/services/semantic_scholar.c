/* The Academic Graph API. Any field may be null, and so may a whole list. */
#include "services/semantic_scholar.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "refs/identifier.h"
#include "refs/match.h"
#include "refs/names/names.h"
#include "text/url.h"

#define PAPER_URL "https://api.semanticscholar.org/graph/v1/paper/"
#define WORK_FIELDS "title,authors,year,venue,externalIds,openAccessPdf,url,citationCount"
#define SERVICE_NAME "Semantic Scholar"

enum {
    REFERENCES_A_PAGE = 500,
    MOST_REFERENCE_PAGES = 6,
    LAST_OFFSET = 9999, /* the service pages no further */
};

static const Service WITH_KEY = {.name = SERVICE_NAME, .pause_ms = SECOND_MS};
static const Service WITHOUT_KEY = {SERVICE_NAME, SECOND_MS,
                                    "Setting SEMANTIC_SCHOLAR_API_KEY gives you your own limit."};

static const json_t *get(Inquiry *inquiry, Str url, int64_t keep_ms, Error *err)
{
    Str key = services_settings(inquiry->services)->semantic_scholar_key;
    ServiceRequest request = {key.len ? &WITH_KEY : &WITHOUT_KEY, url, .keep_ms = keep_ms};
    if (key.len)
        request.private_header = str_format(inquiry->arena, "x-api-key: %.*s", STR_ARG(key));
    return service_get_json(inquiry, &request, err);
}

/* An open copy, or else the paper's page at the service. */
static Str read_url(Arena *arena, const json_t *paper)
{
    const Str links[] = {json_member_str(json_object_get(paper, "openAccessPdf"), "url"),
                         json_member_str(paper, "url")};
    Error ignored;
    Str url;
    for (size_t i = 0; i < COUNT_OF(links); i++)
        if (links[i].len && url_normalize(arena, links[i], &url, NULL, &ignored))
            return url;
    return S("");
}

static void read_identifiers(Arena *arena, const json_t *ids, Work *work)
{
    ArxivId arxiv;
    record_set_doi(arena, work, json_member_str(ids, "DOI"));
    if (arxiv_parse(arena, json_member_str(ids, "ArXiv"), &arxiv))
        work->arxiv = arxiv.id;
    if (regex_test(arena, "^[0-9]{1,10}\\z", json_member_str(ids, "PubMed")))
        work->pmid = json_member_str(ids, "PubMed");
}

static Record read_record(Arena *arena, const json_t *paper)
{
    Record record = {
        .work = {.title = record_member(arena, paper, "title"),
                 .year = record_year(json_integer_value(json_object_get(paper, "year"))),
                 .venue = record_member(arena, paper, "venue"),
                 .url = read_url(arena, paper)},
        .abstract = record_member(arena, paper, "abstract"),
        .citations = json_integer_value(json_object_get(paper, "citationCount")),
    };
    const json_t *authors = json_object_get(paper, "authors");
    for (size_t i = 0; i < json_array_size(authors); i++) {
        Str name = record_member(arena, json_array_get(authors, i), "name");
        if (name.len)
            VEC_PUSH(arena, &record.work.authors, names_split_one(arena, name));
    }
    read_identifiers(arena, json_object_get(paper, "externalIds"), &record.work);
    return record;
}

bool scholar_search(Inquiry *inquiry, Str query, size_t limit, Records *records, Error *err)
{
    Arena *arena = inquiry->arena;
    Str words = url_encode(arena, record_query_words(arena, query), "");
    *records = (Records){0};
    if (words.len == 0)
        return true;
    Str url =
        str_format(arena, PAPER_URL "search?query=%.*s&limit=%zu&fields=" WORK_FIELDS ",abstract",
                   STR_ARG(words), limit);
    const json_t *answer = get(inquiry, url, RECORD_LIST_KEEP_MS, err);
    const json_t *papers = json_object_get(answer, "data");
    for (size_t i = 0; i < json_array_size(papers) && records->count < limit; i++) {
        Record record = read_record(arena, json_array_get(papers, i));
        if (record.work.title.len)
            VEC_PUSH(arena, records, record);
    }
    return answer != NULL;
}

static bool fail_as_unknown(Error *err)
{
    return FAIL(err, ERROR_NOT_FOUND, SERVICE_NAME " does not know this work.");
}

/* A work that is known only by its title can be checked by nothing else. */
static bool is_same_work(Arena *arena, const Work *work, const Work *found)
{
    bool has_only_title = work->authors.count == 0 && work->year == 0;
    return has_only_title ? match_titles(arena, work->title, found->title)
                          : match_works(arena, work, found);
}

static bool find_id_by_title(Inquiry *inquiry, const Work *work, Str *id, Error *err)
{
    Arena *arena = inquiry->arena;
    Str words = url_encode(arena, record_query_words(arena, work->title), "");
    if (words.len == 0)
        return fail_as_unknown(err);
    Str url =
        str_format(arena, PAPER_URL "search/match?query=%.*s&fields=" WORK_FIELDS, STR_ARG(words));
    const json_t *answer = get(inquiry, url, RECORD_KEEP_MS, err);
    if (!answer)
        return err->kind == ERROR_NOT_FOUND && fail_as_unknown(err);
    const json_t *paper = json_array_get(json_object_get(answer, "data"), 0);
    Record found = read_record(arena, paper);
    *id = json_member_str(paper, "paperId");
    return (id->len && is_same_work(arena, work, &found.work)) || fail_as_unknown(err);
}

static Strs identifiers_of(Arena *arena, const Work *work)
{
    const struct {
        const char *prefix;
        Str value;
    } kinds[] = {{"ARXIV", work->arxiv}, {"DOI", work->doi}, {"PMID", work->pmid}};
    Strs ids = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].value.len)
            VEC_PUSH(arena, &ids,
                     str_format(arena, "%s:%.*s", kinds[i].prefix, STR_ARG(kinds[i].value)));
    return ids;
}

/* A paper's references or citations. */
typedef struct {
    const char *route;  /* with the query, but for the offset and the limit */
    const char *member; /* that holds the paper in each item */
    size_t page_size;
    int64_t keep_ms;
} List;

static const List REFERENCES = {"references?fields=" WORK_FIELDS, "citedPaper", REFERENCES_A_PAGE,
                                RECORD_KEEP_MS};
static const List CITATIONS = {"citations?fields=contexts," WORK_FIELDS, "citingPaper",
                               SCHOLAR_PAGE_SIZE, RECORD_LIST_KEEP_MS};

static const json_t *get_page_by_id(Inquiry *inquiry, Str id, const List *list, size_t offset,
                                    Error *err)
{
    Str url = str_format(inquiry->arena, PAPER_URL "%.*s/%s&offset=%zu&limit=%zu",
                         STR_ARG(url_encode(inquiry->arena, id, ":/")), list->route, offset,
                         MIN(list->page_size, LAST_OFFSET - offset));
    const json_t *page = get(inquiry, url, list->keep_ms, err);
    if (!page && err->kind == ERROR_NOT_FOUND)
        (void)fail_as_unknown(err);
    return page;
}

static const json_t *get_page(Inquiry *inquiry, const Work *work, const List *list, size_t offset,
                              Error *err)
{
    Strs ids = identifiers_of(inquiry->arena, work);
    VEC_EACH (const Str, id, &ids) {
        const json_t *page = get_page_by_id(inquiry, *id, list, offset, err);
        if (page || err->kind != ERROR_NOT_FOUND)
            return page;
    }
    Str id;
    return find_id_by_title(inquiry, work, &id, err)
               ? get_page_by_id(inquiry, id, list, offset, err)
               : NULL;
}

static Strs read_contexts(Arena *arena, const json_t *item)
{
    const json_t *list = json_object_get(item, "contexts");
    Strs contexts = {0};
    Map seen = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        Str context = utf8_collapse_spaces(arena, json_str(json_array_get(list, i)));
        if (context.len && map_add(arena, &seen, context))
            VEC_PUSH(arena, &contexts, context);
    }
    return contexts;
}

static void add_records(Arena *arena, const json_t *page, const List *list, Records *records)
{
    const json_t *items = json_object_get(page, "data");
    for (size_t i = 0; i < MIN(json_array_size(items), list->page_size); i++) {
        const json_t *item = json_array_get(items, i);
        Record record = read_record(arena, json_object_get(item, list->member));
        record.contexts = read_contexts(arena, item);
        if (record.work.title.len)
            VEC_PUSH(arena, records, record);
    }
}

/* Where the page after this one starts; 0 if there is none. */
static size_t next_offset(const json_t *page, size_t offset)
{
    json_int_t next = json_integer_value(json_object_get(page, "next"));
    return next > (json_int_t)offset && next < LAST_OFFSET ? (size_t)next : 0;
}

bool scholar_references(Inquiry *inquiry, const Work *work, Records *records, Error *err)
{
    *records = (Records){0};
    size_t offset = 0;
    for (int pages = 0; pages == 0 || (offset && pages < MOST_REFERENCE_PAGES); pages++) {
        const json_t *page = get_page(inquiry, work, &REFERENCES, offset, err);
        if (!page)
            return false;
        add_records(inquiry->arena, page, &REFERENCES, records);
        offset = next_offset(page, offset);
    }
    return true;
}

bool scholar_citations(Inquiry *inquiry, const Work *work, size_t number, CitingPage *page,
                       Error *err)
{
    *page = (CitingPage){0};
    if (number > LAST_OFFSET / SCHOLAR_PAGE_SIZE)
        return true;
    size_t offset = number * SCHOLAR_PAGE_SIZE;
    const json_t *answer = get_page(inquiry, work, &CITATIONS, offset, err);
    add_records(inquiry->arena, answer, &CITATIONS, &page->records);
    page->has_more = next_offset(answer, offset) != 0;
    return answer != NULL;
}
