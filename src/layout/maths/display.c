/* Here every word is part of the formula, so the lines are parsed again from the words that were
 * printed. Several rows are aligned at their first relation, if that is how they stand. */
#include "layout/maths/display.h"

#include "layout/maths/inline.h"
#include "layout/maths/latex.h"

#include <math.h>
#include <stdlib.h>

/* In ems. */
static const float ALIGNED = 0.1F;
static const float MIN_ROW_STEP = 0.75F; /* closer rows are parts of something not understood */

typedef VEC(Nodes) Rows;

static int compare_drawn(const void *left, const void *right)
{
    size_t a = (*(const Line *const *)left)->words.items->drawn;
    size_t b = (*(const Line *const *)right)->words.items->drawn;
    return (a > b) - (a < b);
}

static PrintedWords words_of(Arena *arena, const LineList *lines)
{
    const Line **sorted = NEW_ARRAY(arena, const Line *, lines->count);
    for (size_t i = 0; i < lines->count; i++)
        sorted[i] = lines->items[i];
    qsort((void *)sorted, lines->count, sizeof(const Line *), compare_drawn);
    PrintedWords words = {0};
    for (size_t i = 0; i < lines->count; i++) {
        VEC_EACH (const Word, word, &sorted[i]->words) {
            if (!word->formula)
                VEC_PUSH(arena, &words, word->printed);
            for (size_t k = 0; word->formula && k < word->formula->sources.count; k++)
                VEC_PUSH(arena, &words, word->formula->sources.items[k]);
        }
    }
    return words;
}

static size_t count_structures(Nodes nodes)
{
    size_t count = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        count += node->kind == NODE_FRACTION || node->kind == NODE_ROOT;
        if (node->kind == NODE_ACCENT)
            count += rune_is_any(node->rune, U"⏟⏞") ? 2 : rune_is_any(node->rune, U"\u0305\u0332");
        count += count_structures(node->body) + count_structures(node->other) +
                 count_structures(node->above) + count_structures(node->below);
    }
    return count;
}

/* A drawing inside a formula is an arrow of a diagram, or a sign that is no glyph. */
static bool has_drawing(const PdfPage *page, Box box)
{
    const Boxes *lists[] = {&page->drawings, &page->images};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (const Box, drawing, lists[i])
            if (box_holds_centre(box, *drawing) && box_width(*drawing) < box_width(box))
                return true;
    return false;
}

static bool are_apart(const Rows *rows)
{
    for (size_t i = 1; i < rows->count; i++) {
        const Node *upper = rows->items[i - 1].items[0], *lower = rows->items[i].items[0];
        if (lower->axis - upper->axis < MIN_ROW_STEP * upper->size)
            return false;
    }
    return true;
}

/* The index of the relation of a row that stands at `x`; else that of its first node after `x`. */
static size_t alignment_point(Nodes row, float x)
{
    size_t index = 0;
    while (index < row.count && row.items[index]->box.left < x - ALIGNED * row.items[index]->size)
        index++;
    return index;
}

/* Where a relation of the first row stands over one of the second, or over its start. */
static float find_alignment(const Rows *rows)
{
    Nodes first = rows->items[0], second = rows->items[1];
    for (size_t i = 0; i < first.count; i++) {
        float x = first.items[i]->box.left;
        size_t index = alignment_point(second, x);
        if (first.items[i]->sign == SIGN_RELATION && index < second.count &&
            (index == 0 ||
             (second.items[index]->sign == SIGN_RELATION &&
              fabsf(second.items[index]->box.left - x) < ALIGNED * first.items[i]->size)))
            return x;
    }
    return -INFINITY;
}

static void write_rows(const Parser *parser, const Rows *rows, Buf *out)
{
    if (rows->count == 1) {
        latex_write(parser, rows->items[0], out);
        return;
    }
    float x = find_alignment(rows);
    const char *environment = isinf(x) ? "gathered" : "aligned";
    buf_format(out, "\\begin{%s}\n", environment);
    VEC_EACH (const Nodes, row, rows) {
        size_t point = alignment_point(*row, x);
        Buf text = buf_new(parser->arena);
        latex_write(parser, nodes_slice(*row, 0, point), &text);
        if (!isinf(x))
            buf_add(&text, point ? S(" &") : S("&"));
        Buf rest = buf_new(parser->arena);
        latex_write(parser, nodes_slice(*row, point, row->count), &rest);
        buf_add(&text, buf_str(&rest));
        if (ascii_is_any(str_first(buf_str(&text)), "[*")) /* or it is read as an option */
            buf_add(out, S("{}"));
        buf_add(out, buf_str(&text));
        buf_add(out, row < VEC_LAST(rows) ? S(" \\\\\n") : S("\n"));
    }
    buf_format(out, "\\end{%s}", environment);
}

PlacedBlock display_read(const Layout *layout, const LineList *lines)
{
    PlacedBlock placed = placed_from_rows(layout, BLOCK_FORMULA, lines);
    Block *block = &placed.block;
    const PdfPage *page = &layout->pdf->pages.items[block->page - 1];
    Parser parser = {arena_new_scratch(layout->arena)};
    Box box = {0};
    for (size_t i = 0; i < lines->count; i++)
        box = box_union(box, lines->items[i]->box);
    Passage passage = {layout->pdf, layout->habits, words_of(parser.arena, lines),
                       bars_select(parser.arena, page, box)};
    Nodes folded = parse_passage(&parser, &passage);
    Rows rows = {0};
    size_t structures = 0;
    for (size_t first = 0, end = 0; first < folded.count; first = end) {
        end = rows_end(folded, first);
        VEC_PUSH(parser.arena, &rows,
                 rows_attach_scripts(&parser, nodes_slice(folded, first, end)));
        structures += count_structures(*VEC_LAST(&rows));
        block->is_unsure |= latex_is_unsure(*VEC_LAST(&rows));
    }
    block->is_unsure |=
        structures < passage.bars.count || !are_apart(&rows) || has_drawing(page, box);
    Buf latex = buf_new(layout->arena);
    if (rows.count)
        write_rows(&parser, &rows, &latex);
    arena_free(parser.arena);
    block->text = str_trim(buf_str(&latex));
    block->language = S("latex");
    block->box = box;
    block->spans = (Spans){0};
    placed.origins.count = 1;
    return placed;
}
