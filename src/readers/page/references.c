/* The reference list is the element, under a heading that names it, with the most children that
 * mention a year. An entry's links give its identifiers, and its classes may mark its fields. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"
#include "doc/work.h"
#include "readers/page/parts.h"
#include "refs/identifier.h"
#include "refs/names/names.h"
#include "refs/parse/parse.h"
#include "text/url.h"

enum {
    MAX_HEADING_NODES = 32,
    MAX_MARKED_NODES = 64, /* in a button or a field */
};

static const char BUTTON[] =
    "(?i)^\\[?(?:(?:view |free |pmc free )?(?:article|full text)|chapter|book|doi|link|cas|ads|isi|"
    "crossref(?: full text)?|pubmed(?: central| abstract|/ncbi)?|medline|google scholar|math|"
    "mathscinet|scopus|web of science|openurl|pdf|abstract|publisher full text)\\]?$";

static bool mentions_year(Arena *arena, const DomNode *node)
{
    return dom_is_text(node) && regex_test(arena, "(?<!\\d)(?:1[6-9]|20)\\d\\d(?!\\d)", node->text);
}

/* The end of what a heading heads. */
static DomNode *end_of_part(const DomNode *root, const DomNode *heading)
{
    DomNode *node = heading->end;
    while (node < root->end &&
           (!dom_heading_level(node) || dom_heading_level(node) > dom_heading_level(heading)))
        node++;
    return node;
}

static DomNodes entries_between(Arena *arena, DomNode *start, const DomNode *end)
{
    size_t count = (size_t)(end - start);
    size_t *years = NEW_ARRAY(arena, size_t, count + 1); /* before each node */
    size_t *votes = NEW_ARRAY(arena, size_t, count + 1); /* the last is for outer elements */
    for (size_t i = 0; i < count; i++)
        years[i + 1] = years[i] + mentions_year(arena, start + i);
    const DomNode *list = NULL;
    size_t most = 0;
    for (DomNode *node = start; node < end; node++) {
        if (node->end > end || !dom_is_block(node) ||
            years[node->end - start] == years[node - start])
            continue;
        size_t *vote = &votes[node->parent >= start ? (size_t)(node->parent - start) : count];
        if (++*vote > most || (*vote == most && node->tag == GUMBO_TAG_LI && most == 1)) {
            most = *vote;
            list = node->parent;
        }
    }
    DomNodes entries = {0};
    for (DomNode *node = start; node < end; node++)
        if (node->parent == list && node->end <= end && !node->dropped && dom_is_block(node) &&
            !dom_heading_level(node))
            VEC_PUSH(arena, &entries, node);
    return entries;
}

/* Drops a list's heading, and any button after it that offers it as a file. */
static void drop_trimmings(Arena *arena, DomNode *heading, DomNode *after, const DomNode *end)
{
    heading->dropped = true;
    for (DomNode *node = after; node < end; node++)
        if (node->tag == GUMBO_TAG_A && node->end - node <= MAX_MARKED_NODES)
            node->dropped = regex_test(arena, "(?i)^(?:download|export) (?:all )?references",
                                       dom_text(arena, node));
}

static DomNodes find_entries(Arena *arena, DomNode *root)
{
    DomNodes best = {0};
    DomNode *best_heading = NULL;
    for (DomNode *node = root; node < root->end;) {
        if (!dom_heading_level(node) || node->end - node > MAX_HEADING_NODES ||
            !(dom_has_class(node, S("ltx_title_bibliography")) ||
              heading_is_references(arena, dom_text(arena, node)))) {
            node++;
            continue;
        }
        DomNode *end = end_of_part(root, node);
        DomNodes entries = entries_between(arena, node->end, end);
        if (entries.count > best.count) {
            best = entries;
            best_heading = node;
        }
        node = end;
    }
    if (best_heading && best.count <= PAGE_MAX_REFERENCES)
        drop_trimmings(arena, best_heading, VEC_LAST(&best)[0]->end,
                       end_of_part(root, best_heading));
    return best;
}

