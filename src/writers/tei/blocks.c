/* A block's text is written in runs: all of it, or its caption and each cell. A span that fits in
 * its run and in the spans around it is an element. One that would cross their end cannot be, so it
 * is a milestone that points to an anchor, as TEI marks overlap. */
#include "doc/table.h"
#include "writers/tei/parts.h"

#include <stdlib.h>

enum {
    MAX_OPEN_SPANS = 8
};

static const struct {
    const char *name, *attributes;
} SPAN_TAGS[SPAN_TYPE_COUNT] =
    {
        [SPAN_CITATION] = {"ref", " type=\"bibr\""},
        [SPAN_FOOTNOTE] = {"ref", " type=\"foot\""},
        [SPAN_LINK] = {"ref", " type=\"url\""},
        [SPAN_EMPHASIS] = {"hi", " rend=\"italic\""},
        [SPAN_STRONG] = {"hi", " rend=\"bold\""},
        [SPAN_CODE] = {"code", ""},
        [SPAN_MATH] = {"formula", " notation=\"TeX\""},
        [SPAN_STRUCK] = {"del", ""},
        [SPAN_UNDERLINE] = {"hi", " rend=\"underline\""},
        [SPAN_UNSURE] = {"unclear", ""},
},
  BLOCK_TAGS[BLOCK_TYPE_COUNT] = {
      [BLOCK_PARAGRAPH] = {"p", ""},
      [BLOCK_LIST_ITEM] = {"item", ""},
      [BLOCK_QUOTE] = {"quote", ""},
      [BLOCK_CODE] = {"ab", " type=\"code\""},
      [BLOCK_FORMULA] = {"formula", ""},
      [BLOCK_TABLE] = {"figure", " type=\"table\""},
      [BLOCK_FIGURE] = {"figure", ""},
      [BLOCK_FOOTNOTE] = {"note", " place=\"foot\""},
      [BLOCK_IMAGE] = {"figure", " type=\"image\""},
};

typedef struct {
    size_t at;
    size_t span;
} Ending;

typedef struct {
    TeiWriter *writer;
    const Block *block;
    size_t next_span;
    Ending *endings; /* of all spans, in order */
    size_t next_ending;
    size_t *anchors; /* for each span, the number of its anchor, or 0 */
    const Span *open[MAX_OPEN_SPANS];
    size_t depth;
    bool owes_page_break;
} Pen;

static int compare_endings(const void *left, const void *right)
{
    const Ending *a = left, *b = right;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    return (a->span > b->span) - (a->span < b->span);
}

static Pen pen_new(TeiWriter *writer, const Block *block)
{
    size_t count = block->spans.count;
    Pen pen = {writer, block, .endings = NEW_ARRAY(writer->out.arena, Ending, count),
               .anchors = NEW_ARRAY(writer->out.arena, size_t, count),
               .owes_page_break = block->last_page > 0};
    for (size_t i = 0; i < count; i++)
        pen.endings[i] = (Ending){block->spans.items[i].end, i};
    qsort(pen.endings, count, sizeof(Ending), compare_endings);
    return pen;
}

static void add_note_id(TeiWriter *writer, const char *lead, Str label)
{
    const size_t *number = map_find(&writer->notes, label);
    if (number && *number)
        buf_format(&writer->out, " %s%sfoot_%zu\"", lead, writer->prefix, *number);
}

/* The citations of one "[3-5]" share an element, so this takes them all. */
static Str take_citation_targets(Pen *pen, const Span *first)
{
    const Spans *spans = &pen->block->spans;
    Buf targets = buf_new(pen->writer->out.arena);
    buf_format(&targets, "#%s%.*s", pen->writer->prefix, STR_ARG(first->target));
    for (; pen->next_span < spans->count; pen->next_span++) {
        const Span *span = &spans->items[pen->next_span];
        if (span->type != SPAN_CITATION || span->start != first->start || span->end != first->end)
            break;
        buf_format(&targets, " #%s%.*s", pen->writer->prefix, STR_ARG(span->target));
    }
    return buf_str(&targets);
}

static void open_span(Pen *pen, size_t run_end)
{
    TeiWriter *writer = pen->writer;
    Buf *out = &writer->out;
    size_t index = pen->next_span++;
    const Span *span = &pen->block->spans.items[index];
    size_t limit = pen->depth ? pen->open[pen->depth - 1]->end : run_end;
    bool fits = span->end <= limit && pen->depth < MAX_OPEN_SPANS;
    if (fits) {
        buf_format(out, "<%s%s", SPAN_TAGS[span->type].name, SPAN_TAGS[span->type].attributes);
        pen->open[pen->depth++] = span;
    } else {
        pen->anchors[index] = ++writer->anchors;
        buf_format(out, "<milestone unit=\"%s\" spanTo=\"#%send_%zu\"", SPAN_TYPE_NAMES[span->type],
                   writer->prefix, writer->anchors);
    }
    Str target = span->type == SPAN_CITATION ? take_citation_targets(pen, span) : span->target;
    tei_add_attribute(out, fits && span->type != SPAN_FOOTNOTE ? "target" : "n", target);
    if (fits && span->type == SPAN_FOOTNOTE)
        add_note_id(writer, "target=\"#", target);
    buf_add(out, fits ? S(">") : S("/>"));
}

