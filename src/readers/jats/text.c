/* The hook that walks what JATS has and HTML has not. An element with no handler gives its text.
 * Floats and notes that are gathered at the end move to the section that first mentions them. */
#include "base/regex.h"
#include "base/utf8.h"
#include "html/blocks/mathml.h"
#include "readers/jats/parts.h"

typedef struct {
    const Bibliography *bibliography;
    Document *doc;
    Map mentions; /* from an id to the section that first refers to it */
    Map marked;   /* from the id of a note to its place in `marks` */
    Strs marks;
    int depth;
    int notes; /* how many have been numbered here for want of a label */
} Reader;

/* The elements that are sections, and what each is called if it has no title. */
static const struct {
    const char *name;
    const char *title;
    Role role;
} SECTIONS[] = {
    {"sec", ""},
    {"app", "Appendix", ROLE_APPENDIX},
    {"ack", "Acknowledgements", ROLE_ACKNOWLEDGEMENTS},
    {"notes", "Notes"},
    {"author-notes", "Author notes"},
    {"glossary", "Glossary"},
    {"bio", "Biography"},
    {"abstract", "Summary"},
    {"trans-abstract", "Translated abstract"},
    {"sub-article", "Related article"},
    {"response", "Response"},
};

static bool is(const DomNode *node, const char *name)
{
    return str_equal(node->name, str_from(name));
}

static DomNode *child_named(const DomNode *parent, const char *name)
{
    DOM_CHILDREN (const DomNode, child, parent)
        if (is(child, name))
            return parent->parent + (child - parent->parent);
    return NULL;
}

/* The text of an element, which the walk will then pass over. */
static Str take_text(const Walker *walker, DomNode *element)
{
    if (!element)
        return (Str){0};
    element->dropped = true;
    return paper_line(walker, element).text;
}

static Str take_title(const Walker *walker, const DomNode *section)
{
    DomNode *front = child_named(section, "front-stub");
    front = front ? front : child_named(section, "front");
    if (front)
        DOM_EACH (DomNode, node, front)
            if (is(node, "article-title"))
                return take_text(walker, node);
    return take_text(walker, child_named(section, "title"));
}

static bool holds_references(const DomNode *section)
{
    return child_named(section, "ref-list") != NULL;
}

static void walk_section(Walker *walker, Reader *reader, const DomNode *element, size_t kind)
{
    walk_end_block(walker);
    size_t count = walker->doc->sections.count;
    Str label = take_text(walker, child_named(element, "label"));
    Section section = {.title = take_title(walker, element), .depth = reader->depth + 1};
    if (label.len && section.title.len) {
        Section labelled = {.title = str_format(walker->arena, "%.*s %.*s", STR_ARG(label),
                                                STR_ARG(section.title))};
        paper_split_number(&labelled);
        section.number = labelled.number;
        section.title = labelled.title;
    } else if (regex_test(walker->arena, "^(?:\\d\\d?[. ]|[IVX]+\\. |Appendix )", section.title)) {
        paper_split_number(&section);
    } else if (!section.title.len) {
        section.title = label.len ? label : str_from(SECTIONS[kind].title);
    }
    section.role = SECTIONS[kind].role;
    section.anchors = utf8_collapse_spaces(walker->arena, dom_attribute(element, S("id")));
    if (section.title.len)
        doc_add_section(walker->arena, walker->doc, section);
    reader->depth += section.title.len > 0;
    walk_children(walker, element);
    walk_end_block(walker);
    reader->depth -= section.title.len > 0;
    Sections *all = &walker->doc->sections;
    if (all->count == count + 1 && !VEC_LAST(all)->blocks.count && holds_references(element))
        all->count--;
}

static bool walk_title(Walker *walker, Reader *reader, const DomNode *title)
{
    (void)reader;
    if (walker->flat)
        return false;
    if (is(title->parent, "app-group"))
        return true; /* each appendix has its own */
    walk_span(walker, title, SPAN_STRONG, S(""));
    walk_end_block(walker);
    return true;
}

static bool walk_apart(Walker *walker, Reader *reader, const DomNode *element)
{
    (void)reader;
    compose_space(&walker->composer);
    walk_children(walker, element);
    compose_space(&walker->composer);
    return true;
}

static bool walk_label(Walker *walker, Reader *reader, const DomNode *label)
{
    if (!walker->starts_item || !is(label->parent, "list-item"))
        return walk_apart(walker, reader, label);
    walk_item_marker(walker, label);
    return true;
}

