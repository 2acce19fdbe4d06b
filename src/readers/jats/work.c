/* The header and the references, which describe a work in the same elements. */
#include "doc/work.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "readers/jats/parts.h"
#include "refs/identifier.h"
#include "refs/names/names.h"
#include "refs/parse/parse.h"

typedef struct {
    Map ids;
    Strs texts;
} Affiliations;

static Str field(Arena *arena, const xmlNode *parent, const char *name)
{
    return xml_text(arena, xml_find(parent, name));
}

static int year_in(Arena *arena, const xmlNode *parent)
{
    Match match;
    int64_t year = 0;
    if (regex_find(arena, "[0-9]{4}", field(arena, parent, "year"), &match))
        str_to_int(match.groups[0], &year);
    return (int)year;
}

static void read_identifiers(Arena *arena, const xmlNode *parent, const char *name, Work *work)
{
    XML_EACH (id, parent, name) {
        Str text = xml_text(arena, id);
        Str address = xml_attribute_line(arena, id, "href");
        Str both = str_format(arena, "%.*s %.*s", STR_ARG(address), STR_ARG(text));
        ArxivId arxiv;
        if (xml_has(id, "pub-id-type", "pmid"))
            work->pmid = text;
        else if (xml_has(id, "ext-link-type", "pmid"))
            work->pmid = address;
        else if (xml_has(id, "ext-link-type", "google-scholar"))
            paper_read_lookup(arena, address, work);
        else if (arxiv_find(arena, both, &arxiv) ||
                 (xml_has(id, "pub-id-type", "arxiv") && arxiv_parse(arena, text, &arxiv)))
            work->arxiv = arxiv.id;
        else if (!work->doi.len)
            work->doi = doi_find(arena, both);
        if (!work->doi.len && !work->url.len && str_starts(address, S("http")))
            work->url = address;
    }
}

static void read_place(Arena *arena, const xmlNode *parent, Work *work)
{
    work->volume = xml_text(arena, xml_child(parent, "volume"));
    work->issue = xml_text(arena, xml_child(parent, "issue"));
    Buf pages = buf_new(arena);
    buf_add(&pages, xml_text(arena, xml_child(parent, "fpage")));
    buf_add_part(&pages, S("-"), xml_text(arena, xml_child(parent, "lpage")));
    work->page_range =
        pages.len ? buf_str(&pages) : xml_text(arena, xml_child(parent, "elocation-id"));
}

/* An element's own words: without its label, or the members that a group lists. */
static Str own_words(Arena *arena, const xmlNode *element)
{
    DomNode *root = jats_dom(arena, element);
    Buf text = buf_new(arena);
    DOM_CHILDREN (DomNode, child, root) {
        if (str_equal(child->name, S("label")) || str_equal(child->name, S("contrib-group")) ||
            (child->tag == GUMBO_TAG_SUP && !str_trim(buf_str(&text)).len))
            continue;
        Str piece = dom_raw_text(arena, child);
        if (!dom_is_text(child) && rune_is_alnum(utf8_last(buf_str(&text))) &&
            rune_is_upper(utf8_first(piece)))
            buf_add(&text, S(", "));
        buf_add(&text, piece);
    }
    return utf8_collapse_spaces(arena, buf_str(&text));
}

/* Nobody, unless `node` is a name. */
static Author read_name(Arena *arena, const xmlNode *node)
{
    if (xml_is(node, "collab"))
        return (Author){.family = own_words(arena, node)};
    if (xml_is(node, "name-alternatives"))
        node = xml_child(node, "name");
    if (!xml_is(node, "name") && !xml_is(node, "string-name"))
        return (Author){0};
    if (!xml_child(node, "surname"))
        return names_split_one(arena, xml_words(arena, node));
    return (Author){field(arena, node, "given-names"), field(arena, node, "surname"),
                    .suffix = field(arena, node, "suffix")};
}

static void add_names(Arena *arena, const xmlNode *parent, Authors *authors)
{
    for (const xmlNode *child = parent->children; child; child = child->next) {
        Author author = read_name(arena, child);
        if (author.family.len)
            VEC_PUSH(arena, authors, author);
    }
}

static void index_affiliations(Arena *arena, const xmlNode *parent, Affiliations *index)
{
    for (const xmlNode *child = parent->children; child; child = child->next) {
        if (xml_is(child, "aff")) {
            *map_slot(arena, &index->ids, xml_attribute(child, "id")) = index->texts.count;
            VEC_PUSH(arena, &index->texts, own_words(arena, child));
        } else if (xml_name(child).len) {
            index_affiliations(arena, child, index);
        }
    }
}

