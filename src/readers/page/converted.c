/* pandoc's HTML has a title block, empty citations that name their keys, and the footnotes in a
 * list at the end. A manuscript is a paper if it has an abstract or references. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/marks.h"
#include "html/blocks/walker.h"
#include "readers/page/page.h"
#include "readers/page/parts.h"
#include "refs/cite/cite.h"
#include "refs/names/names.h"

typedef struct {
    DomNode *root;
    Bibliography bibliography;
    Map notes; /* from a footnote's id to its place after `root` */
    bool numbers_floats;
    int tables, figures, top_headings;
} Reader;

static void read_title_block(Walker *walker, DomNode *header, Document *doc)
{
    Arena *arena = walker->arena;
    DOM_CHILDREN (DomNode, part, header) {
        Match year;
        int64_t number = 0;
        part->dropped = true;
        if (dom_has_class(part, S("title"))) {
            Block title = paper_line(walker, part);
            doc->work.title = block_marked_text(arena, &title);
        } else if (dom_has_class(part, S("author"))) {
            Str line = part->end > part + 1 ? utf8_collapse_spaces(arena, part[1].text) : S("");
            Authors names = names_split_list(arena, line);
            VEC_EACH (const Author, name, &names)
                VEC_PUSH(arena, &doc->work.authors, *name);
        } else if (dom_has_class(part, S("date")) &&
                   regex_find(arena, "\\b(?:19|20)\\d\\d\\b", dom_text(arena, part), &year) &&
                   str_to_int(year.groups[0], &number)) {
            doc->work.year = (int)number;
        } else if (dom_has_class(part, S("abstract"))) {
            DomNode *heading = dom_find_class(part, S("abstract-title"));
            if (heading)
                heading->dropped = true;
            const Sections *text = &paper_aside(walker, part)->sections;
            doc->abstract = paper_abstract(arena, text->items, text->count);
        } else {
            part->dropped = false;
        }
    }
}

static void take_footnotes(Arena *arena, Reader *reader)
{
    const DomNode *list = NULL;
    DOM_EACH (DomNode, node, reader->root) {
        node->dropped |=
            dom_has_class(node, S("footnote-back")) || dom_has_class(node, S("footnotes"));
        if (dom_has_class(node, S("footnotes")))
            list = node;
        if (list && dom_contains(list, node) && dom_has_attribute(node, S("id")))
            *map_slot(arena, &reader->notes, dom_attribute(node, S("id"))) =
                (size_t)(node - reader->root);
    }
}

/* A note is read once, so that one which calls itself ends. */
static bool walk_note(Walker *walker, Reader *reader, const DomNode *mark)
{
    size_t *place =
        map_slot(walker->arena, &reader->notes, str_skip(dom_attribute(mark, S("href")), 1));
    const DomNode *note = *place ? reader->root + *place : NULL;
    *place = 0;
    Str label = dom_text(walker->arena, mark);
    paper_note_mark(walker, label);
    if (note)
        paper_note(walker, label, note);
    return true;
}

static bool walk_citation(Walker *walker, const Reader *reader, const DomNode *citation)
{
    Composer *composer = &walker->composer;
    Str keys = dom_attribute(citation, S("data-cites"));
    if (citation->end > citation + 1)
        return false;
    compose_text(composer, S("["));
    while (keys.len) {
        Str key = str_cut(&keys, ' ');
        const size_t *index = map_find(&reader->bibliography.anchors, key);
        const Reference *entry = index ? &reader->bibliography.references.items[*index] : NULL;
        size_t span = entry ? compose_open(composer, SPAN_CITATION, entry->id) : 0;
        compose_text(composer, entry && entry->label.len
                                   ? entry->label
                                   : str_format(walker->arena, "@%.*s", STR_ARG(key)));
        if (entry)
            compose_close(composer, span);
        compose_text(composer, keys.len ? S(", ") : S("]"));
    }
    return true;
}

/* Puts "Table 2: " before a caption. */
static void number_caption(Arena *arena, Reader *reader, DomNode *caption)
{
    bool is_table = caption->tag == GUMBO_TAG_CAPTION;
    int number = is_table ? ++reader->tables : ++reader->figures;
    DOM_EACH (DomNode, node, caption) {
        if (!dom_is_text(node) || dom_has_class(node->parent, S("math")))
            continue;
        node->text = str_format(arena, "%s %d: %.*s", is_table ? "Table" : "Figure", number,
                                STR_ARG(node->text));
        return;
    }
}

