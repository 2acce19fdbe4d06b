/* A book's running heads change with its sections, so they need not recur. Such a head is the
 * outermost row of its page, and stands apart. It is known by being where other pages have theirs,
 * by being one of those at another height, or by repeating a heading in smaller type. */
#include "layout/steps.h"

#include "base/utf8.h"

#include <math.h>

enum {
    MAX_HEAD_BYTES = 120,
    MIN_PAGES = 2,
    MIN_LETTERS = 10, /* of a head that is known by its words */
};

static const float MARGIN = 0.15F; /* a share of the page's height */
static const float APART = 0.9F;   /* ems */

typedef VEC(Line *) OuterLines;

static void add_outer_lines(const Layout *layout, Line *lines, size_t count, OuterLines *outer)
{
    float height = layout->pdf->pages.items[lines->page - 1].height;
    for (Line *line = lines; line < lines + count; line++) {
        bool is_head = line->box.bottom < MARGIN * height;
        if (line->role != LINE_TEXT || line->direction != PDF_RIGHTWARD ||
            line->text.len > MAX_HEAD_BYTES ||
            (!is_head && line->box.top < (1 - MARGIN) * height) || names_is_caption(line->text))
            continue;
        const Line *other = lines;
        for (; other < lines + count; other++) {
            float gap =
                is_head ? other->box.top - line->box.bottom : line->box.top - other->box.bottom;
            if (other->role == LINE_TEXT && gap < APART * line->style.size &&
                !lines_share_row(line, other))
                break;
        }
        if (other == lines + count)
            VEC_PUSH(layout->arena, outer, line);
    }
}

static Str place_of(Arena *arena, const Line *line)
{
    return str_format(arena, "%ld", lroundf(line->baseline));
}

static Str words_of(Arena *arena, const Line *line)
{
    return str_trim_any(utf8_squash(arena, line->text), "0123456789");
}

void changing_heads_mark(Layout *layout)
{
    Arena *arena = layout->arena;
    OuterLines outer = {0};
    for (size_t first = 0, end = 0; first < layout->lines.count; first = end) {
        end = lines_page_end(&layout->lines, first);
        add_outer_lines(layout, layout->lines.items + first, end - first, &outer);
    }
    Map places = {0}, heads = {0}, largest = {0};
    VEC_EACH (const Line, line, &layout->lines) {
        if (line->role == LINE_FURNITURE && line->direction == PDF_RIGHTWARD) {
            ++*map_slot(arena, &places, place_of(arena, line));
            map_add(arena, &heads, line->text);
        } else if (outer.count && line->text.len <= MAX_HEAD_BYTES &&
                   (line->style.bold || !line_is_prose(line))) {
            size_t *size = map_slot(arena, &largest, words_of(arena, line));
            *size = MAX(*size, (size_t)line->style.size);
        }
    }
    for (size_t i = 0; i < outer.count; i++) {
        Line *line = outer.items[i];
        const size_t *pages = map_find(&places, place_of(arena, line)),
                     *size = map_find(&largest, words_of(arena, line));
        bool is_in_place = pages && *pages >= MAX((size_t)MIN_PAGES, layout->pdf->pages.count / 3);
        bool repeats_heading =
            line->page > 1 && !line->style.bold && line->letters > 2 && size &&
            (float)*size > line->style.size + 1 &&
            line->box.bottom < layout->pdf->pages.items[line->page - 1].height / 2;
        if (is_in_place || repeats_heading ||
            (line->page > 1 && line->letters >= MIN_LETTERS && map_find(&heads, line->text)))
            line->role = LINE_FURNITURE;
    }
}
