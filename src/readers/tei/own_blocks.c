/* Reads the blocks of our own TEI, with their white space as it is. The file may have been edited,
 * so an unknown element gives its text, and a span that leads nowhere is dropped. */
#include "base/regex.h"
#include "base/utf8.h"
#include "readers/tei/parts.h"

#include <math.h>

enum {
    MAX_LIST_DEPTH = 64
};

#define STEPS_IN_A_POINT 4.0F

typedef struct {
    const char *name, *attribute, *value;
    int type;
} Tag;

static const Tag SPAN_TAGS[] = {
    {"ref", "type", "bibr", SPAN_CITATION},
    {"ref", "type", "foot", SPAN_FOOTNOTE},
    {"ref", .type = SPAN_LINK},
    {"hi", "rend", "italic", SPAN_EMPHASIS},
    {"hi", "rend", "bold", SPAN_STRONG},
    {"code", .type = SPAN_CODE},
    {"formula", .type = SPAN_MATH},
    {NULL, .type = -1},
};

static const Tag BLOCK_TAGS[] = {
    {"item", .type = BLOCK_LIST_ITEM},        {"quote", .type = BLOCK_QUOTE},
    {"ab", "type", "code", BLOCK_CODE},       {"formula", .type = BLOCK_FORMULA},
    {"figure", "type", "table", BLOCK_TABLE}, {"figure", "type", "image", BLOCK_IMAGE},
    {"figure", .type = BLOCK_FIGURE},         {"note", "place", "foot", BLOCK_FOOTNOTE},
    {NULL, .type = BLOCK_PARAGRAPH},
};

/* The spans of one element. */
typedef struct {
    size_t first, end;
} SpanRun;

typedef struct {
    Arena *arena;
    const References *references;
    const Map *reference_ids;
    Block block;
    Buf text;
    VEC(SpanRun) milestones;
    Map anchors; /* an anchor's id, to its index in `milestones` */
} Scribe;

static int type_of(const xmlNode *node, const Tag *tag)
{
    while (tag->name && !(xml_is(node, tag->name) &&
                          (!tag->attribute || xml_has(node, tag->attribute, tag->value))))
        tag++;
    return tag->type;
}

Str tei_own_url(Arena *arena, const xmlNode *node, const char *name)
{
    Str url = xml_attribute_line(arena, node, name);
    return regex_test(arena, "(?i)^(?:javascript|vbscript|file):", url) ? (Str){0} : url;
}

static SpanRun open_spans(Scribe *scribe, const xmlNode *node, SpanType type)
{
    Arena *arena = scribe->arena;
    Spans *spans = &scribe->block.spans;
    const char *name = type == SPAN_FOOTNOTE || xml_is(node, "milestone") ? "n" : "target";
    Span span = {type, scribe->text.len, .target = tei_own_url(arena, node, name)};
    size_t first = spans->count;
    if (type != SPAN_CITATION && (type != SPAN_LINK || span.target.len))
        VEC_PUSH(arena, spans, span);
    for (Str targets = span.target; type == SPAN_CITATION && targets.len;) {
        const size_t *index =
            map_find(scribe->reference_ids, str_trim_any(str_cut(&targets, ' '), "#"));
        if (index)
            VEC_PUSH(arena, spans,
                     (Span){type, span.start, .target = scribe->references->items[*index].id});
    }
    return (SpanRun){first, spans->count};
}

static void close_spans(Scribe *scribe, SpanRun run)
{
    for (size_t i = run.first; i < run.end; i++)
        scribe->block.spans.items[i].end = scribe->text.len;
}

static void read_milestone(Scribe *scribe, const xmlNode *node)
{
    int type = str_lookup(xml_attribute(node, "unit"), SPAN_TYPE_NAMES, SPAN_TYPE_COUNT);
    if (type < 0)
        return;
    Str anchor = str_trim_any(xml_attribute(node, "spanTo"), "#");
    *map_slot(scribe->arena, &scribe->anchors, anchor) = scribe->milestones.count;
    SpanRun run = open_spans(scribe, node, (SpanType)type);
    VEC_PUSH(scribe->arena, &scribe->milestones, run);
}

