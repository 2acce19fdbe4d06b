/* The title is the largest run of several words in the upper part of the first page. */
#include "layout/steps.h"

#include "layout/passage.h"

enum {
    MIN_LETTERS = 10, /* fewer are a logo or an initial */
    MAX_LINES = 6,
    SHORT_TITLE_WORDS = 3,
};

static const float LOWEST_PLACE = 0.6F;   /* a share of the page's height */
static const float WIDEST_LEADING = 2.4F; /* ems */
static const float SHORT_DISCOUNT = 0.7F; /* a journal's name is short, and often the largest */

static bool continues_title(const Line *last, const Line *line)
{
    return line_is_under(line, last) && style_same_size(line->style, last->style) &&
           line->style.bold == last->style.bold &&
           line->baseline - last->baseline < WIDEST_LEADING * line->style.size;
}

static float prominence(const Layout *layout, const Line *lines, size_t count)
{
    size_t letters = 0, words = 0;
    for (size_t i = 0; i < count; i++) {
        letters += lines[i].letters;
        words += lines[i].words.count;
    }
    float height = layout->pdf->pages.items[lines->page - 1].height;
    if (letters < MIN_LETTERS || count > MAX_LINES || lines->direction != PDF_RIGHTWARD ||
        lines->box.top > LOWEST_PLACE * height)
        return 0;
    return lines->style.size * (words < SHORT_TITLE_WORDS ? SHORT_DISCOUNT : 1);
}

void title_find(Layout *layout)
{
    Line *lines = layout->lines.items;
    size_t count = layout->lines.count, best = 0, best_end = 0;
    float most = 0;
    for (size_t first = 0, end = 0; first < count && lines[first].page == lines->page;
         first = end) {
        end = first + 1;
        while (end < count && continues_title(&lines[end - 1], &lines[end]))
            end++;
        float score = prominence(layout, &lines[first], end - first);
        if (score > most) {
            most = score;
            best = first;
            best_end = end;
        }
    }
    LineList title = {0};
    for (size_t i = best; i < best_end; i++) {
        lines[i].role = LINE_TITLE;
        VEC_PUSH(layout->arena, &title, &lines[i]);
    }
    if (title.count > 0)
        layout->title = passage_from_lines(layout, BLOCK_PARAGRAPH, &title).block.text;
}