static void add_contributor(Arena *arena, const xmlNode *contrib, const Affiliations *index,
                            Authors *authors)
{
    Authors names = {0};
    add_names(arena, contrib, &names);
    if (!names.count)
        return;
    Author author = names.items[0];
    author.email = field(arena, contrib, "email");
    Match match;
    if (regex_find(arena, "(?:\\d{4}-){3}\\d{3}[\\dX]", field(arena, contrib, "contrib-id"),
                   &match))
        author.orcid = match.groups[0];
    XML_EACH (aff, contrib, "aff")
        VEC_PUSH(arena, &author.affiliations, own_words(arena, aff));
    XML_EACH (xref, contrib, "xref") {
        for (Str ids = xml_attribute(xref, "rid"); ids.len;) {
            const size_t *at = map_find(&index->ids, str_cut(&ids, ' '));
            if (at && *at < index->texts.count)
                VEC_PUSH(arena, &author.affiliations, index->texts.items[*at]);
        }
    }
    /* The only affiliation needs no marks. */
    if (!author.affiliations.count && index->texts.count == 1)
        author.affiliations = index->texts;
    VEC_PUSH(arena, authors, author);
}

/* A notice of retraction points back, with "retracted-article", and is not itself retracted. */
static bool is_retracted(const xmlNode *meta)
{
    XML_EACH (link, meta, "related-article")
        if (xml_has(link, "related-article-type", "retraction-forward"))
            return true;
    return false;
}

Work jats_header(Arena *arena, const xmlNode *front)
{
    const xmlNode *meta = xml_child(front, "article-meta");
    const xmlNode *titles = xml_child(meta, "title-group");
    const xmlNode *journal = xml_child(front, "journal-meta");
    if (!meta)
        return (Work){0};
    Buf title = buf_new(arena);
    buf_add(&title, jats_line(arena, xml_child(titles, "article-title")));
    buf_add_part(&title, S(": "), jats_line(arena, xml_child(titles, "subtitle")));
    Work work = {.title = buf_str(&title),
                 .year = year_in(arena, xml_child(meta, "pub-date")),
                 .venue = field(arena, journal, "journal-title"),
                 .publisher = field(arena, journal, "publisher-name"),
                 .is_retracted = is_retracted(meta)};
    read_identifiers(arena, meta, "article-id", &work);
    read_place(arena, meta, &work);
    Affiliations index = {0};
    index_affiliations(arena, meta, &index);
    XML_EACH (group, meta, "contrib-group")
        XML_EACH (contrib, group, "contrib")
            if (xml_has(contrib, "contrib-type", "author") || xml_has(contrib, "contrib-type", ""))
                add_contributor(arena, contrib, &index, &work.authors);
    return work;
}

/* A thesis is left to its words, which say for what degree. */
static WorkType read_type(const xmlNode *citation, const Work *work)
{
    static const struct {
        const char *name;
        WorkType type;
    } TYPES[] = {
        {"journal", WORK_ARTICLE}, {"confproc", WORK_CONFERENCE_PAPER}, {"report", WORK_REPORT},
        {"data", WORK_DATASET},    {"software", WORK_SOFTWARE},         {"webpage", WORK_WEB_PAGE},
        {"web", WORK_WEB_PAGE},
    };
    if (xml_has(citation, "publication-type", "book"))
        return work->title.len && work->venue.len ? WORK_CHAPTER : WORK_BOOK;
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (xml_has(citation, "publication-type", TYPES[i].name))
            return TYPES[i].type;
    return WORK_UNKNOWN;
}

static Work read_citation(Arena *arena, const xmlNode *citation)
{
    static const char *const TITLES[] = {"article-title", "chapter-title", "part-title",
                                         "data-title", "source"};
    Work work = {.year = year_in(arena, citation),
                 .publisher = field(arena, citation, "publisher-name")};
    size_t tried = 0;
    while (tried < COUNT_OF(TITLES) && !work.title.len)
        work.title = jats_line(arena, xml_child(citation, TITLES[tried++]));
    /* A source is the title of a whole book, but never that of an article. */
    if (tried == COUNT_OF(TITLES) && xml_has(citation, "publication-type", "journal"))
        work.title = (Str){0};
    if (tried < COUNT_OF(TITLES) || !work.title.len)
        work.venue = field(arena, citation, "source");
    if (!work.venue.len)
        work.venue = field(arena, citation, "conf-name");
    add_names(arena, citation, &work.authors);
    XML_EACH (group, citation, "person-group")
        add_names(arena, group,
                  xml_has(group, "person-group-type", "editor") ? &work.editors : &work.authors);
    work.type = read_type(citation, &work);
    work.isbn = field(arena, citation, "isbn");
    read_place(arena, citation, &work);
    read_identifiers(arena, citation, "pub-id", &work);
    read_identifiers(arena, citation, "ext-link", &work);
    return work;
}