static void read_link(LinkBase *base, DomNode *link, Work *work)
{
    Arena *arena = base->arena;
    Str url = links_target(base, link);
    link->dropped = regex_test(arena, BUTTON, dom_text(arena, link));
    Match match;
    ArxivId arxiv;
    if (regex_find(arena, "(?:pubmed\\.ncbi[\\w.]+|/pubmed)/(\\d+)", url, &match))
        work->pmid = match.groups[1];
    else if (arxiv_parse(arena, url, &arxiv))
        work->arxiv = arxiv.id;
    else if (!work->doi.len && str_contains(url, S("doi.org/")))
        work->doi = doi_find(arena, url_decode(arena, url));
    else if (str_contains(url, S("/scholar_lookup?")))
        paper_read_lookup(arena, url, work);
    else if (!work->url.len && !link->dropped && !str_contains(url, S("scholar.google.")) &&
             !links_is_on_site(base, url))
        work->url = url;
}

static Str take_label(Arena *arena, DomNode *entry)
{
    DomNode *tag = dom_find_class(entry, S("ltx_tag_bibitem"));
    DomNode *first = entry;
    while (!tag && first + 1 < entry->end && !str_trim(first->text).len)
        first++;
    Match match;
    Str text = utf8_collapse_spaces(arena, tag ? dom_text(arena, tag) : first->text);
    bool is_label = regex_find(arena, "^(?|\\[([^]]{1,16})\\]|\\(?(\\d{1,3})[.)]?)$", text, &match);
    if (tag || is_label)
        (tag ? tag : first)->dropped = true;
    return is_label ? match.groups[1] : (Str){0};
}

/* Reads the fields that classes mark. Returns the title's element if it precedes the authors. */
static DomNode *read_marked_fields(Arena *arena, DomNode *entry, Work *work)
{
    DomNode *title = NULL;
    bool title_leads = false;
    DOM_EACH (DomNode, node, entry) {
        Str classes = dom_attribute(node, S("class"));
        if (!classes.len || node->end - node > MAX_MARKED_NODES)
            continue;
        if (regex_test(arena, "ltx_bib_(?:cited|links)", classes)) {
            node->dropped = true;
        } else if (!title &&
                   regex_test(arena, "(?i)(?:article|ref\\w*|bib)[-_]*title\\b", classes)) {
            title = node;
            work->title = str_trim_end(utf8_collapse_spaces(arena, dom_text(arena, node)), ".");
        } else if (title && node->tag == GUMBO_TAG_LI && str_contains(classes, S("author"))) {
            Str name = utf8_collapse_spaces(arena, dom_text(arena, node));
            VEC_PUSH(arena, &work->authors, names_split_one(arena, name));
            node->dropped = title_leads = true;
        }
    }
    return title_leads ? title : NULL;
}

static Reference read_entry(LinkBase *base, DomNode *element)
{
    Arena *arena = base->arena;
    Reference entry = {.label = take_label(arena, element)};
    DOM_EACH (DomNode, node, element)
        if (node->tag == GUMBO_TAG_A && node->end - node <= MAX_MARKED_NODES)
            read_link(base, node, &entry.work);
    DomNode *leading_title = read_marked_fields(arena, element, &entry.work);
    if (leading_title)
        leading_title->dropped = true;
    entry.raw = paper_line(&(Walker){arena, .options = {base}}, element).text;
    entry.raw = regex_replace(arena, "(?:\\s*+(?:\\[\\s*\\]|\\||External Links:))++\\s*$",
                              entry.raw, S(""));
    if (leading_title)
        entry.raw = str_format(arena, "%.*s. %.*s. %.*s",
                               STR_ARG(work_authors(arena, &entry.work, SIZE_MAX)),
                               STR_ARG(entry.work.title), STR_ARG(entry.raw));
    if (!entry.label.len)
        entry.label = reference_take_label(&entry.raw);
    return entry;
}

