/* One pass over the <meta> tags. A citation_reference holds either a printed entry or the same
 * fields as the page itself, as in "citation_title=…; citation_author=…". */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/work.h"
#include "readers/page/parts.h"
#include "refs/identifier.h"
#include "refs/names/names.h"
#include "refs/parse/parse.h"

static const struct {
    const char *name;
    size_t offset;
} TEXT_FIELDS[] = {
    {"title", offsetof(Work, title)},
    {"journal_title", offsetof(Work, venue)},
    {"conference_title", offsetof(Work, venue)},
    {"inbook_title", offsetof(Work, venue)},
    {"volume", offsetof(Work, volume)},
    {"issue", offsetof(Work, issue)},
    {"pages", offsetof(Work, page_range)},
    {"firstpage", offsetof(Work, page_range)},
    {"publisher", offsetof(Work, publisher)},
    {"pmid", offsetof(Work, pmid)},
};

static bool is(Str name, const char *wanted)
{
    return str_equal_nocase(name, str_from(wanted));
}

static void set_author_field(Arena *arena, Work *work, Str name, Str value)
{
    if (is(name, "author") || is(name, "creator") || is(name, "contributor"))
        VEC_PUSH(arena, &work->authors, names_split_one(arena, value));
    else if (is(name, "authors") && !work->authors.count)
        work->authors = names_split_list(arena, value);
    else if (is(name, "author_institution") && work->authors.count)
        VEC_PUSH(arena, &VEC_LAST(&work->authors)->affiliations, value);
    else if (is(name, "author_email") && work->authors.count)
        VEC_LAST(&work->authors)->email = value;
}

/* `name` is without its prefix. */
static void set_field(Arena *arena, Work *work, Str name, Str value)
{
    for (size_t i = 0; i < COUNT_OF(TEXT_FIELDS); i++)
        if (is(name, TEXT_FIELDS[i].name))
            *(Str *)((char *)work + TEXT_FIELDS[i].offset) = value;
    set_author_field(arena, work, name, value);
    Match match;
    int64_t year = 0;
    ArxivId arxiv;
    if ((is(name, "doi") || is(name, "identifier")) && !work->doi.len)
        work->doi = doi_find(arena, value);
    else if (is(name, "arxiv_id") && arxiv_parse(arena, value, &arxiv))
        work->arxiv = arxiv.id;
    else if (is(name, "lastpage") && work->page_range.len &&
             !str_contains(work->page_range, S("-")))
        work->page_range =
            str_format(arena, "%.*s-%.*s", STR_ARG(work->page_range), STR_ARG(value));
    else if ((is(name, "publication_date") || (str_ends(name, S("date")) && !work->year)) &&
             regex_find(arena, "[0-9]{4}", value, &match) && str_to_int(match.groups[0], &year))
        work->year = (int)year;
}

static Reference read_reference(Arena *arena, Str value)
{
    if (!str_starts(value, S("citation_")))
        return (Reference){.raw = value, .work = reference_parse(arena, value)};
    Reference entry = {0};
    Match match = {0};
    while (regex_next(arena, "citation_(\\w+)=\\s*(.*?)(?:;\\s*(?=citation_)|;?$)", value, &match))
        if (match.groups[2].len)
            set_field(arena, &entry.work, match.groups[1], match.groups[2]);
    return entry;
}

static void read_tag(Arena *arena, Highwire *tags, Str name, Str value)
{
    if (is(name, "reference") && tags->references.count <= PAGE_MAX_REFERENCES)
        VEC_PUSH(arena, &tags->references, read_reference(arena, value));
    else if (is(name, "abstract"))
        tags->abstract = str_trim(regex_replace(arena, "</?[a-z:]+>", value, S("")));
    else if (is(name, "keywords"))
        while (value.len)
            VEC_PUSH(arena, &tags->keywords, str_trim(str_cut(&value, ';')));
    else
        set_field(arena, &tags->work, name, value);
}

Highwire highwire_read(Arena *arena, const DomNode *html)
{
    Highwire tags = {0};
    Work dublin = {0};
    DOM_EACH (const DomNode, node, html) {
        if (node->tag != GUMBO_TAG_META)
            continue;
        Str name = dom_attribute(node, S("name"));
        Str value = utf8_collapse_spaces(arena, dom_attribute(node, S("content")));
        if (value.len && str_take_prefix(&name, S("citation_")))
            read_tag(arena, &tags, name, value);
        else if (value.len && str_take_prefix(&name, S("dc.")))
            set_field(arena, &dublin, name, value);
    }
    work_fill_gaps(&tags.work, &dublin);
    const Work *work = &tags.work;
    tags.is_scholarly = work->title.len && (work->doi.len || work->arxiv.len || work->venue.len);
    return tags;
}
