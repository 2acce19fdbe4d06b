/* Finds program listings: two or more lines, one under another, in a typewriter face that the
 * running text does not have. */
#include "layout/steps.h"

#include "layout/placed.h"

enum {
    MIN_LINES = 2
};

static const float MAX_STEP = 3.5F;  /* ems between baselines: room for a blank line */
static const float MIN_TYPED = 0.8F; /* a share of the bytes; numbers and comments may differ */

static bool is_typed(const Layout *layout, const Line *line)
{
    if (line->role != LINE_TEXT || line->taken > 0 || line->direction != PDF_RIGHTWARD)
        return false;
    size_t typed = 0, all = 0;
    VEC_EACH (const Word, word, &line->words) {
        all += word->printed->text.len;
        if (layout->pdf->fonts.items[word->printed->font].monospaced)
            typed += word->printed->text.len;
    }
    return (float)typed >= MIN_TYPED * (float)all;
}

/* Addresses are set in the same face. */
static bool is_address(const Line *line)
{
    return (line->words.count <= 2 && str_contains(line->text, S("/"))) ||
           (str_contains(line->text, S("@")) && !str_contains(line->text, S("(")));
}

static bool follows_closely(const Line *line)
{
    return lines_share_row(line, line - 1) ||
           (line_is_under(line, line - 1) &&
            line->baseline - line[-1].baseline < MAX_STEP * line->style.size);
}

static void add_listing(Layout *layout, Line *lines, size_t count)
{
    size_t statements = 0;
    for (size_t i = 0; i < count; i++)
        statements += !is_address(&lines[i]) && lines[i].letters > 0;
    if (statements < MIN_LINES)
        return;
    LineList rows = {0};
    for (size_t i = 0; i < count; i++) {
        lines[i].role = LINE_DISPLAY;
        VEC_PUSH(layout->arena, &rows, &lines[i]);
    }
    VEC_PUSH(layout->arena, &layout->blocks, placed_from_rows(layout, BLOCK_CODE, &rows));
}

void listings_find(Layout *layout)
{
    Line *lines = layout->lines.items;
    if (layout->body.style.monospaced)
        return;
    for (size_t first = 0, end = 1; first < layout->lines.count; first = end++) {
        if (!is_typed(layout, &lines[first]))
            continue;
        while (end < layout->lines.count && is_typed(layout, &lines[end]) &&
               follows_closely(&lines[end]))
            end++;
        add_listing(layout, &lines[first], end - first);
    }
}
