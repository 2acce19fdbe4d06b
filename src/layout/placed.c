/* A block copies each line's text unchanged, except at its end, and except that a span takes the
 * place of a formula's dollar signs. So one Origin a line leads from a Word to its bytes in the
 * block. */
#include "layout/placed.h"

#include "base/utf8.h"
#include "layout/maths/inline.h"
#include "layout/prose/hyphens.h"

#include <math.h>
#include <stdlib.h>

static const float MAX_INDENT = 80; /* characters */

static void extend_place(Block *block, const Line *first, const Line *line, size_t offset)
{
    if (line->page != block->page) {
        if (block->last_page == 0)
            block->page_turn = offset;
        block->last_page = line->page;
    } else if (box_overlap_x(first->column, line->column) >= 0) {
        block->box = box_union(block->box, line->box);
    }
}

/* Readies `text` for the line at `index` to be added. */
typedef void Joiner(const Layout *layout, Buf *text, const LineList *lines, size_t index);

static void join_running(const Layout *layout, Buf *text, const LineList *lines, size_t index)
{
    if (index > 0 && VEC_LAST(&lines->items[index - 1]->words)->formula)
        buf_add_char(text, ' ');
    else
        hyphens_prepare_join(layout, text, line_rest(lines->items[index]));
}

static void join_rows(const Layout *layout, Buf *text, const LineList *lines, size_t index)
{
    (void)layout;
    if (index == 0)
        return;
    const Line *line = lines->items[index], *last = lines->items[index - 1];
    bool beside = lines_share_row(line, last) ||
                  (line->box.left >= last->box.right && box_overlap_y(line->box, last->box) > 0);
    buf_add_char(text, beside ? ' ' : '\n');
}

/* Indents are counted in characters from the first line's margin. */
static void join_code(const Layout *layout, Buf *text, const LineList *lines, size_t index)
{
    join_rows(layout, text, lines, index);
    const Line *line = lines->items[index];
    const PdfWord *word = line->words.items[0].printed;
    float pitch = box_width(word->box) / (float)utf8_length(word->text);
    float indent = line->box.left - lines->items[0]->box.left;
    if (str_last(buf_str(text)) == '\n' && pitch > 0 && indent > 0)
        buf_repeat(text, ' ', (size_t)lroundf(MIN(indent / pitch, MAX_INDENT)));
}

size_t placed_offset(const Origin *origin, const Word *word)
{
    size_t offset = origin->offset + word->start - origin->line_offset - (word->formula != NULL);
    for (const Word *earlier = origin->line->words.items; earlier < word; earlier++)
        offset -= earlier->formula && earlier->start > origin->line_offset ? S("$$").len : 0;
    return offset;
}

/* A span that goes on from the last of its type, past at most a space, becomes part of that. */
static void add_span(Arena *arena, Block *block, Str text, Span span, bool goes_on)
{
    for (size_t i = block->spans.count;
         goes_on && i-- > 0 && block->spans.count - i <= SPAN_TYPE_COUNT;) {
        Span *last = &block->spans.items[i];
        bool is_beside =
            last->end == span.start || (last->end + 1 == span.start && text.ptr[last->end] == ' ');
        if (last->type == span.type && is_beside) {
            last->end = span.end;
            return;
        }
    }
    VEC_PUSH(arena, &block->spans, span);
}

/* The types of span that a word is under, as bits. */
static unsigned marks_of(const Layout *layout, const Word *word, bool with_emphasis)
{
    uint8_t traits = word->printed->traits;
    bool is_bold = layout->pdf->fonts.items[word->printed->font].bold && !word->formula;
    return (traits & PDF_STRUCK ? 1U << SPAN_STRUCK : 0) |
           (traits & PDF_UNSURE ? 1U << SPAN_UNSURE : 0) | (word->formula ? 1U << SPAN_MATH : 0) |
           (with_emphasis && is_bold && !word->script ? 1U << SPAN_STRONG : 0) |
           (with_emphasis && (traits & PDF_UNDERLINED) && !word->script ? 1U << SPAN_UNDERLINE : 0);
}

void placed_add_line(const Layout *layout, Block *block, Buf *text, const Line *line,
                     bool with_emphasis)
{
    /* From the outermost in. */
    static const SpanType TYPES[] = {SPAN_STRUCK, SPAN_STRONG, SPAN_UNDERLINE, SPAN_UNSURE,
                                     SPAN_MATH};
    size_t done = line->taken;
    VEC_EACH (const Word, word, &line->words) {
        unsigned marks = marks_of(layout, word, with_emphasis);
        if (word->start < done || !marks)
            continue;
        size_t dollar = word->formula && word->start > done;
        buf_add(text, str_slice(line->text, done, word->start - dollar));
        Span span = {.start = text->len, .end = text->len + word->printed->text.len};
        buf_add(text, word->printed->text);
        done = word->end + (word->formula != NULL);
        for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
            span.type = TYPES[i];
            bool is_own = span.type == SPAN_UNSURE || span.type == SPAN_MATH;
            if (marks & 1U << span.type)
                add_span(layout->arena, block, buf_str(text), span,
                         !is_own || (word->formula && word->formula->is_continued));
        }
    }
    buf_add(text, str_skip(line->text, done));
}

static PlacedBlock join(const Layout *layout, BlockType type, const LineList *lines, Joiner *joiner)
{
    const Line *first = lines->items[0];
    PlacedBlock placed = {.block = {.type = type, .page = first->page},
                          .line = (size_t)(first - layout->lines.items)};
    placed.origins.items = NEW_ARRAY(layout->arena, Origin, lines->count);
    placed.origins.count = placed.origins.capacity = lines->count;
    Buf text = buf_new(layout->arena);
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = lines->items[i];
        joiner(layout, &text, lines, i);
        placed.origins.items[i] = (Origin){text.len, line, line->taken};
        extend_place(&placed.block, first, line, text.len);
        if (type == BLOCK_CODE)
            buf_add(&text, line_rest(line));
        else
            placed_add_line(layout, &placed.block, &text, line, false);
    }
    placed.block.text = buf_str(&text);
    return placed;
}

PlacedBlock placed_from_lines(const Layout *layout, BlockType type, const LineList *lines)
{
    return join(layout, type, lines, join_running);
}

PlacedBlock placed_from_rows(const Layout *layout, BlockType type, const LineList *lines)
{
    return join(layout, type, lines, type == BLOCK_CODE ? join_code : join_rows);
}

const Line *placed_first_line(const PlacedBlock *placed)
{
    return placed->origins.items[0].line;
}

static int compare_places(const void *left, const void *right)
{
    const PlacedBlock *a = left, *b = right;
    return (a->line > b->line) - (a->line < b->line);
}

void placed_sort(PlacedBlocks *blocks)
{
    if (blocks->count > 0)
        qsort(blocks->items, blocks->count, sizeof(PlacedBlock), compare_places);
}

void placed_remove(PlacedBlocks *blocks, size_t first, size_t end)
{
    for (size_t i = end; i < blocks->count; i++)
        blocks->items[first + i - end] = blocks->items[i];
    blocks->count -= end - first;
}
