/* Everything that a page states is gathered under its name, with JSON-LD's values under "ld:"
 * names. Each field then takes the first usable value from a list of names, most exact first. */
#include "html/metadata.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "html/page_data.h"

enum {
    MAX_VALUE_BYTES = 1000,
    MAX_AUTHOR_BYTES = 200,
    MAX_AUTHORS = 100,
    MAX_ELEMENT_NODES = 60, /* of an element whose text is a value */
    MAX_HEADINGS = 8,       /* that may be the title */
    MAX_GRAPH_ITEMS = 200,
    MIN_TITLE_PERCENT = 30, /* of a stated title, for a heading inside it to stand for it */
    FIRST_YEAR = 1500,
};

typedef struct {
    Str name, value;
} Statement;

typedef struct {
    Arena *arena;
    VEC(Statement) statements;
    Strs headings;
} Page;

static const char *const TITLES[] = {"citation_title", "og:title", "ld:headline", "twitter:title",
                                     "dc.title",       "<title>",  NULL};
static const char *const SITES[] = {
    "citation_journal_title", "og:site_name", "ld:publisher", "ld:site", "application-name", NULL};
static const char *const DESCRIPTIONS[] = {"description", "og:description", "twitter:description",
                                           "ld:description", NULL};
static const char *const AUTHORS[] = {
    "citation_author", "ld:author",       "dc.creator", "author",   "article:author",
    "parsely-author",  "sailthru.author", "byl",        "<author>", NULL};
static const char *const DATES[] = {"citation_publication_date",
                                    "citation_date",
                                    "ld:date",
                                    "article:published_time",
                                    "datePublished",
                                    "dc.date.issued",
                                    "dcterms.issued",
                                    "dc.date",
                                    "date",
                                    "pubdate",
                                    "publish-date",
                                    "parsely-pub-date",
                                    "sailthru.date",
                                    "<time>",
                                    NULL};

/* Endings of the schema.org types that describe the page itself, not something shown on it. */
static const Str PAGE_TYPES[] = {STR_INIT("Article"), STR_INIT("Posting"), STR_INIT("Page"),
                                 STR_INIT("Recipe"),  STR_INIT("Report"),  STR_INIT("HowTo")};

static const Str TITLE_SEPARATORS[] = {STR_INIT(" | "), STR_INIT(" - "), STR_INIT(" – "),
                                       STR_INIT(" — "), STR_INIT(" · "), STR_INIT(" :: "),
                                       STR_INIT(" » ")};

static Str clean(Arena *arena, Str value)
{
    return utf8_collapse_spaces(arena, utf8_prefix(value, MAX_VALUE_BYTES));
}

static void state(Page *page, Str name, Str value)
{
    if (name.len && str_trim(value).len)
        VEC_PUSH(page->arena, &page->statements,
                 (Statement){name, str_copy(page->arena, utf8_prefix(value, MAX_VALUE_BYTES))});
}

/* Publishers escape these values for HTML, though JSON needs none and <meta> has had it once. */
static Str decode_entities(Arena *arena, Str value)
{
    if (!str_contains(value, S("&")) || !str_contains(value, S(";")) || str_contains(value, S("<")))
        return value;
    return clean(arena, dom_plain_text(arena, value));
}

/* A person or organisation is a name, an object with one, or the @id of such an object. */
static Str name_of(const json_t *party, const json_t *graph)
{
    Str name = json_is_string(party) ? json_str(party) : json_member_str(party, "name");
    Str id = json_member_str(party, "@id");
    for (size_t i = 0; !name.len && id.len && i < MIN(json_array_size(graph), MAX_GRAPH_ITEMS); i++)
        if (str_equal(id, json_member_str(json_array_get(graph, i), "@id")))
            name = json_member_str(json_array_get(graph, i), "name");
    return name;
}

static Str type_of(const json_t *item)
{
    const json_t *type = json_object_get(item, "@type");
    return json_str(json_is_array(type) ? json_array_get(type, 0) : type);
}

static void gather_item(Page *page, const json_t *item, const json_t *graph)
{
    if (str_equal(type_of(item), S("WebSite")))
        state(page, S("ld:site"), json_member_str(item, "name"));
    bool is_page = false;
    for (size_t i = 0; i < COUNT_OF(PAGE_TYPES); i++)
        is_page |= str_ends(type_of(item), PAGE_TYPES[i]);
    if (!is_page)
        return;
    state(page, S("ld:headline"), json_member_str(item, "headline"));
    state(page, S("ld:description"), json_member_str(item, "description"));
    state(page, S("ld:date"), json_member_str(item, "datePublished"));
    state(page, S("ld:publisher"), name_of(json_object_get(item, "publisher"), graph));
    const json_t *authors = json_object_get(item, "author");
    state(page, S("ld:author"), name_of(authors, graph));
    for (size_t i = 0; i < MIN(json_array_size(authors), MAX_AUTHORS); i++)
        state(page, S("ld:author"), name_of(json_array_get(authors, i), graph));
}

