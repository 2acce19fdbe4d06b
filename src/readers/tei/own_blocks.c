/* Reads the blocks of our own TEI, with their white space as it is. The file may have been edited,
 * so an unknown element gives its text, and a span that leads nowhere is dropped. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/table.h"
#include "readers/tei/parts.h"

#include <math.h>

enum {
    MAX_LIST_DEPTH = 64
};

#define STEPS_IN_A_POINT 4.0F

typedef struct {
    const char *name, *attribute, *value;
    int type;
} ElementRule;

static const ElementRule SPAN_TAGS[] = {
    {"ref", "type", "bibr", SPAN_CITATION},
    {"ref", "type", "foot", SPAN_FOOTNOTE},
    {"ref", .type = SPAN_LINK},
    {"hi", "rend", "italic", SPAN_EMPHASIS},
    {"hi", "rend", "bold", SPAN_STRONG},
    {"hi", "rend", "underline", SPAN_UNDERLINE},
    {"del", .type = SPAN_STRUCK},
    {"unclear", .type = SPAN_UNSURE},
    {"code", .type = SPAN_CODE},
    {"formula", .type = SPAN_MATH},
    {NULL, .type = -1},
};

static const ElementRule BLOCK_TAGS[] = {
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
} BlockReader;

static int type_of(const xmlNode *node, const ElementRule *tag)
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

static SpanRun open_spans(BlockReader *reader, const xmlNode *node, SpanType type)
{
    Arena *arena = reader->arena;
    Spans *spans = &reader->block.spans;
    const char *name = type == SPAN_FOOTNOTE || xml_is(node, "milestone") ? "n" : "target";
    Span span = {type, reader->text.len, .target = tei_own_url(arena, node, name)};
    size_t first = spans->count;
    if (type != SPAN_CITATION && (type != SPAN_LINK || span.target.len))
        VEC_PUSH(arena, spans, span);
    for (Str targets = span.target; type == SPAN_CITATION && targets.len;) {
        const size_t *index =
            map_find(reader->reference_ids, str_trim_any(str_cut(&targets, ' '), "#"));
        if (index)
            VEC_PUSH(arena, spans,
                     (Span){type, span.start, .target = reader->references->items[*index].id});
    }
    return (SpanRun){first, spans->count};
}

static void close_spans(BlockReader *reader, SpanRun run)
{
    for (size_t i = run.first; i < run.end; i++)
        reader->block.spans.items[i].end = reader->text.len;
}

static void read_milestone(BlockReader *reader, const xmlNode *node)
{
    int type = str_lookup(xml_attribute(node, "unit"), SPAN_TYPE_NAMES, SPAN_TYPE_COUNT);
    if (type < 0)
        return;
    Str anchor = str_trim_any(xml_attribute(node, "spanTo"), "#");
    *map_slot(reader->arena, &reader->anchors, anchor) = reader->milestones.count;
    SpanRun run = open_spans(reader, node, (SpanType)type);
    VEC_PUSH(reader->arena, &reader->milestones, run);
}

static void read_anchor(BlockReader *reader, const xmlNode *node)
{
    const size_t *index = map_find(&reader->anchors, xml_attribute(node, "id"));
    if (!index)
        return;
    close_spans(reader, reader->milestones.items[*index]);
    reader->milestones.items[*index] = (SpanRun){0};
}

static void read_inline(BlockReader *reader, const xmlNode *node);

static void read_children(BlockReader *reader, const xmlNode *parent)
{
    for (const xmlNode *node = parent->children; node; node = node->next)
        read_inline(reader, node);
}

static bool is_layout(const xmlNode *node)
{
    return !xml_name(node).len && !str_trim(xml_characters(node)).len;
}

static size_t count_of(const xmlNode *cell, const char *name)
{
    return (size_t)tei_read_count(xml_attribute(cell, name), INT32_MAX);
}

static void read_table(BlockReader *reader, const xmlNode *table)
{
    TableBuilder builder = {0};
    for (const xmlNode *row = table->children; row; row = row->next) {
        if (is_layout(row))
            continue;
        buf_repeat(&reader->text, '\n', builder.kept > 0);
        table_start_row(&builder, &reader->text, xml_has(row, "role", "label"));
        for (const xmlNode *cell = xml_is(row, "row") ? row->children : row; cell;
             cell = cell == row ? NULL : cell->next) {
            if (is_layout(cell))
                continue;
            table_start_cell(&builder, &reader->text, count_of(cell, "rows"),
                             count_of(cell, "cols"));
            read_inline(reader, cell);
        }
        table_end_row(&builder, &reader->text, true);
    }
    if (reader->block.type == BLOCK_TABLE)
        reader->block.shape = table_finish(&builder);
}

static void read_inline(BlockReader *reader, const xmlNode *node)
{
    Block *block = &reader->block;
    int span_type = type_of(node, SPAN_TAGS);
    if (!xml_name(node).len) {
        buf_add(&reader->text, utf8_sanitize(reader->arena, xml_characters(node)));
    } else if (span_type >= 0) {
        SpanRun run = open_spans(reader, node, (SpanType)span_type);
        read_children(reader, node);
        close_spans(reader, run);
    } else if (xml_is(node, "milestone")) {
        read_milestone(reader, node);
    } else if (xml_is(node, "anchor")) {
        read_anchor(reader, node);
    } else if (xml_is(node, "pb")) {
        block->page_turn = reader->text.len;
    } else if (xml_is(node, "table")) {
        read_table(reader, node);
    } else if (xml_is(node, "label") && block->type == BLOCK_FORMULA && !block->label.len) {
        block->label = xml_text(reader->arena, node);
    } else {
        read_children(reader, node);
    }
}

static void read_figure(BlockReader *reader, const xmlNode *figure)
{
    for (const xmlNode *node = figure->children; node; node = node->next) {
        if (is_layout(node) || xml_is(node, "graphic"))
            continue;
        bool is_first = !reader->text.len;
        if (!is_first)
            buf_add_char(&reader->text, '\n');
        read_inline(reader, node);
        reader->block.shape.notes += reader->block.type == BLOCK_TABLE && xml_is(node, "note");
        if (is_first && xml_is(node, "figDesc") && block_takes_caption(&reader->block))
            reader->block.caption_len = reader->text.len;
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
    BlockReader reader = {arena, references, ids, .text = buf_new(arena)};
    Block *block = &reader.block;
    block->type = (BlockType)type_of(node, BLOCK_TAGS);
    block->label = xml_attribute_line(arena, node, "n");
    block->language = xml_attribute_line(arena, node, "language");
    block->url = tei_own_url(arena, xml_child(node, "graphic"), "url");
    block->depth = MIN(tei_read_count(xml_attribute(node, "depth"), INT32_MAX), MAX_LIST_DEPTH);
    block->time = tei_read_count(xml_attribute(node, "time"), INT32_MAX);
    block->is_unsure = xml_has(node, "cert", "low");
    block->continues = xml_has(node, "continues", "1");
    tei_read_coordinates(block, node);
    Box box = block->box;
    block->box = (Box){snap(box.left), snap(box.top), snap(box.right), snap(box.bottom)};
    if (xml_is(node, "figure"))
        read_figure(&reader, node);
    else if (xml_name(node).len)
        read_children(&reader, node);
    else
        buf_add(&reader.text, xml_text(arena, node));
    block->text = buf_str(&reader.text);
    drop_empty_spans(&block->spans);
    return *block;
}