static void read_anchor(Scribe *scribe, const xmlNode *node)
{
    const size_t *index = map_find(&scribe->anchors, xml_attribute(node, "id"));
    if (!index)
        return;
    close_spans(scribe, scribe->milestones.items[*index]);
    scribe->milestones.items[*index] = (SpanRun){0};
}

static void read_inline(Scribe *scribe, const xmlNode *node);

static void read_children(Scribe *scribe, const xmlNode *parent)
{
    for (const xmlNode *node = parent->children; node; node = node->next)
        read_inline(scribe, node);
}

static bool is_layout(const xmlNode *node)
{
    return !xml_name(node).len && !str_trim(xml_characters(node)).len;
}

/* Reads the rows of a table, or the cells of a row. */
static void read_separated(Scribe *scribe, const xmlNode *parent, char separator)
{
    size_t count = 0;
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (is_layout(node))
            continue;
        if (count++)
            buf_add_char(&scribe->text, separator);
        read_inline(scribe, node);
    }
}

static void read_inline(Scribe *scribe, const xmlNode *node)
{
    Block *block = &scribe->block;
    int span_type = type_of(node, SPAN_TAGS);
    if (!xml_name(node).len) {
        buf_add(&scribe->text, utf8_sanitize(scribe->arena, xml_characters(node)));
    } else if (span_type >= 0) {
        SpanRun run = open_spans(scribe, node, (SpanType)span_type);
        read_children(scribe, node);
        close_spans(scribe, run);
    } else if (xml_is(node, "milestone")) {
        read_milestone(scribe, node);
    } else if (xml_is(node, "anchor")) {
        read_anchor(scribe, node);
    } else if (xml_is(node, "pb")) {
        block->page_turn = scribe->text.len;
    } else if (xml_is(node, "table") || xml_is(node, "row")) {
        read_separated(scribe, node, xml_is(node, "row") ? '\t' : '\n');
    } else if (xml_is(node, "label") && block->type == BLOCK_FORMULA && !block->label.len) {
        block->label = xml_text(scribe->arena, node);
    } else {
        read_children(scribe, node);
    }
}

static void read_figure(Scribe *scribe, const xmlNode *figure)
{
    for (const xmlNode *node = figure->children; node; node = node->next) {
        if (is_layout(node) || xml_is(node, "graphic"))
            continue;
        bool is_first = !scribe->text.len;
        if (!is_first)
            buf_add_char(&scribe->text, '\n');
        read_inline(scribe, node);
        if (is_first && xml_is(node, "figDesc") && block_takes_caption(&scribe->block))
            scribe->block.caption_len = scribe->text.len;
    }
}

static void drop_empty_spans(Spans *spans)
{
    size_t kept = 0;
    VEC_EACH (const Span, span, spans)
        if (span->end > span->start)
            spans->items[kept++] = *span;
    spans->count = kept;
}

static float snap(float edge)
{
    return roundf(edge * STEPS_IN_A_POINT) / STEPS_IN_A_POINT;
}

Block tei_own_block(Arena *arena, const xmlNode *node, const References *references, const Map *ids)
{
    Scribe scribe = {arena, references, ids, .text = buf_new(arena)};
    Block *block = &scribe.block;
    block->type = (BlockType)type_of(node, BLOCK_TAGS);
    block->label = xml_attribute_line(arena, node, "n");
    block->language = xml_attribute_line(arena, node, "language");
    block->url = tei_own_url(arena, xml_child(node, "graphic"), "url");
    block->depth = MIN(tei_read_count(xml_attribute(node, "depth"), INT32_MAX), MAX_LIST_DEPTH);
    block->time = tei_read_count(xml_attribute(node, "time"), INT32_MAX);
    tei_read_coordinates(block, node);
    Box box = block->box;
    block->box = (Box){snap(box.left), snap(box.top), snap(box.right), snap(box.bottom)};
    if (xml_is(node, "figure"))
        read_figure(&scribe, node);
    else if (xml_name(node).len)
        read_children(&scribe, node);
    else
        buf_add(&scribe.text, xml_text(arena, node));
    block->text = buf_str(&scribe.text);
    drop_empty_spans(&block->spans);
    return *block;
}
