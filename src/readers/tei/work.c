/* A biblStruct describes the paper itself in the header, and a cited work in the bibliography. Its
 * `analytic` is the article and its `monogr` what holds the article; a book has only the latter. */
#include "doc/work.h"
#include "base/buf.h"
#include "base/regex.h"
#include "readers/tei/parts.h"
#include "refs/identifier.h"

static Str join_children(Arena *arena, const xmlNode *parent, const char *name, Str separator)
{
    Buf joined = buf_new(arena);
    XML_EACH (child, parent, name)
        buf_add_part(&joined, separator, xml_text(arena, child));
    return buf_str(&joined);
}

/* As printed, less its mark, when GROBID kept that; otherwise from its parts. */
static Str read_affiliation(Arena *arena, const xmlNode *node)
{
    const xmlNode *raw = xml_child(node, "note");
    if (xml_has(raw, "type", "raw_affiliation")) {
        Str text = xml_words(arena, raw);
        str_take_prefix(&text, xml_text(arena, xml_child(raw, "label")));
        return str_trim(text);
    }
    Buf text = buf_new(arena);
    buf_add(&text, join_children(arena, node, "orgName", S(", ")));
    const xmlNode *address = xml_child(node, "address");
    for (const xmlNode *part = address ? address->children : NULL; part; part = part->next)
        buf_add_part(&text, S(", "), xml_text(arena, part));
    return text.len ? buf_str(&text) : xml_words(arena, node);
}

static Author read_author(Arena *arena, const xmlNode *node)
{
    const xmlNode *name = xml_child(node, "persName");
    Author author = {
        .given = join_children(arena, name, "forename", S(" ")),
        .family = join_children(arena, name, "surname", S(" ")),
        .email = xml_text(arena, xml_child(node, "email")),
        .suffix = xml_text(arena, xml_child(name, "genName")),
    };
    if (!author.family.len) {
        author.given = (Str){0};
        author.family = xml_words(arena, name ? name : xml_child(node, "orgName"));
    }
    XML_EACH (idno, node, "idno")
        if (xml_has(idno, "type", "ORCID"))
            author.orcid = xml_text(arena, idno);
    XML_EACH (child, node, "affiliation") {
        Str affiliation = read_affiliation(arena, child);
        if (affiliation.len)
            VEC_PUSH(arena, &author.affiliations, affiliation);
    }
    return author;
}

/* GROBID writes an affiliation that it ties to nobody as an author with no name. When there is just
 * one, it is that of every author who has none. */
static Authors read_authors(Arena *arena, const xmlNode *parent, const char *element)
{
    Authors authors = {0};
    Strs unclaimed = {0};
    XML_EACH (node, parent, element) {
        Author author = read_author(arena, node);
        if (author.family.len) {
            VEC_PUSH(arena, &authors, author);
            continue;
        }
        VEC_EACH (const Str, affiliation, &author.affiliations)
            VEC_PUSH(arena, &unclaimed, *affiliation);
    }
    VEC_EACH (Author, author, &authors)
        if (unclaimed.count == 1 && !author->affiliations.count)
            VEC_PUSH(arena, &author->affiliations, unclaimed.items[0]);
    return authors;
}

int tei_read_year(Arena *arena, const xmlNode *node)
{
    static const char YEAR[] = "(?<!\\d)(?:1[5-9]|20)\\d\\d(?!\\d)";
    const xmlNode *date = xml_find(node, "date");
    Match match;
    int64_t year = 0;
    if (regex_find(arena, YEAR, xml_attribute_line(arena, date, "when"), &match) ||
        regex_find(arena, YEAR, xml_text(arena, date), &match))
        str_to_int(match.groups[0], &year);
    return (int)year;
}

static Str read_scope(Arena *arena, const xmlNode *scope)
{
    Buf range = buf_new(arena);
    buf_add(&range, xml_attribute_line(arena, scope, "from"));
    buf_add_part(&range, S("-"), xml_attribute_line(arena, scope, "to"));
    return range.len ? buf_str(&range) : xml_text(arena, scope);
}

static void read_imprint(Arena *arena, Work *work, const xmlNode *imprint)
{
    work->year = tei_read_year(arena, imprint);
    work->publisher = xml_text(arena, xml_child(imprint, "publisher"));
    XML_EACH (scope, imprint, "biblScope") {
        if (xml_has(scope, "unit", "volume"))
            work->volume = read_scope(arena, scope);
        else if (xml_has(scope, "unit", "issue"))
            work->issue = read_scope(arena, scope);
        else if (xml_has(scope, "unit", "page"))
            work->page_range = read_scope(arena, scope);
    }
}

