/* A page whose tags describe a paper. Its reference list is taken out first; the rest is found and
 * walked as on any page, with a hook for citations and floats. Then the abstract is lifted out, and
 * what is left shows whether this is the full text or only a landing page. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/label.h"
#include "doc/work.h"
#include "html/content/content.h"
#include "readers/page/parts.h"
#include "refs/cite/cite.h"

enum {
    MIN_PROSE_BYTES = 300,      /* a shorter paragraph may be a notice or a byline */
    MIN_FULL_TEXT_BYTES = 2500, /* of prose, which is less than the shortest letter has */
    MAX_LABEL_NODES = 8,        /* from the start of a frame to its label */
};

static const char ABSTRACT_HEADING[] =
    "(?i)^(?:abstract|summary|résumé|resumen|resumo|zusammenfassung)[.:]?$";

static const char AFTER_ABSTRACT[] =
    "(?i)^(?:(?:citation|key ?words|editor|received|copyright|funding):|©|this is a preview)";

static const char BACK_MATTER[] =
    "(?i)author|acknowledg|funding|rights|permissions|copyright|licen[cs]e|ethic|availability|"
    "information|about this|cit(?:e|ed|ing)\\b|notes$|access|metrics|similar|references";

static const char FURNITURE[] =
    "(?i)^(?:metrics|download(?:s| links)|(?:access|share|cite) this article|subscribe and save|"
    "buy now)$";

static const char FRAME_CLASS[] = "(?:^| )(?:fig|figure|table-wrap)(?: |$)";
static const char CAPTION_CLASS[] = "(?i)caption(?: |$)|legend|fig\\w*[-_]*desc";

typedef struct {
    DomNode *html;
    Bibliography bibliography;
    const DomNode
        *captionless; /* the last frame without captions; those inside it have none either */
} Reader;

static bool class_matches(Arena *arena, const DomNode *node, const char *pattern)
{
    Str classes = dom_attribute(node, S("class"));
    return classes.len && regex_test(arena, pattern, classes);
}

/* Some pages print "Figure 3" in a bar above a <figure>. Returns the element with those words. */
static DomNode *label_above_figure(Arena *arena, DomNode *frame)
{
    DomNode *bar = NULL;
    DOM_CHILDREN (DomNode, child, frame) {
        if (dom_is_text(child))
            continue;
        if (bar && child->tag != GUMBO_TAG_FIGURE)
            return NULL;
        if (bar) {
            for (DomNode *node = bar; node < bar->end && node - bar < MAX_LABEL_NODES; node++) {
                Str text = str_trim(node->text);
                if (text.len && label_at_start(arena, text).end + 1 >= MAX(text.len, 2U)) {
                    bar->dropped = true;
                    return node->parent;
                }
            }
            return NULL;
        }
        bar = child;
    }
    return NULL;
}

/* Also drops the frame's buttons, which are its links outside captions and tables. */
static void find_captions(Arena *arena, DomNode *frame, Elements *captions)
{
    for (DomNode *node = frame + 1; node < frame->end;) {
        bool is_caption = node->tag == GUMBO_TAG_FIGCAPTION || dom_heading_level(node) ||
                          class_matches(arena, node, CAPTION_CLASS);
        if (is_caption)
            VEC_PUSH(arena, captions, node);
        else if ((node->tag == GUMBO_TAG_A && !dom_find(node, GUMBO_TAG_IMG)) ||
                 class_matches(arena, node, "download|object-id"))
            node->dropped = true;
        if (node->tag == GUMBO_TAG_TABLE && !captions->count && dom_find(node, GUMBO_TAG_CAPTION))
            VEC_PUSH(arena, captions, dom_find(node, GUMBO_TAG_CAPTION));
        node = is_caption || node->dropped || node->tag == GUMBO_TAG_TABLE ? node->end : node + 1;
    }
}

static bool hook(Walker *walker, const DomNode *element, void *context)
{
    Reader *reader = context;
    Arena *arena = walker->arena;
    if (walker->flat || (element->tag != GUMBO_TAG_FIGURE && element->tag != GUMBO_TAG_DIV &&
                         element->tag != GUMBO_TAG_SECTION))
        return page_cite(walker, &reader->bibliography, element);
    DomNode *frame = reader->html + (element - reader->html);
    Elements captions = {0};
    const DomNode *label = label_above_figure(arena, frame);
    if (label)
        VEC_PUSH(arena, &captions, label);
    bool is_searched = reader->captionless && dom_contains(reader->captionless, frame);
    if (label || (!is_searched &&
                  (frame->tag == GUMBO_TAG_FIGURE || class_matches(arena, frame, FRAME_CLASS)))) {
        find_captions(arena, frame, &captions);
        reader->captionless = captions.count ? reader->captionless : frame;
    }
    if (captions.count)
        paper_float(walker, frame, &captions);
    return captions.count > 0;
}

static size_t prose_bytes(const Section *section)
{
    size_t bytes = 0;
    VEC_EACH (const Block, block, &section->blocks)
        if (block->type == BLOCK_PARAGRAPH && block->text.len >= MIN_PROSE_BYTES)
            bytes += block->text.len;
    return bytes;
}

/* Takes the notices that follow an abstract off its last section. */
static Section split_notices(Arena *arena, Section *section)
{
    Section notices = {.title = S("Article information"), .depth = 1};
    size_t kept = 0;
    VEC_EACH (const Block, block, &section->blocks) {
        if (notices.blocks.count || regex_test(arena, AFTER_ABSTRACT, block->text))
            VEC_PUSH(arena, &notices.blocks, *block);
        else
            kept++;
    }
    section->blocks.count = kept;
    return notices;
}

