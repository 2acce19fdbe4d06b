/* LaTeXML names each part of a paper in a class, so the hook is a table of classes. The heads of
 * theorems, proofs and \paragraph are run in, as they are in print. */
#include "base/regex.h"
#include "base/utf8.h"
#include "readers/page/parts.h"
#include "refs/cite/cite.h"
#include "refs/identifier.h"
#include "refs/names/names.h"

typedef struct {
    DomNode *root;
    Document *doc;
    Bibliography bibliography;
    bool after_lead; /* a run-in head waits for its paragraph */
} Reader;

static void drop_class(const DomNode *root, Str name)
{
    DomNode *node = dom_find_class(root, name);
    if (node)
        node->dropped = true;
}

static bool walk_note(Walker *walker, Reader *reader, DomNode *note)
{
    (void)reader;
    const DomNode *mark = dom_find_class(note, S("ltx_note_mark"));
    DomNode *content = dom_find_class(note, S("ltx_note_content"));
    if (!mark || !content)
        return false;
    drop_class(content, S("ltx_note_mark"));
    drop_class(content, S("ltx_tag_note"));
    Str label = paper_line(walker, mark).text;
    if (walker->composer.text.len)
        paper_note_mark(walker, label);
    paper_note(walker, label, content);
    return true;
}

/* Adds the notes on a title or byline to the text, and drops them from it. */
static void take_notes(Walker *walker, Reader *reader, DomNode *element)
{
    for (DomNode *node = element; node < element->end; node = node->dropped ? node->end : node + 1)
        if (dom_has_class(node, S("ltx_note")))
            node->dropped = walk_note(walker, reader, node);
    walk_end_block(walker);
}

static bool read_title(Walker *walker, Reader *reader, DomNode *title)
{
    take_notes(walker, reader, title);
    reader->doc->work.title = paper_line(walker, title).text;
    return true;
}

/* A byline's lines, with a comma for each mark or wide space, since those are what part names. */
static Str byline_text(Arena *arena, const DomNode *element)
{
    Buf text = buf_new(arena);
    for (const DomNode *node = element + 1; node < element->end;) {
        bool is_mark = node->dropped || node->tag == GUMBO_TAG_MATH || node->tag == GUMBO_TAG_SUP ||
                       dom_has_class(node, S("ltx_ERROR"));
        if (is_mark || node->tag == GUMBO_TAG_BR)
            buf_add_char(&text, is_mark ? ',' : '\n');
        else
            buf_add(&text, regex_replace(arena, "\\n", node->text, S(" ")));
        node = is_mark ? node->end : node + 1;
    }
    Str parted = regex_replace(arena, "[\\x{2001}-\\x{2003}&*∗†‡]", buf_str(&text), S(","));
    return regex_replace(arena, "\\h*+,[\\h,]*+", parted, S(", "));
}

static void read_contacts(Arena *arena, const DomNode *creator, Author *author)
{
    DOM_CHILDREN (const DomNode, notes, creator) {
        DOM_CHILDREN (const DomNode, contact, notes) {
            if (!dom_has_class(contact, S("ltx_contact")))
                continue;
            Str text = utf8_collapse_spaces(arena, dom_text(arena, contact));
            if (dom_has_class(contact, S("ltx_role_email")))
                author->email = text;
            else if (text.len && !dom_has_class(contact, S("ltx_role_orcid")))
                VEC_PUSH(arena, &author->affiliations, text);
        }
    }
}

/* The first line has names. Later ones are one author's affiliation, or else stay in the text. */
static bool read_creator(Walker *walker, Reader *reader, DomNode *creator)
{
    Arena *arena = walker->arena;
    const DomNode *person = dom_find_class(creator, S("ltx_personname"));
    if (!person)
        return false;
    take_notes(walker, reader, creator);
    Str lines = str_trim_any(byline_text(arena, person), ", \n");
    Str first = str_trim_any(utf8_collapse_spaces(arena, str_cut(&lines, '\n')), ", ");
    Authors authors = names_split_list(arena, first);
    if (!authors.count && first.len)
        VEC_PUSH(arena, &authors, names_split_one(arena, first));
    while (lines.len) {
        Str line = str_trim_any(utf8_collapse_spaces(arena, str_cut(&lines, '\n')), ", ");
        if (authors.count == 1 && str_contains(line, S("@")))
            authors.items[0].email = line;
        else if (authors.count == 1 && line.len)
            VEC_PUSH(arena, &authors.items[0].affiliations, line);
        else
            walk_add_block(walker, (Block){BLOCK_PARAGRAPH, line});
    }
    if (authors.count)
        read_contacts(arena, creator, VEC_LAST(&authors));
    VEC_EACH (const Author, author, &authors)
        VEC_PUSH(arena, &reader->doc->work.authors, *author);
    return true;
}

static bool read_abstract(Walker *walker, Reader *reader, DomNode *abstract)
{
    if (reader->doc->abstract.len)
        return false;
    drop_class(abstract, S("ltx_title_abstract"));
    const Sections *text = &paper_aside(walker, abstract)->sections;
    reader->doc->abstract = paper_abstract(walker->arena, text->items, text->count);
    return true;
}

static bool read_keywords(Walker *walker, Reader *reader, DomNode *keywords)
{
    drop_class(keywords, S("ltx_title"));
    Str text = paper_line(walker, keywords).text;
    char separator = str_contains(text, S(";")) ? ';' : ',';
    while (text.len)
        VEC_PUSH(walker->arena, &reader->doc->keywords,
                 str_trim_any(str_cut(&text, separator), " ."));
    return true;
}

