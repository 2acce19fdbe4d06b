/* Marks are put in order of their places, and the text is copied between them. */
#include "doc/marks.h"

#include "base/buf.h"

#include <stdlib.h>

static const struct {
    Str opening, closing;
} MARKS[SPAN_TYPE_COUNT] = {
    [SPAN_MATH] = {STR_INIT("$"), STR_INIT("$")},
    [SPAN_STRUCK] = {STR_INIT("~~"), STR_INIT("~~")},
    [SPAN_UNSURE] = {STR_INIT(""), STR_INIT(UNSURE_MARK)},
};

typedef struct {
    size_t offset;
    int64_t
        order; /* at one offset: closings, the inner first, and then openings, the outer first */
    Str text;
} Insertion;

typedef VEC(Insertion) Insertions;

static int compare_insertions(const void *left, const void *right)
{
    const Insertion *a = left, *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static Insertions list_insertions(Arena *arena, const Block *block)
{
    Insertions all = {0};
    for (size_t i = 0; i < block->spans.count; i++) {
        const Span *span = &block->spans.items[i];
        if (!MARKS[span->type].closing.len)
            continue;
        VEC_PUSH(arena, &all, (Insertion){span->start, (int64_t)i, MARKS[span->type].opening});
        VEC_PUSH(arena, &all, (Insertion){span->end, -(int64_t)i - 1, MARKS[span->type].closing});
    }
    if (all.count)
        qsort(all.items, all.count, sizeof(Insertion), compare_insertions);
    return all;
}

Block block_with_marks(Arena *arena, const Block *block)
{
    Block marked = *block;
    marked.spans = (Spans){0};
    marked.whole = NULL;
    Insertions insertions = list_insertions(arena, block);
    if (!insertions.count)
        return marked;

    Buf text = buf_new(arena);
    size_t done = 0;
    VEC_EACH (const Insertion, mark, &insertions) {
        buf_add(&text, str_slice(block->text, done, mark->offset));
        buf_add(&text, mark->text);
        done = mark->offset;
        size_t owner = mark->offset - (mark->order < 0); /* the byte that the mark goes with */
        marked.caption_len += owner < block->caption_len ? mark->text.len : 0;
        marked.page_turn += owner < block->page_turn ? mark->text.len : 0;
    }
    buf_add(&text, str_skip(block->text, done));
    marked.text = buf_str(&text);
    return marked;
}

Str block_marked_text(Arena *arena, const Block *block)
{
    return block_with_marks(arena, block).text;
}