/* The subsections of an abstract are its parts only if they are as short as an abstract. */
static size_t abstract_end(const Document *doc, size_t start)
{
    size_t end = doc_subtree_end(doc, start);
    size_t bytes = 0;
    for (size_t i = start; i < end; i++)
        bytes += prose_bytes(&doc->sections.items[i]);
    bool has_own_text = prose_bytes(&doc->sections.items[start]) > 0;
    return has_own_text || bytes > 2 * (size_t)MIN_FULL_TEXT_BYTES ? start + 1 : end;
}

/* What precedes the abstract and has no prose repeats the header. */
static void lift_abstract(Arena *arena, Document *doc)
{
    Sections all = doc->sections;
    size_t start = 0;
    while (start < all.count && !regex_test(arena, ABSTRACT_HEADING, all.items[start].title))
        start++;
    size_t before = 0;
    for (size_t i = 0; i < start; i++)
        before += prose_bytes(&all.items[i]);
    if (start == all.count || before > MIN_FULL_TEXT_BYTES)
        return;
    size_t end = abstract_end(doc, start);
    Section notices = split_notices(arena, &all.items[end - 1]);
    all.items[start].title = (Str){0};
    doc->abstract = paper_abstract(arena, all.items + start, end - start);
    doc->sections = (Sections){0};
    int lift = all.items[start].depth - 1; /* out from under a heading that is the paper's title */
    for (size_t i = 0; i < all.count; i++) {
        Section section = all.items[i];
        lift = i >= end ? MIN(lift, section.depth - 1) : lift;
        section.depth = MAX(1, section.depth - lift);
        if (i >= end || (i < start && prose_bytes(&section)))
            doc_add_section(arena, doc, section);
    }
    if (notices.blocks.count)
        doc_add_section(arena, doc, notices);
}

/* Takes the abstract from the tags, and out of the text if it is there too. */
static void adopt_abstract(Arena *arena, Document *doc, Str abstract)
{
    doc->abstract = abstract;
    Str key = utf8_squash(arena, abstract);
    if (!key.len)
        return;
    VEC_EACH (Section, section, &doc->sections) {
        size_t kept = 0;
        VEC_EACH (const Block, block, &section->blocks) {
            Str text = utf8_squash(arena, block->text);
            str_take_prefix(&text, S("abstract"));
            if (!str_equal(text, key))
                section->blocks.items[kept++] = *block;
        }
        section->blocks.count = kept;
    }
}

static bool has_full_text(Arena *arena, const Document *doc)
{
    size_t bytes = 0;
    for (size_t i = 0; i < doc->sections.count;) {
        const Section *section = &doc->sections.items[i];
        bool is_back = !section->number.len && regex_test(arena, BACK_MATTER, section->title);
        bytes += is_back ? 0 : prose_bytes(section);
        i = is_back ? doc_subtree_end(doc, i) : i + 1;
    }
    return bytes >= MIN_FULL_TEXT_BYTES;
}

static void empty_furniture(Arena *arena, Document *doc)
{
    size_t end = 0;
    for (size_t i = 0; i < doc->sections.count; i++) {
        Section *section = &doc->sections.items[i];
        if (i >= end && doc->references.count && regex_test(arena, FURNITURE, section->title))
            end = doc_subtree_end(doc, i);
        if (i < end && !prose_bytes(section))
            section->blocks.count = 0;
    }
}

/* A formula's number is printed beside it, and so arrives as the next paragraph. */
static void label_formulas(Arena *arena, Blocks *blocks)
{
    size_t kept = 0;
    VEC_EACH (const Block, block, blocks) {
        Block *last = kept ? &blocks->items[kept - 1] : NULL;
        if (last && last->type == BLOCK_FORMULA && !last->label.len &&
            regex_test(arena, "^\\([A-Z]?[\\d.]+[a-z]?\\)$", block->text))
            last->label = block->text;
        else
            blocks->items[kept++] = *block;
    }
    blocks->count = kept;
}

/* Headings whose content was widgets, or is filled in by a script. */
static void drop_empty_sections(Document *doc)
{
    Sections *sections = &doc->sections;
    size_t first = sections->count;
    for (size_t i = sections->count; i-- > 0;) {
        Section section = sections->items[i];
        if (section.blocks.count ||
            (first < sections->count && sections->items[first].depth > section.depth))
            sections->items[--first] = section;
    }
    if (first)
        *sections =
            (Sections){sections->items + first, sections->count - first, sections->count - first};
}

bool page_read_journal(LinkBase *base, DomNode *html, Document *doc)
{
    Arena *arena = base->arena;
    Highwire tags = highwire_read(arena, html);
    if (!tags.is_scholarly)
        return false;
    work_fill_gaps(&tags.work, &doc->work);
    doc->work = tags.work;
    doc->keywords = tags.keywords;
    Reader reader = {html, page_take_references(base, html, &tags.references, doc)};
    DomNodes content = content_find(arena, html);
    blocks_add(arena, doc, &content, &(BlockOptions){base, true, hook, &reader});
    doc->work.title = tags.work.title;
    lift_abstract(arena, doc);
    if (!doc->abstract.len)
        adopt_abstract(arena, doc, tags.abstract);
    empty_furniture(arena, doc);
    drop_empty_sections(doc);
    VEC_EACH (Section, section, &doc->sections)
        label_formulas(arena, &section->blocks);
    cite_link_all(arena, doc);
    bool is_full = has_full_text(arena, doc);
    if (is_full && (doc->abstract.len || doc->references.count))
        doc->kind = KIND_PAPER;
    else if (doc->abstract.len)
        doc_warn(arena, doc,
                 "This page has the paper's abstract but not its full text. Read the paper by its "
                 "DOI or its PDF.");
    return true;
}
