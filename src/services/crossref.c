/* The pauses are those of Crossref's public and polite pools, where a search costs more than a
 * lookup. */
#include "services/crossref.h"

#include "net/payload.h"
#include "text/url.h"

#define WORKS_URL "https://api.crossref.org/works"
#define SEARCH_FIELDS                                                                    \
    "DOI,title,subtitle,author,issued,container-title,volume,issue,page,article-number," \
    "publisher,type,abstract,is-referenced-by-count,editor,ISBN,updated-by"
#define ADVICE "Setting LECTERN_EMAIL raises the limit."

typedef struct {
    Service public, polite;
} Pools;

static const Pools LOOKUPS = {{"Crossref", 200, ADVICE}, {"Crossref", 100, NULL}};
static const Pools SEARCHES = {{"Crossref", 1000, ADVICE}, {"Crossref", 334, NULL}};

static Authors read_authors(Arena *arena, const json_t *list)
{
    Authors authors = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *person = json_array_get(list, i);
        Author author = {.given = record_member(arena, person, "given"),
                         .family = record_member(arena, person, "family"),
                         .suffix = record_member(arena, person, "suffix")};
        if (author.family.len == 0)
            author = (Author){.family = author.given.len ? author.given
                                                         : record_member(arena, person, "name")};
        if (author.family.len)
            VEC_PUSH(arena, &authors, author);
    }
    return authors;
}

/* Some publishers deposit what follows a title's colon apart. */
static Str read_title(Arena *arena, const json_t *item)
{
    Str title = record_member(arena, item, "title");
    Str subtitle = record_member(arena, item, "subtitle");
    if (title.len == 0 || subtitle.len == 0 || str_contains_nocase(title, subtitle))
        return title;
    return str_format(arena, "%.*s%s %.*s", STR_ARG(title),
                      ascii_is_any(str_last(title), ":?!.") ? "" : ":", STR_ARG(subtitle));
}

static int read_year(const json_t *item)
{
    const json_t *dates = json_object_get(json_object_get(item, "issued"), "date-parts");
    return record_year(json_integer_value(json_array_get(json_array_get(dates, 0), 0)));
}

static WorkType read_type(const json_t *item)
{
    static const struct {
        const char *name;
        WorkType type;
    } TYPES[] = {
        {"journal-article", WORK_ARTICLE},
        {"proceedings-article", WORK_CONFERENCE_PAPER},
        {"book-chapter", WORK_CHAPTER},
        {"book", WORK_BOOK},
        {"monograph", WORK_BOOK},
        {"edited-book", WORK_BOOK},
        {"dissertation", WORK_DOCTORAL_THESIS},
        {"report", WORK_REPORT},
        {"dataset", WORK_DATASET},
    };
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (str_equal(json_member_str(item, "type"), str_from(TYPES[i].name)))
            return TYPES[i].type;
    return WORK_UNKNOWN;
}

/* Corrections and expressions of concern are updates too. */
static bool is_retracted(const json_t *item)
{
    static const char *const TYPES[] = {"retraction", "withdrawal", "removal"};
    const json_t *updates = json_object_get(item, "updated-by");
    for (size_t i = 0; i < json_array_size(updates); i++)
        if (str_lookup(json_member_str(json_array_get(updates, i), "type"), TYPES,
                       COUNT_OF(TYPES)) >= 0)
            return true;
    return false;
}

static Record read_record(Arena *arena, const json_t *item)
{
    Str pages = record_member(arena, item, "page");
    Record record = {
        .work = {.title = read_title(arena, item),
                 .authors = read_authors(arena, json_object_get(item, "author")),
                 .year = read_year(item),
                 .venue = record_member(arena, item, "container-title"),
                 .volume = record_member(arena, item, "volume"),
                 .issue = record_member(arena, item, "issue"),
                 .page_range = pages.len ? pages : record_member(arena, item, "article-number"),
                 .publisher = record_member(arena, item, "publisher"),
                 .type = read_type(item),
                 .editors = read_authors(arena, json_object_get(item, "editor")),
                 .isbn = record_member(arena, item, "ISBN"),
                 .is_retracted = is_retracted(item)},
        .abstract = record_member(arena, item, "abstract"),
        .citations = json_integer_value(json_object_get(item, "is-referenced-by-count")),
    };
    record_set_doi(arena, &record.work, json_member_str(item, "DOI"));
    return record;
}

static const void *parse_message(Arena *arena, Str body)
{
    const json_t *message = json_object_get(payload_parse_answer(arena, body), "message");
    return json_is_object(message) ? message : NULL;
}

static const json_t *get_message(Inquiry *inquiry, const Pools *pools, Str url, Error *err)
{
    Str email = services_settings(inquiry->services)->email;
    ServiceRequest request = {email.len ? &pools->polite : &pools->public, url, RECORD_KEEP_MS,
                              .private_query = service_parameter(inquiry->arena, "mailto", email)};
    return service_get(inquiry, &request, parse_message, err);
}

bool crossref_lookup(Inquiry *inquiry, Str doi, Record *record, Error *err)
{
    Arena *arena = inquiry->arena;
    Str url = str_format(arena, WORKS_URL "/%.*s", STR_ARG(url_encode(arena, doi, "/")));
    const json_t *message = get_message(inquiry, &LOOKUPS, url, err);
    if (message)
        *record = read_record(arena, message);
    return message != NULL;
}

bool crossref_search(Inquiry *inquiry, Str text, size_t limit, Records *records, Error *err)
{
    Arena *arena = inquiry->arena;
    Str words = url_encode(arena, record_query_words(arena, text), "");
    *records = (Records){0};
    if (words.len == 0)
        return true;
    Str url =
        str_format(arena, WORKS_URL "?query.bibliographic=%.*s&rows=%zu&select=" SEARCH_FIELDS,
                   STR_ARG(words), limit);
    const json_t *message = get_message(inquiry, &SEARCHES, url, err);
    const json_t *items = json_object_get(message, "items");
    for (size_t i = 0; i < json_array_size(items) && records->count < limit; i++) {
        Record record = read_record(arena, json_array_get(items, i));
        if (record.work.title.len)
            VEC_PUSH(arena, records, record);
    }
    return message != NULL;
}
