/* Headings become sections. A section's depth is its place among the headings that lead to it, not
 * its tag's number, since pages skip levels and start at any. */
#include "base/utf8.h"
#include "doc/marks.h"
#include "html/blocks/walker.h"
#include "text/numbering.h"

enum {
    MAX_HEADING_BYTES = 300, /* a longer one is a paragraph that was styled as a heading */
    MAX_ANCHOR_BYTES = 200,
    MAX_MARK_NODES = 8,
    MIN_NUMBERED = 2,
};

static const Str MARK_CLASSES[] = {
    STR_INIT("headerlink"),    STR_INIT("mw-editsection"), STR_INIT("hash-link"),
    STR_INIT("anchorjs-link"), STR_INIT("viewcode-link"),  STR_INIT("mw-cite-backlink"),
};

static const char *const MARK_TEXTS[] = {"#", "¶", "§", "🔗", "↩", "↩︎", "permalink"};

bool walk_is_heading_mark(const DomNode *element)
{
    if (element->tag != GUMBO_TAG_A && element->tag != GUMBO_TAG_SPAN)
        return false;
    if (dom_has_any_class(element, MARK_CLASSES, COUNT_OF(MARK_CLASSES)))
        return !dom_heading_level(element->parent) || element->end < element->parent->end ||
               element > element->parent + 1;
    if (element->tag != GUMBO_TAG_A || element->end - element > MAX_MARK_NODES ||
        !str_contains(dom_attribute(element, S("href")), S("#")))
        return false;
    DOM_EACH (const DomNode, node, element)
        if (str_trim(node->text).len)
            return str_lookup(str_trim(node->text), MARK_TEXTS, COUNT_OF(MARK_TEXTS)) >= 0;
    return false;
}

void walk_note_anchor(Walker *walker, const DomNode *element)
{
    Str id = dom_attribute(element, S("id"));
    if (!id.len && element->tag == GUMBO_TAG_A)
        id = dom_attribute(element, S("name"));
    if (walker->options.makes_sections && id.len <= MAX_ANCHOR_BYTES && !str_contains(id, S(" ")))
        buf_add_part(&walker->outline.ids, S(" "), id);
}

void walk_claim_anchors(Walker *walker)
{
    HeadingStack *outline = &walker->outline;
    if (outline->ids.len == 0)
        return;
    buf_add_part(&outline->anchors, S(" "), buf_str(&outline->ids));
    buf_truncate(&outline->ids, 0);
}

static void end_section(Walker *walker, Str anchors)
{
    if (walker->doc->sections.count)
        VEC_LAST(&walker->doc->sections)->anchors = utf8_collapse_spaces(walker->arena, anchors);
}

/* A heading that is all one link to another page of the site is a teaser, and its link matters. */
static bool is_teaser(const Walker *walker, const Block *heading)
{
    VEC_EACH (const Span, span, &heading->spans)
        if (span->type == SPAN_LINK && span->start == 0 && span->end == heading->text.len)
            return !str_contains(span->target, S("#")) &&
                   links_is_on_site(walker->options.base, span->target);
    return false;
}

/* A heading before any section is the title if it says the same, or if it is the only <h1>. */
static bool take_as_title(Walker *walker, const DomNode *heading, Str text)
{
    Arena *arena = walker->arena;
    Work *work = &walker->doc->work;
    if (walker->outline.depth || text.len > MAX_HEADING_BYTES)
        return false;
    Str key = utf8_squash(arena, text);
    bool names_site = str_equal(key, utf8_squash(arena, work->venue));
    if (!str_equal(key, utf8_squash(arena, work->title)) &&
        (heading != walker->outline.only_h1 || names_site || walker->options.keeps_title))
        return false;
    work->title = text;
    return true;
}

static void add_as_paragraph(Walker *walker, Block heading)
{
    Spans inner = heading.spans;
    heading.spans = (Spans){0};
    if (heading.text.len <= MAX_HEADING_BYTES)
        VEC_PUSH(walker->arena, &heading.spans, (Span){SPAN_STRONG, 0, heading.text.len});
    VEC_EACH (const Span, span, &inner)
        if (span->type != SPAN_STRONG)
            VEC_PUSH(walker->arena, &heading.spans, *span);
    walk_add_block(walker, heading);
}

/* The anchors from `first_anchor` on were met in the heading or just before it. */
static void start_section(Walker *walker, int level, Str title, size_t first_anchor)
{
    HeadingStack *outline = &walker->outline;
    Str anchors = buf_str(&outline->anchors);
    end_section(walker, str_slice(anchors, 0, first_anchor));
    outline->anchors = buf_new(walker->arena);
    buf_add(&outline->anchors, str_trim(str_skip(anchors, first_anchor)));

    while (outline->depth && outline->levels[outline->depth - 1] >= level)
        outline->depth--;
    outline->levels[outline->depth++] = level;
    doc_add_section(walker->arena, walker->doc, (Section){.title = title, .depth = outline->depth});
}

void walk_heading(Walker *walker, const DomNode *heading)
{
    walk_end_block(walker);
    size_t first_anchor = walker->outline.anchors.len;
    walk_flat(walker, heading);
    Block block = walk_take_block(walker, BLOCK_PARAGRAPH);
    bool may_be_section = walker->options.makes_sections && !walker->quotes;
    if (block.text.len == 0 || (may_be_section && take_as_title(walker, heading, block.text)))
        return;
    if (!may_be_section || block.text.len > MAX_HEADING_BYTES || is_teaser(walker, &block)) {
        add_as_paragraph(walker, block);
        return;
    }
    walk_claim_anchors(walker);
    start_section(walker, dom_heading_level(heading), block_marked_text(walker->arena, &block),
                  first_anchor);
}

void walk_start_outline(Walker *walker, const DomNodes *roots)
{
    HeadingStack *outline = &walker->outline;
    *outline = (HeadingStack){.anchors = buf_new(walker->arena), .ids = buf_new(walker->arena)};
    size_t count = 0;
    for (size_t i = 0; i < roots->count; i++) {
        const DomNode *node = roots->items[i];
        for (; node < roots->items[i]->end; node = node->dropped ? node->end : node + 1)
            if (node->tag == GUMBO_TAG_H1 && !node->dropped)
                outline->only_h1 = count++ ? NULL : node;
    }
}

/* Counts the headings whose numbers run in sequence, which "3 Ways to Fail" does not, and with
 * `split` moves each such number out of its title. */
static size_t follow_numbers(Document *doc, bool split)
{
    size_t count = 0;
    Numbering previous = {0};
    VEC_EACH (Section, section, &doc->sections) {
        Str title;
        Numbering number = numbering_split(section->title, &title);
        bool opens_part = !count && number.depth > 1 && number.parts[number.depth - 1] == 1;
        if (number.kind != NUMBERING_ARABIC || !title.len ||
            (!opens_part && numbering_skipped(&previous, &number) != 0))
            continue;
        previous = number;
        count++;
        if (split) {
            section->number = number.printed;
            section->title = title;
        }
    }
    return count;
}

void walk_finish_outline(Walker *walker)
{
    if (!walker->options.makes_sections)
        return;
    walk_claim_anchors(walker);
    end_section(walker, buf_str(&walker->outline.anchors));
    if (follow_numbers(walker->doc, false) >= MIN_NUMBERED)
        follow_numbers(walker->doc, true);
}