static void gather_linked_data(Page *page, const DomNode *script)
{
    Arena *scratch = arena_new();
    const json_t *data = page_data_of(scratch, script);
    const json_t *graph = json_is_array(data) ? data : json_object_get(data, "@graph");
    gather_item(page, data, graph);
    for (size_t i = 0; i < MIN(json_array_size(graph), MAX_GRAPH_ITEMS); i++)
        gather_item(page, json_array_get(graph, i), graph);
    arena_free(scratch);
}

static void gather_meta(Page *page, const DomNode *meta)
{
    static const Str NAMES[] = {STR_INIT("name"), STR_INIT("property"), STR_INIT("itemprop")};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        state(page, dom_attribute(meta, NAMES[i]), dom_attribute(meta, S("content")));
}

static bool is_publication_time(const DomNode *time)
{
    return dom_has_attribute(time, S("pubdate")) || dom_has_class(time, S("published")) ||
           str_contains(dom_attribute(time, S("itemprop")), S("datePublished"));
}

static void gather(Page *page, const DomNode *html)
{
    Arena *arena = page->arena;
    bool has_byline = false;
    DOM_EACH (const DomNode, node, html) {
        bool is_small = node->end - node <= MAX_ELEMENT_NODES;
        if (node->tag == GUMBO_TAG_META) {
            gather_meta(page, node);
        } else if (node->tag == GUMBO_TAG_TITLE && node->parent->tag != GUMBO_TAG_SVG && is_small) {
            state(page, S("<title>"), dom_text_start(arena, node, MAX_VALUE_BYTES));
        } else if (node->tag == GUMBO_TAG_H1 && is_small && page->headings.count < MAX_HEADINGS) {
            VEC_PUSH(arena, &page->headings,
                     clean(arena, dom_text_start(arena, node, MAX_VALUE_BYTES)));
        } else if (node->tag == GUMBO_TAG_TIME && is_publication_time(node)) {
            state(page, S("<time>"), dom_attribute(node, S("datetime")));
        } else if (node->tag == GUMBO_TAG_A && is_small && !has_byline &&
                   str_equal(dom_attribute(node, S("rel")), S("author"))) {
            state(page, S("<author>"), dom_text_start(arena, node, MAX_VALUE_BYTES));
            has_byline = true;
        } else if (page_data_is_linked(node)) {
            gather_linked_data(page, node);
        }
    }
}

static Str value_of(const Page *page, const char *name)
{
    VEC_EACH (const Statement, statement, &page->statements)
        if (str_equal_nocase(statement->name, str_from(name)))
            return decode_entities(page->arena, clean(page->arena, statement->value));
    return S("");
}

static Str first_value(const Page *page, const char *const *names)
{
    Str value = {0};
    for (; *names && !value.len; names++)
        value = value_of(page, *names);
    return value;
}

/* Takes "| Site" off the end of a title, or "Site |" off its start. */
static Str without_site(Arena *arena, Str title, Str site)
{
    Str key = utf8_squash(arena, site);
    for (size_t at = 0; key.len && at < title.len; at++) {
        for (size_t i = 0; title.ptr[at] == ' ' && i < COUNT_OF(TITLE_SEPARATORS); i++) {
            Str after = str_skip(title, at);
            if (!str_take_prefix(&after, TITLE_SEPARATORS[i]))
                continue;
            if (str_starts(utf8_squash(arena, after), key))
                return str_slice(title, 0, at);
            if (str_equal(utf8_squash(arena, str_slice(title, 0, at)), key))
                return after;
        }
    }
    return title;
}

/* Without the sign that links to it. */
static Str bare_heading(Str heading)
{
    static const Str SIGNS[] = {STR_INIT("¶"), STR_INIT(" #"), STR_INIT("\uf0c1")};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (str_ends(heading, SIGNS[i]))
            heading.len -= SIGNS[i].len;
    return str_trim(heading);
}

/* The heading that a stated title agrees with is that title without its trimmings. */
static Str agreed_heading(const Page *page, Str stated, Str site)
{
    Arena *arena = page->arena;
    Str whole = utf8_squash(arena, stated);
    VEC_EACH (const Str, heading, &page->headings) {
        Str key = utf8_squash(arena, *heading);
        if (!key.len || str_equal(key, utf8_squash(arena, site)))
            continue;
        bool is_most = key.len * 100 >= whole.len * MIN_TITLE_PERCENT;
        if (is_most && (str_starts(whole, key) || (site.len && str_contains(whole, key))))
            return bare_heading(*heading);
    }
    return S("");
}