/* Fields often abut, and leave their punctuation to a style sheet. */
static Str printed_entry(Arena *arena, const xmlNode *citation)
{
    DomNode *root = jats_dom(arena, citation);
    Buf text = buf_new(arena);
    const DomNode *last = NULL;
    DOM_EACH (const DomNode, node, root) {
        if (!dom_is_text(node))
            continue;
        const DomNode *parent = node->parent;
        if (last && parent->tag != GUMBO_TAG_SUB && parent->tag != GUMBO_TAG_SUP &&
            !dom_contains(last->parent, node) && !dom_contains(parent, last))
            buf_add(&text, str_equal(last->parent->name, S("given-names")) &&
                                   parent->parent != last->parent->parent
                               ? S(", ")
                               : S(" "));
        else if (str_equal(parent->name, S("pub-id")))
            buf_add_char(&text, ' ');
        buf_add(&text, node->text);
        last = node;
    }
    return utf8_collapse_spaces(arena, buf_str(&text));
}

static Reference read_entry(Arena *arena, const xmlNode *citation)
{
    Reference entry = {.work = read_citation(arena, citation)};
    if (xml_is(citation, "element-citation") && (entry.work.title.len || entry.work.venue.len)) {
        Buf raw = buf_new(arena);
        buf_add(&raw, work_describe(arena, &entry.work));
        XML_EACH (comment, citation, "comment")
            buf_add_part(&raw, S(" "), xml_text(arena, comment));
        entry.raw = buf_str(&raw);
        return entry;
    }
    entry.raw = printed_entry(arena, citation);
    Work parsed = reference_parse(arena, entry.raw);
    if (entry.work.title.len && entry.work.authors.count)
        parsed = (Work){.year = parsed.year, .doi = parsed.doi, .arxiv = parsed.arxiv};
    if (entry.work.editors.count) /* whom the parser takes for authors */
        parsed.authors = (Authors){0};
    work_fill_gaps(&entry.work, &parsed);
    return entry;
}

/* One <ref> may hold several works; its id leads to the first. It may also give each work twice, as
 * printed and as fields, and then the two lists pair off in order. */
static void add_entries(Arena *arena, const xmlNode *ref, Bibliography *bibliography)
{
    Str label = str_trim_any(xml_text(arena, xml_child(ref, "label")), "[](). ");
    Str anchor = xml_attribute(ref, "id");
    const xmlNode *twin = xml_child(ref, "element-citation");
    size_t twins = 0;
    XML_EACH (printed, ref, "mixed-citation")
        twins++;
    for (const xmlNode *child = ref->children; child; child = child->next) {
        bool is_twin = twins && xml_is(child, "element-citation");
        twins -= is_twin;
        if (!xml_name(child).len || xml_is(child, "label") || is_twin)
            continue;
        const xmlNode *fields = xml_child(child, "element-citation");
        const xmlNode *printed = xml_child(child, "mixed-citation");
        if (twin && xml_is(child, "mixed-citation")) {
            printed = child;
            fields = twin;
            twin = xml_next(twin, "element-citation");
        }
        Reference entry = read_entry(arena, fields ? fields : child);
        if (printed)
            entry.raw = printed_entry(arena, printed);
        if (!entry.raw.len)
            continue;
        entry.label = label;
        paper_add_reference(arena, bibliography, entry);
        paper_add_anchor(arena, bibliography, anchor);
        paper_add_anchor(arena, bibliography, xml_attribute(child, "id"));
        paper_add_anchor(arena, bibliography, xml_attribute(fields, "id"));
        anchor = label = (Str){0};
    }
}

static void find_entries(Arena *arena, const xmlNode *parent, Bibliography *bibliography)
{
    for (const xmlNode *child = parent->children; child; child = child->next) {
        if (xml_is(child, "ref"))
            add_entries(arena, child, bibliography);
        else if (xml_name(child).len)
            find_entries(arena, child, bibliography);
    }
}

Bibliography jats_bibliography(Arena *arena, const xmlNode *article)
{
    Bibliography bibliography = {0};
    find_entries(arena, article, &bibliography);
    return bibliography;
}
