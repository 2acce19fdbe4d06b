/* Some programs draw a page font by font, so that its italic words come long after the lines that
 * they belong in. Pieces that meet on one baseline are made one line, in the place of the first. */
#include "layout/steps.h"

#include "layout/measures.h"

#include <math.h>
#include <stdlib.h>

/* In ems. */
static const float SAME_BASELINE = 0.1F;
static const float WIDEST_SPACE = 0.6F;
static const float WIDEST_OVERLAP = 0.2F;

static int compare_places(const void *left, const void *right)
{
    const Line *a = *(Line *const *)left, *b = *(Line *const *)right;
    int by_height = measures_compare(roundf(a->baseline), roundf(b->baseline));
    return by_height ? by_height : measures_compare(a->box.left, b->box.left);
}

static bool meet(const Line *left, const Line *right)
{
    float em = left->style.size, gap = right->box.left - left->box.right;
    return fabsf(left->baseline - right->baseline) < SAME_BASELINE * em &&
           gap < WIDEST_SPACE * em && gap > -WIDEST_OVERLAP * em &&
           style_same_size(left->style, right->style);
}

/* Formulas are drawn out of order too, but have been put together by now. */
static bool has_stray_words(Line *const *pieces, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (pieces[i] != pieces[i - 1] + 1 && pieces[i]->style.font != pieces[i - 1]->style.font &&
            pieces[i]->letters > 1 && pieces[i - 1]->letters > 1)
            return true;
    return false;
}

static void unite(const Layout *layout, Line *const *pieces, size_t count)
{
    Line whole = {.page = pieces[0]->page}, *first = pieces[0];
    for (size_t i = 0; i < count; i++) {
        VEC_EACH (const Word, word, &pieces[i]->words)
            VEC_PUSH(layout->arena, &whole.words, *word);
        pieces[i]->words.count = 0;
        first = MIN(first, pieces[i]);
    }
    line_compose(layout->arena, layout->pdf, &whole);
    *first = whole;
}

static void mend_page(const Layout *layout, Line **pieces, size_t count)
{
    qsort((void *)pieces, count, sizeof(Line *), compare_places);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && meet(pieces[end - 1], pieces[end]))
            end++;
        if (has_stray_words(pieces + first, end - first))
            unite(layout, pieces + first, end - first);
    }
}

void strays_return(Layout *layout)
{
    Lines *lines = &layout->lines;
    Line **pieces = NEW_ARRAY(layout->arena, Line *, lines->count);
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < lines->count; first = end) {
        end = lines_page_end(lines, first);
        size_t count = 0;
        for (size_t i = first; i < end; i++)
            if (lines->items[i].direction == PDF_RIGHTWARD)
                pieces[count++] = &lines->items[i];
        mend_page(layout, pieces, count);
        for (size_t i = first; i < end; i++)
            if (lines->items[i].words.count)
                lines->items[kept++] = lines->items[i];
    }
    lines->count = kept;
}
