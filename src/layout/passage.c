/* A passage copies each line's text unchanged, except at its end, so one Origin a line leads from
 * any byte of the block to a Word, and so to its box and font. */
#include "layout/passage.h"

#include "layout/hyphens.h"

#include <stdlib.h>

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

Passage passage_from_lines(const Layout *layout, BlockType type, const LineList *lines)
{
    const Line *first = lines->items[0];
    Passage passage = {.block = {.type = type, .page = first->page},
                       .line = (size_t)(first - layout->lines.items)};
    passage.origins.items = NEW_ARRAY(layout->arena, Origin, lines->count);
    passage.origins.count = passage.origins.capacity = lines->count;
    Buf text = buf_new(layout->arena);
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = lines->items[i];
        hyphens_prepare_join(layout, &text, line_rest(line));
        passage.origins.items[i] = (Origin){text.len, line, line->taken};
        extend_place(&passage.block, first, line, text.len);
        buf_add(&text, line_rest(line));
    }
    passage.block.text = buf_str(&text);
    return passage;
}

const Line *passage_first_line(const Passage *passage)
{
    return passage->origins.items[0].line;
}

static int compare_passages(const void *left, const void *right)
{
    const Passage *a = left, *b = right;
    return (a->line > b->line) - (a->line < b->line);
}

void passages_sort(Passages *passages)
{
    if (passages->count > 0)
        qsort(passages->items, passages->count, sizeof(Passage), compare_passages);
}