static bool hook(Walker *walker, const DomNode *element, void *context)
{
    Reader *reader = context;
    if (dom_has_class(element, S("footnote-ref")))
        return walk_note(walker, reader, element);
    if (dom_has_class(element, S("citation")) && dom_has_attribute(element, S("data-cites")))
        return walk_citation(walker, reader, element);
    if (element->tag == GUMBO_TAG_FIGURE && dom_find(element, GUMBO_TAG_FIGCAPTION) &&
        !walker->flat) {
        const DomNode *caption = dom_find(element, GUMBO_TAG_FIGCAPTION);
        paper_float(walker, element, &(Elements){&caption, 1});
        return true;
    }
    return page_cite(walker, &reader->bibliography, element);
}

/* The pictures are not at hand, and pandoc gives a Word table's caption twice. */
static void prepare(Arena *arena, Reader *reader)
{
    DOM_EACH (DomNode, node, reader->root) {
        bool is_caption = node->tag == GUMBO_TAG_CAPTION || node->tag == GUMBO_TAG_FIGCAPTION;
        node->dropped |= node->tag == GUMBO_TAG_IMG || node->tag == GUMBO_TAG_SCRIPT ||
                         node->tag == GUMBO_TAG_STYLE || node->is_hidden;
        const DomNode *next = node->tag == GUMBO_TAG_P ? dom_next_sibling(node) : NULL;
        next = next && dom_is_text(next) ? dom_next_sibling(next) : next;
        const DomNode *caption =
            next && next->tag == GUMBO_TAG_TABLE ? dom_find(next, GUMBO_TAG_CAPTION) : NULL;
        node->dropped |= caption && str_equal(dom_text(arena, caption), dom_text(arena, node));
        reader->top_headings += node->tag == GUMBO_TAG_H1;
        if (is_caption && reader->numbers_floats)
            number_caption(arena, reader, node);
    }
}

/* pandoc numbers no equations, and refers to one by its key, so that is its label. */
static void label_formulas(Arena *arena, Section *section)
{
    static const char LABEL[] = "\\\\label\\{([^{}]*)\\}";
    Match key;
    VEC_EACH (Block, block, &section->blocks) {
        if (block->type != BLOCK_FORMULA || !regex_find(arena, LABEL, block->text, &key))
            continue;
        block->label = str_format(arena, "(%.*s)", STR_ARG(key.groups[1]));
        block->text = str_trim(regex_replace(arena, LABEL, block->text, S("")));
        block->spans.count = 0;
    }
}

static void take_abstract(Arena *arena, Document *doc)
{
    Sections *sections = &doc->sections;
    for (size_t i = 0; i < MIN(sections->count, (size_t)3) && !doc->abstract.len; i++) {
        Section section = sections->items[i];
        bool is_plain =
            str_equal_nocase(section.title, S("Abstract")) && doc_subtree_end(doc, i) == i + 1;
        VEC_EACH (const Block, block, &section.blocks)
            is_plain = is_plain && block->type == BLOCK_PARAGRAPH;
        if (!is_plain)
            continue;
        section.title = S("");
        doc->abstract = paper_abstract(arena, &section, 1);
        for (sections->count--; i < sections->count; i++)
            sections->items[i] = sections->items[i + 1];
    }
}

Document *page_read_converted(Arena *arena, Str utf8, Str title, bool numbers_floats, Error *err)
{
    DomNode *html = dom_parse(arena, utf8, err);
    if (!html)
        return NULL;
    DomNode *body = dom_find(html, GUMBO_TAG_BODY);
    Document *doc = doc_new(arena, KIND_PAGE);
    doc->work.title = title;
    LinkBase base = links_base(arena, html, S(""));
    Reader reader = {body ? body : html, .numbers_floats = numbers_floats};
    BlockOptions options = {&base, true, hook, &reader};
    prepare(arena, &reader);
    take_footnotes(arena, &reader);
    reader.bibliography = page_take_references(&base, reader.root, &(References){0}, doc);
    DomNode *header = dom_find(reader.root, GUMBO_TAG_HEADER);
    if (header && str_equal(dom_attribute(header, S("id")), S("title-block-header")))
        read_title_block(&(Walker){arena, doc, options, compose_new(arena)}, header, doc);
    options.keeps_title = doc->work.title.len > 0 || reader.top_headings > 1;
    blocks_add(arena, doc, &(DomNodes){&reader.root, 1}, &options);
    VEC_EACH (Section, section, &doc->sections) {
        label_formulas(arena, section);
        if (numbers_floats && !section->number.len && ascii_is_digit(str_first(section->title)))
            paper_split_number(section);
    }
    take_abstract(arena, doc);
    if (doc->abstract.len || doc->references.count)
        doc->kind = KIND_PAPER;
    cite_link_all(arena, doc);
    if (!doc->sections.count && !doc->abstract.len) {
        error_set(err, ERROR_BAD_INPUT, "It has no text.");
        return NULL;
    }
    return links_check(base.bytes, err) && blocks_check(doc, err) ? doc : NULL;
}