/* A style sheet raises the mark of a note or a citation, which must not run into a number. */
static bool needs_raising(const Walker *walker, const DomNode *xref)
{
    Str type = dom_attribute(xref, S("ref-type"));
    bool is_mark =
        str_equal(type, S("table-fn")) || (str_equal(type, S("bibr")) && !walker->composer.pending);
    return is_mark && !is(xref->parent, "sup") && xref + 1 < xref->end &&
           ascii_is_alnum(str_first(xref[1].text)) &&
           ascii_is_alnum(str_last(buf_str(&walker->composer.text)));
}

static bool walk_mention(Walker *walker, Reader *reader, const DomNode *xref)
{
    Str ids = dom_attribute(xref, S("rid"));
    if (paper_cite(walker, reader->bibliography, xref, ids))
        return true;
    while (ids.len) {
        Str id = str_cut(&ids, ' ');
        if (!map_find(&reader->mentions, id))
            *map_slot(walker->arena, &reader->mentions, id) =
                MAX(reader->doc->sections.count, 1U) - 1;
    }
    if (!str_equal(dom_attribute(xref, S("ref-type")), S("fn")) || is(xref->parent, "sup"))
        return false;
    Str mark = utf8_collapse_spaces(walker->arena, dom_text(walker->arena, xref));
    *map_slot(walker->arena, &reader->marked, dom_attribute(xref, S("rid"))) = reader->marks.count;
    VEC_PUSH(walker->arena, &reader->marks, mark);
    paper_note_mark(walker, mark);
    return true;
}

static bool walk_xref(Walker *walker, Reader *reader, const DomNode *xref)
{
    if (!needs_raising(walker, xref))
        return walk_mention(walker, reader, xref);
    OpenScript script = compose_open_script(&walker->composer, '^');
    if (!walk_mention(walker, reader, xref))
        walk_flat(walker, xref);
    compose_close_script(&walker->composer, script);
    return true;
}

static bool walk_note(Walker *walker, Reader *reader, const DomNode *note)
{
    bool is_inline = !is(note->parent, "fn-group") && !is(note->parent, "author-notes");
    if (is(note->parent, "table-wrap-foot") ||
        (!is_inline && !map_find(&reader->mentions, dom_attribute(note, S("id")))))
        return false;
    Str label = take_text(walker, child_named(note, "label"));
    const size_t *mark = map_find(&reader->marked, dom_attribute(note, S("id")));
    if (mark && *mark < reader->marks.count)
        label = reader->marks.items[*mark];
    if (is_inline && !label.len)
        label = str_format(walker->arena, "%d", ++reader->notes);
    if (is_inline)
        paper_note_mark(walker, label);
    paper_note(walker, label, note);
    return true;
}

static bool walk_float(Walker *walker, Reader *reader, const DomNode *frame)
{
    (void)reader;
    if (walker->flat)
        return false;
    Elements captions = {0};
    DOM_CHILDREN (const DomNode, child, frame)
        if (is(child, "label") || is(child, "caption"))
            VEC_PUSH(walker->arena, &captions, child);
    paper_float(walker, frame, &captions);
    return true;
}