/* The first title is the work's own, unless it is a journal's or a series'. */
static void read_titles(Arena *arena, Work *work, const xmlNode *analytic, const xmlNode *monogr)
{
    work->title = xml_text(arena, xml_child(analytic, "title"));
    XML_EACH (node, monogr, "title") {
        bool is_serial = xml_has(node, "level", "j") || xml_has(node, "level", "s");
        if (!work->title.len && !is_serial)
            work->title = xml_text(arena, node);
        else if (!work->venue.len)
            work->venue = xml_text(arena, node);
    }
    if (!work->venue.len)
        work->venue = xml_words(arena, xml_child(monogr, "meeting"));
}

static void find_identifiers(Arena *arena, Work *work, Str text)
{
    ArxivId arxiv;
    if (!work->doi.len)
        work->doi = doi_find(arena, text);
    if (!work->arxiv.len && arxiv_find(arena, text, &arxiv))
        work->arxiv = arxiv.id;
}

static void read_identifiers(Arena *arena, Work *work, const xmlNode *parent)
{
    XML_EACH (idno, parent, "idno") {
        Str text = xml_text(arena, idno);
        ArxivId arxiv;
        if (xml_has(idno, "type", "PMID"))
            work->pmid = text;
        else if (xml_has(idno, "type", "ISBN"))
            work->isbn = text;
        else if (xml_has(idno, "type", "key"))
            work->key = text;
        else if (xml_has(idno, "type", "arXiv") && arxiv_parse(arena, text, &arxiv))
            work->arxiv = arxiv.id;
        else
            find_identifiers(arena, work, text);
    }
    Str url = xml_attribute_line(arena, xml_child(parent, "ptr"), "target");
    if (!work->url.len && str_starts_nocase(url, S("http")))
        work->url = url;
}

Work tei_read_work(Arena *arena, const xmlNode *entry)
{
    const xmlNode *analytic = xml_child(entry, "analytic");
    const xmlNode *monogr = xml_child(entry, "monogr");
    Work work = {.authors = read_authors(arena, analytic, "author")};
    if (!work.authors.count)
        work.authors = read_authors(arena, monogr, "author");
    work.editors = read_authors(arena, monogr, "editor");
    work.type = work_type_named(xml_attribute(entry, "type"));
    work.is_retracted = xml_has(entry, "status", "retracted");
    read_titles(arena, &work, analytic, monogr);
    read_imprint(arena, &work, xml_child(monogr, "imprint"));
    read_identifiers(arena, &work, analytic);
    read_identifiers(arena, &work, monogr);
    read_identifiers(arena, &work, entry);
    find_identifiers(arena, &work, work.url);
    return work;
}

static Str read_raw(Arena *arena, const xmlNode *entry)
{
    if (xml_is(entry, "bibl"))
        return xml_text(arena, entry);
    XML_EACH (note, entry, "note")
        if (xml_has(note, "type", "raw_reference"))
            return xml_text(arena, note);
    return (Str){0};
}

static Reference read_reference(Arena *arena, const xmlNode *entry)
{
    Reference reference = {.raw = read_raw(arena, entry), .work = tei_read_work(arena, entry)};
    Match label;
    if (regex_find(arena, "^\\[([^\\]\\s]{1,12})\\] ?|^(\\d{1,3})\\. ", reference.raw, &label)) {
        reference.label = label.groups[label.groups[1].len ? 1 : 2];
        reference.raw = str_skip(reference.raw, label.end);
    }
    find_identifiers(arena, &reference.work, reference.raw);
    /* When GROBID cannot parse an entry, its words end up in notes. */
    if (!reference.raw.len && !reference.work.title.len && !reference.work.venue.len)
        reference.raw = xml_words(arena, entry);
    return reference;
}

void tei_read_bibliography(Arena *arena, const xmlNode *root, References *references, Map *ids)
{
    for (const xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (xml_is(root, "listBibl") && (xml_is(node, "biblStruct") || xml_is(node, "bibl"))) {
            Reference reference = read_reference(arena, node);
            reference.id = str_format(arena, "b%zu", references->count);
            *map_slot(arena, ids, xml_attribute(node, "id")) = references->count;
            VEC_PUSH(arena, references, reference);
        } else if (xml_name(node).len) {
            tei_read_bibliography(arena, node, references, ids);
        }
    }
}
