/* Makes lines of the pieces that the worker found. Pieces drawn one after another on a baseline are
 * one line: a number and its heading, a formula and its label, the cells of a row. */
#include "layout/steps.h"

#include "layout/maths.h"

/* In ems. */
static const float WIDEST_SPACE = 1.3F;
static const float WIDEST_GAP_AFTER_NUMBER = 5.0F;
static const float WIDEST_OVERLAP = 1.0F;

void lines_read(Layout *layout)
{
    Lines *lines = &layout->lines;
    VEC_EACH (const PdfPage, page, &layout->pdf->pages)
        lines->capacity += page->lines.count;
    lines->items = NEW_ARRAY(layout->arena, Line, lines->capacity);
    for (size_t page = 1; page <= layout->pdf->pages.count; page++)
        maths_read_page(layout, (int)page);
}

static bool is_bare_label(const Line *line)
{
    Str title = {0};
    return line->letters == 0 || (numbering_split(line->text, &title).depth > 0 && title.len == 0);
}

/* A wide gap beside running text is more likely a gutter than a gap between cells. */
static bool continues_row(const Line *left, const Line *right)
{
    float gap = right->box.left - left->box.right;
    float em = MAX(left->style.size, right->style.size);
    if (!lines_share_row(left, right) || gap < -WIDEST_OVERLAP * em)
        return false;
    if (!line_is_prose(left) && !line_is_prose(right))
        return true;
    return gap < (is_bare_label(left) ? WIDEST_GAP_AFTER_NUMBER : WIDEST_SPACE) * em;
}

static Line join(Layout *layout, const Line *pieces, size_t count)
{
    Line line = pieces[0];
    if (count == 1)
        return line;
    for (size_t i = 1; i < count; i++)
        VEC_EACH (const Word, word, &pieces[i].words)
            VEC_PUSH(layout->arena, &line.words, *word);
    line_compose(layout->arena, layout->pdf, &line);
    return line;
}

void lines_join(Layout *layout)
{
    Line *lines = layout->lines.items;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < layout->lines.count; first = end) {
        end = first + 1;
        while (end < layout->lines.count && continues_row(&lines[end - 1], &lines[end]))
            end++;
        lines[kept++] = join(layout, &lines[first], end - first);
    }
    layout->lines.count = kept;
}