/* Writes the tags that are due at an offset, and returns the next offset at which any may be. */
static size_t add_tags(Pen *pen, size_t at, size_t run_end)
{
    Buf *out = &pen->writer->out;
    const Block *block = pen->block;
    size_t count = block->spans.count;
    while (pen->depth && pen->open[pen->depth - 1]->end <= at)
        buf_format(out, "</%s>", SPAN_TAGS[pen->open[--pen->depth]->type].name);
    for (; pen->next_ending < count && pen->endings[pen->next_ending].at <= at;
         pen->next_ending++) {
        size_t anchor = pen->anchors[pen->endings[pen->next_ending].span];
        if (anchor)
            buf_format(out, "<anchor xml:id=\"%send_%zu\"/>", pen->writer->prefix, anchor);
    }
    if (pen->owes_page_break && block->page_turn <= at) {
        buf_format(out, "<pb n=\"%d\"/>", block->page + 1);
        pen->owes_page_break = false;
    }
    while (pen->next_span < count && block->spans.items[pen->next_span].start <= at)
        open_span(pen, run_end);

    size_t next = pen->owes_page_break ? MIN(run_end, block->page_turn) : run_end;
    if (pen->next_span < count)
        next = MIN(next, block->spans.items[pen->next_span].start);
    return pen->next_ending < count ? MIN(next, pen->endings[pen->next_ending].at) : next;
}

static void add_run(Pen *pen, size_t start, size_t end)
{
    for (size_t at = start;;) {
        size_t next = add_tags(pen, at, end);
        if (at == end && !pen->depth)
            return;
        tei_add_text(&pen->writer->out, str_slice(pen->block->text, at, next));
        at = next;
    }
}

static void add_run_as(Pen *pen, const char *name, size_t start, size_t end)
{
    buf_format(&pen->writer->out, "<%s>", name);
    add_run(pen, start, end);
    buf_format(&pen->writer->out, "</%s>", name);
}

static void add_cell(Pen *pen, const Cell *cell)
{
    Buf *out = &pen->writer->out;
    buf_add(out, S("<cell"));
    tei_add_number(out, "rows", cell->rows > 1 ? (int)cell->rows : 0);
    tei_add_number(out, "cols", cell->columns > 1 ? (int)cell->columns : 0);
    buf_add_char(out, '>');
    add_run(pen, cell->start, cell->end);
    buf_add(out, S("</cell>"));
}

static void add_table(Pen *pen)
{
    Buf *out = &pen->writer->out;
    const Block *table = pen->block;
    TableRow row = table_rows(table);
    while (table_next_row(out->arena, &row)) {
        buf_add(out, row.index ? S("<row") : S("<table>\n<row"));
        buf_add(out, row.index < table->shape.header_rows ? S(" role=\"label\">") : S(">"));
        for (size_t column = 0; column < row.places.count; column++)
            if (table_cell_starts(&row, column))
                add_cell(pen, &row.places.items[column]);
        buf_add(out, S("</row>\n"));
    }
    buf_add(out, row.rows_read ? S("</table>") : S(""));
    for (Str rest = table_note_text(table); rest.len;) {
        Str note = str_cut(&rest, '\n');
        size_t start = (size_t)(note.ptr - table->text.ptr);
        add_run_as(pen, "note", start, start + note.len);
    }
}

static void add_float(Pen *pen)
{
    const Block *block = pen->block;
    if (block->caption_len)
        add_run_as(pen, "figDesc", 0, block->caption_len);
    if (block->caption_len >= block->text.len)
        return;
    size_t start = block->caption_len ? block->caption_len + 1 : 0;
    if (block->type == BLOCK_TABLE)
        add_table(pen);
    else
        add_run_as(pen, "p", start, block->text.len);
}

static void add_content(TeiWriter *writer, const Block *block)
{
    Buf *out = &writer->out;
    Pen pen = pen_new(writer, block);
    if (block_takes_caption(block)) {
        add_float(&pen);
    } else if (block->type == BLOCK_IMAGE) {
        add_run_as(&pen, "figDesc", 0, block->text.len);
    } else {
        add_run(&pen, 0, block->text.len);
    }
    if (block->type == BLOCK_FORMULA)
        tei_add_element(out, "label", block->label);
    if (block->url.len) {
        buf_add(out, S("<graphic"));
        tei_add_attribute(out, "url", block->url);
        buf_add(out, S("/>"));
    }
}

static void add_block(TeiWriter *writer, const Block *block)
{
    Buf *out = &writer->out;
    buf_format(out, "<%s%s", BLOCK_TAGS[block->type].name, BLOCK_TAGS[block->type].attributes);
    if (block->type != BLOCK_FORMULA)
        tei_add_attribute(out, "n", block->label);
    if (block->type == BLOCK_FOOTNOTE)
        add_note_id(writer, "xml:id=\"", block->label);
    tei_add_coordinates(out, block->page, block->box, block->last_page);
    tei_add_attribute(out, "cert", block->is_unsure ? S("low") : S(""));
    tei_add_number(out, "lectern:continues", block->continues);
    tei_add_number(out, "lectern:depth", block->depth);
    tei_add_number(out, "lectern:time", block->time);
    tei_add_attribute(out, "lectern:language", block->language);
    buf_add_char(out, '>');
    add_content(writer, block);
    buf_format(out, "</%s>\n", BLOCK_TAGS[block->type].name);
}

void tei_add_blocks(TeiWriter *writer, const Blocks *blocks)
{
    bool in_list = false;
    VEC_EACH (const Block, block, blocks) {
        if (in_list != (block->type == BLOCK_LIST_ITEM)) {
            in_list = !in_list;
            buf_add(&writer->out, in_list ? S("<list>\n") : S("</list>\n"));
        }
        add_block(writer, block);
    }
    if (in_list)
        buf_add(&writer->out, S("</list>\n"));
}