static Str choose_title(const Page *page, Str site)
{
    Str title = value_of(page, TITLES[0]);
    for (const char *const *name = TITLES; *name && !title.len; name++)
        title = agreed_heading(page, value_of(page, *name), site);
    for (const char *const *name = TITLES; *name && !title.len; name++)
        if (!str_equal_nocase(value_of(page, *name), site))
            title = without_site(page->arena, value_of(page, *name), site);
    if (!title.len && page->headings.count)
        title = bare_heading(page->headings.items[0]);
    return title.len ? title : first_value(page, TITLES);
}

static bool is_name(Str text)
{
    return text.len && text.len <= MAX_AUTHOR_BYTES && !str_contains(text, S("://")) &&
           !str_contains(text, S("@")) && !ascii_is_digit(str_first(text));
}

static Strs authors_under(const Page *page, const char *name)
{
    Strs authors = {0};
    VEC_EACH (const Statement, statement, &page->statements) {
        if (!str_equal_nocase(statement->name, str_from(name)) || authors.count == MAX_AUTHORS)
            continue;
        Str author = clean(page->arena, statement->value);
        str_take_prefix(&author, S("by "));
        bool is_new = is_name(author);
        VEC_EACH (const Str, known, &authors)
            is_new &= !str_equal_nocase(*known, author);
        if (is_new)
            VEC_PUSH(page->arena, &authors, author);
    }
    VEC_EACH (Str, author, &authors)
        *author = decode_entities(page->arena, *author);
    return authors;
}

static int number_in(Str digits)
{
    int64_t value = 0;
    return str_to_int(digits, &value) ? (int)value : 0;
}

/* From 1, or 0 if `text` names no month in English. */
static int month_in(Arena *arena, Str text)
{
    static const char *const MONTHS[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    for (Match word = {0}; regex_next(arena, "\\b([A-Za-z]{3})[a-z]*", text, &word);) {
        int index = str_lookup(word.groups[1], MONTHS, COUNT_OF(MONTHS));
        if (index >= 0)
            return index + 1;
    }
    return 0;
}

static void read_date(Arena *arena, Str text, Metadata *metadata)
{
    enum {
        MONTHS_A_YEAR = 12,
        MOST_DAYS = 31
    };
    Match match;
    int month = 0;
    int day = 0;
    if (regex_find(arena, "^(\\d{4})[-/.]?(\\d\\d?)(?:[-/.]?(\\d\\d?))?(?!\\d)", text, &match)) {
        month = number_in(match.groups[2]);
        day = number_in(match.groups[3]);
    } else if (regex_find(arena, "\\b(\\d{4})\\b", text, &match)) {
        Match number;
        month = month_in(arena, text);
        if (regex_find(arena, "(?<![\\d:])(\\d\\d?)(?![\\d:])", text, &number))
            day = number_in(number.groups[1]);
    } else {
        return;
    }
    if (number_in(match.groups[1]) < FIRST_YEAR)
        return;
    metadata->year = number_in(match.groups[1]);
    metadata->date = str_format(arena, "%d-%02d-%02d", metadata->year, month, day);
    if (month < 1 || month > MONTHS_A_YEAR)
        metadata->date.len = S("2024").len;
    else if (day < 1 || day > MOST_DAYS)
        metadata->date.len = S("2024-01").len;
}

/* A page that does not name its site still ends its title with it, after a bar. */
static Str choose_site(const Page *page)
{
    Str site = first_value(page, SITES);
    if (site.len && str_first(site) != '@')
        return site;
    Str title = value_of(page, "<title>");
    size_t bar = str_find_last(title, '|');
    return bar == STR_NOT_FOUND ? S("") : str_trim(str_skip(title, bar + 1));
}

Metadata metadata_read(Arena *arena, const DomNode *html)
{
    Page page = {arena};
    gather(&page, html);
    Metadata metadata = {.site = choose_site(&page),
                         .description = first_value(&page, DESCRIPTIONS)};
    metadata.title = choose_title(&page, metadata.site);
    for (const char *const *name = AUTHORS; *name && !metadata.authors.count; name++)
        metadata.authors = authors_under(&page, *name);
    for (const char *const *name = DATES; *name && !metadata.year; name++)
        read_date(arena, value_of(&page, *name), &metadata);
    return metadata;
}