static bool walk_title(Walker *walker, Reader *reader, DomNode *heading)
{
    enum {
        RUN_IN_LEVEL = 6
    };
    if (!dom_heading_level(heading) || walker->flat)
        return false;
    if (dom_heading_level(heading) == RUN_IN_LEVEL || dom_has_class(heading, S("ltx_runin")) ||
        dom_has_class(heading, S("ltx_title_paragraph"))) {
        walk_end_block(walker);
        walk_span(walker, heading, SPAN_STRONG, S(""));
        compose_space(&walker->composer);
        reader->after_lead = true;
        return true;
    }
    Sections *sections = &walker->doc->sections;
    walk_end_block(walker);
    size_t count = sections->count;
    walk_heading(walker, heading);
    if (sections->count > count && dom_find_class(heading, S("ltx_tag")))
        paper_split_number(VEC_LAST(sections));
    if (sections->count > count && dom_has_class(heading, S("ltx_title_appendix")))
        VEC_LAST(sections)->role = ROLE_APPENDIX;
    return true;
}

static bool walk_paragraph(Walker *walker, Reader *reader, DomNode *paragraph)
{
    if (!reader->after_lead)
        return false;
    reader->after_lead = paragraph->tag != GUMBO_TAG_P;
    walk_children(walker, paragraph);
    reader->after_lead = false;
    walk_end_block(walker);
    return true;
}

static bool walk_float(Walker *walker, Reader *reader, DomNode *frame)
{
    (void)reader;
    Elements captions = {0};
    DOM_CHILDREN (const DomNode, child, frame)
        if (child->tag == GUMBO_TAG_FIGCAPTION)
            VEC_PUSH(walker->arena, &captions, child);
    if (walker->flat || !captions.count)
        return false;
    paper_float(walker, frame, &captions);
    return true;
}

/* Framed boxes of text are drawn as pictures. */
static bool walk_picture(Walker *walker, Reader *reader, DomNode *picture)
{
    (void)reader;
    for (const DomNode *node = picture; node < picture->end;) {
        bool is_text = str_equal_nocase(node->name, S("foreignobject"));
        if (is_text) {
            walk_children(walker, node);
            compose_space(&walker->composer);
        }
        node = is_text ? node->end : node + 1;
    }
    return true;
}

/* Icons have no text, whatever stands in for it. */
static bool walk_graphic(Walker *walker, Reader *reader, DomNode *image)
{
    (void)reader;
    return walker->composer.in_row &&
           str_equal(dom_attribute(image, S("alt")), S("[Uncaptioned image]"));
}

static bool walk_bold(Walker *walker, Reader *reader, DomNode *element)
{
    (void)reader;
    if (element->tag == GUMBO_TAG_SPAN)
        walk_span(walker, element, SPAN_STRONG, S(""));
    return element->tag == GUMBO_TAG_SPAN;
}

static bool walk_nothing(Walker *walker, Reader *reader, DomNode *element)
{
    (void)walker;
    (void)reader;
    (void)element;
    return true;
}

static const struct {
    Str name;
    bool (*walk)(Walker *walker, Reader *reader, DomNode *element);
} CLASSES[] = {
    {STR_INIT("ltx_title_document"), read_title}, {STR_INIT("ltx_creator"), read_creator},
    {STR_INIT("ltx_abstract"), read_abstract},    {STR_INIT("ltx_keywords"), read_keywords},
    {STR_INIT("ltx_title"), walk_title},          {STR_INIT("ltx_para"), walk_paragraph},
    {STR_INIT("ltx_p"), walk_paragraph},          {STR_INIT("ltx_note"), walk_note},
    {STR_INIT("ltx_figure"), walk_float},         {STR_INIT("ltx_table"), walk_float},
    {STR_INIT("ltx_float"), walk_float},          {STR_INIT("ltx_picture"), walk_picture},
    {STR_INIT("ltx_font_bold"), walk_bold},       {STR_INIT("ltx_author_before"), walk_nothing},
    {STR_INIT("ltx_graphics"), walk_graphic},     {STR_INIT("ltx_TOC"), walk_nothing},
};

static bool hook(Walker *walker, const DomNode *element, void *context)
{
    Reader *reader = context;
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++)
        if (dom_has_class(element, CLASSES[i].name))
            return CLASSES[i].walk(walker, reader, reader->root + (element - reader->root));
    return page_cite(walker, &reader->bibliography, element);
}

/* arXiv stamps the page as it stamps the PDF's margin. */
static void read_stamp(const LinkBase *base, const DomNode *html, const DomNode *paper,
                       Document *doc)
{
    ArxivId arxiv = {0};
    for (const DomNode *node = html; node < paper && !arxiv.id.len; node++)
        if (str_starts(str_trim(node->text), S("arXiv:")))
            arxiv_find(base->arena, node->text, &arxiv);
    if (arxiv.id.len || arxiv_find(base->arena, base->page, &arxiv)) {
        doc->work.arxiv = arxiv.id;
        doc->arxiv_version = arxiv.version;
    }
}

bool page_read_latexml(LinkBase *base, DomNode *html, Document *doc)
{
    DomNode *root = dom_find_class(html, S("ltx_document"));
    if (!root)
        return false;
    doc->kind = KIND_PAPER;
    doc->work = (Work){.title = doc->work.title};
    read_stamp(base, html, root, doc);
    Reader reader = {root, doc, page_take_references(base, root, &(References){0}, doc)};
    blocks_add(base->arena, doc, &(DomNodes){&root, 1}, &(BlockOptions){base, true, hook, &reader});
    cite_link_all(base->arena, doc);
    return true;
}