/* Walks a float or note into the section that first mentions it, if one does. */
static bool move_to_mention(Walker *walker, const Reader *reader, const DomNode *element)
{
    const size_t *index = map_find(&reader->mentions, dom_attribute(element, S("id")));
    if (!index || *index >= walker->doc->sections.count)
        return false;
    Section *home = &walker->doc->sections.items[*index];
    Document *doc = walker->doc;
    walker->doc = doc_new(walker->arena, KIND_PAPER);
    walk_node(walker, element);
    walk_end_block(walker);
    VEC_EACH (const Section, section, &walker->doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            VEC_PUSH(walker->arena, &home->blocks, *block);
    walker->doc = doc;
    return true;
}

static bool walk_group(Walker *walker, Reader *reader, const DomNode *group)
{
    if (walker->flat || is(group->parent, "table-wrap-foot"))
        return false;
    walk_end_block(walker);
    Str title = take_title(walker, group);
    if (!title.len && !reader->depth)
        title = is(group, "fn-group") ? S("Notes") : S("Figures and tables");
    DOM_CHILDREN (const DomNode, child, group) {
        if (dom_is_text(child) || child->dropped || move_to_mention(walker, reader, child))
            continue;
        if (title.len)
            doc_add_section(walker->arena, walker->doc,
                            (Section){.title = title, .depth = reader->depth + 1});
        title = (Str){0};
        walk_node(walker, child);
        walk_end_block(walker);
    }
    return true;
}

/* PubMed Central wraps each formula in a whole LaTeX document. */
static Str bare_tex(Arena *arena, Str source)
{
    static const char DELIMITED[] = "(?s)^(?|\\$+(.*?)\\$+|\\\\[[(](.*)\\\\[])])$";
    Match match;
    if (regex_find(arena, "(?s)\\\\begin\\{document\\}(.*)\\\\end\\{document\\}", source, &match))
        source = match.groups[1];
    source = str_trim(source);
    return regex_find(arena, DELIMITED, source, &match) ? match.groups[1] : source;
}

static Str find_latex(Arena *arena, const DomNode *formula)
{
    DOM_EACH (const DomNode, node, formula)
        if (is(node, "tex-math"))
            return bare_tex(arena, dom_raw_text(arena, node));
    const DomNode *math = dom_find(formula, GUMBO_TAG_MATH);
    return math ? mathml_to_latex(arena, math) : (Str){0};
}

static bool walk_tex(Walker *walker, Reader *reader, const DomNode *tex)
{
    (void)reader;
    walk_formula(walker, find_latex(walker->arena, tex), false);
    return true;
}

static bool walk_display(Walker *walker, Reader *reader, const DomNode *formula)
{
    if (walker->flat)
        return walk_apart(walker, reader, formula);
    walk_end_block(walker);
    Str label = take_text(walker, child_named(formula, "label"));
    Block line = paper_line(walker, formula);
    Block block = {BLOCK_FORMULA, line.text.len ? line.text : S("[formula given as an image]")};
    VEC_EACH (const Span, span, &line.spans)
        if (span->type == SPAN_MATH)
            block.language = S("latex");
    bool is_bare = label.len && ascii_is_alnum(str_last(label));
    block.label = is_bare ? str_format(walker->arena, "(%.*s)", STR_ARG(label)) : label;
    walk_add_block(walker, block);
    return true;
}

/* One thing in several forms, of which the most useful is read. */
static bool walk_alternatives(Walker *walker, Reader *reader, const DomNode *forms)
{
    (void)reader;
    static const char *const PREFERRED[] = {"tex-math", "math", "table"};
    for (size_t i = 0; i < COUNT_OF(PREFERRED); i++) {
        const DomNode *form = child_named(forms, PREFERRED[i]);
        if (form) {
            walk_node(walker, form);
            return true;
        }
    }
    return false;
}

/* Its entries are in the bibliography. */
static bool walk_reference_list(Walker *walker, Reader *reader, const DomNode *list)
{
    (void)reader;
    DOM_CHILDREN (const DomNode, child, list)
        if (!is(child, "ref") && !is(child, "title") && !is(child, "label"))
            walk_node(walker, child);
    return true;
}

static const struct {
    Str name;
    bool (*walk)(Walker *walker, Reader *reader, const DomNode *element);
} HANDLERS[] = {
    {STR_INIT("xref"), walk_xref},
    {STR_INIT("title"), walk_title},
    {STR_INIT("label"), walk_label},
    {STR_INIT("fn"), walk_note},
    {STR_INIT("fig"), walk_float},
    {STR_INIT("table-wrap"), walk_float},
    {STR_INIT("fn-group"), walk_group},
    {STR_INIT("floats-group"), walk_group},
    {STR_INIT("floats-wrap"), walk_group},
    {STR_INIT("tex-math"), walk_tex},
    {STR_INIT("disp-formula"), walk_display},
    {STR_INIT("alternatives"), walk_alternatives},
    {STR_INIT("inline-formula"), walk_alternatives},
    {STR_INIT("ref-list"), walk_reference_list},
    {STR_INIT("given-names"), walk_apart},
    {STR_INIT("term"), walk_apart},
};

static bool hook(Walker *walker, const DomNode *element, void *context)
{
    for (size_t i = 0; i < COUNT_OF(HANDLERS); i++)
        if (str_equal(element->name, HANDLERS[i].name))
            return HANDLERS[i].walk(walker, context, element);
    if (walker->flat || walker->quotes || walker->lists)
        return false;
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (is(element, SECTIONS[i].name)) {
            walk_section(walker, context, element, i);
            return true;
        }
    }
    return false;
}

void jats_add_text(Arena *arena, Document *doc, const Bibliography *bibliography,
                   const xmlNode *const *parts, size_t count)
{
    DomNodes roots = {0};
    for (size_t i = 0; i < count; i++)
        if (parts[i])
            VEC_PUSH(arena, &roots, jats_dom(arena, parts[i]));
    Reader reader = {bibliography, doc};
    blocks_add(arena, doc, &roots, &(BlockOptions){&(LinkBase){arena}, false, hook, &reader});
}

Str jats_line(Arena *arena, const xmlNode *element)
{
    if (!element)
        return (Str){0};
    Reader reader = {&(Bibliography){0}, &(Document){0}};
    Walker walker = {arena, .options = {&(LinkBase){arena}, false, hook, &reader}};
    return paper_line(&walker, jats_dom(arena, element)).text;
}