/* Tags come in the list's order, but may leave entries out; so each must fit its entry. */
static bool describes(Arena *arena, const Reference *tag, const Reference *entry)
{
    return tag->work.title.len && !tag->raw.len &&
           str_contains(utf8_squash(arena, entry->raw), utf8_squash(arena, tag->work.title));
}

/* What is known already outranks what is parsed, but for authors, of whom a tag may name one. */
static void complete_from_text(Arena *arena, Reference *entry)
{
    Work *work = &entry->work;
    Work parsed = reference_parse(arena, entry->raw);
    Str rest = entry->raw;
    if (work->title.len && str_take_prefix(&rest, work->title)) {
        rest = str_trim_any(rest, ".?! ");
        parsed.authors = names_split_list(arena, str_cut(&rest, '.'));
    }
    if (parsed.authors.count > work->authors.count)
        work->authors = parsed.authors;
    work_fill_gaps(work, &parsed);
}

/* Adds the tagged entries up to number `last` that a shortened list leaves out. */
static void add_unlisted(Arena *arena, Bibliography *bibliography, const References *tagged,
                         size_t last)
{
    for (size_t i = bibliography->references.count; i < MIN(last, tagged->count); i++) {
        Reference entry = tagged->items[i];
        entry.label = bibliography->anchors.count ? str_format(arena, "%zu", i + 1) : entry.label;
        paper_add_reference(arena, bibliography, entry);
    }
}

static void add_entry(Arena *arena, Bibliography *bibliography, Reference entry,
                      const DomNode *element)
{
    complete_from_text(arena, &entry);
    paper_add_reference(arena, bibliography, entry);
    DOM_EACH (const DomNode, node, element) {
        paper_add_anchor(arena, bibliography, dom_attribute(node, S("id")));
        paper_add_anchor(arena, bibliography, dom_attribute(node, S("name")));
    }
}

Bibliography page_take_references(LinkBase *base, DomNode *root, const References *tagged,
                                  Document *doc)
{
    Arena *arena = base->arena;
    Bibliography bibliography = {0};
    DomNodes elements = find_entries(arena, root);
    if ((elements.count ? elements.count : tagged->count) > PAGE_MAX_REFERENCES) {
        doc_warn(arena, doc,
                 "The page has more than the limit of %d references, so they are not parsed.",
                 PAGE_MAX_REFERENCES);
        return bibliography;
    }
    size_t untagged = 0;
    for (size_t i = 0; i < elements.count; i++) {
        DomNode *element = elements.items[i];
        Reference entry = read_entry(base, element);
        element->dropped = true;
        if (!entry.raw.len)
            continue;
        if (!entry.label.len && element->parent->tag == GUMBO_TAG_OL)
            entry.label = str_format(arena, "%zu", i + 1);
        int64_t number = 0;
        if (tagged->count > elements.count && str_to_int(entry.label, &number) && number > 0)
            add_unlisted(arena, &bibliography, tagged, (size_t)number - 1);
        size_t tag = bibliography.references.count - untagged;
        if (tag < tagged->count && describes(arena, &tagged->items[tag], &entry))
            work_fill_gaps(&entry.work, &tagged->items[tag].work);
        else if (tagged->count + untagged < elements.count)
            untagged++;
        add_entry(arena, &bibliography, entry, element);
    }
    if (!elements.count)
        add_unlisted(arena, &bibliography, tagged, SIZE_MAX);
    doc->references = bibliography.references;
    return bibliography;
}

bool page_cite(Walker *walker, const Bibliography *bibliography, const DomNode *element)
{
    if (element->tag != GUMBO_TAG_A)
        return false;
    Str fragment = dom_attribute(element, S("href"));
    str_cut(&fragment, '#');
    return paper_cite(walker, bibliography, element, fragment);
}
