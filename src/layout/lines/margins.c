/* Only the top and bottom row of each page are put to furniture.c, which takes little memory
 * however long the file is. Slides, tables and invoices repeat things too, so more is asked than in
 * a paper: the row stands apart, is no title, and changes in no number but the page's. */
#include "layout/lines/margins.h"

#include "base/regex.h"
#include "layout/steps.h"

enum {
    MAX_PIECES = 3, /* left, centre and right; more are a table's row */
    MAX_ROW_BYTES = 200,
    MAX_PAGE_DIGITS = 5,
};

static const float LEAST_GAP = 0.9F;   /* in ems, between the row and the rest of the page */
static const float TITLE_SIZE = 1.05F; /* of the largest other text on the page */

static bool is_on_row(Box row, const PdfLine *line)
{
    float middle = (line->box.top + line->box.bottom) / 2;
    return line->direction == PDF_RIGHTWARD && middle > row.top && middle < row.bottom;
}

static Box outermost_line(const PdfPage *page, bool at_top)
{
    Box found = {0};
    VEC_EACH (const PdfLine, line, &page->lines)
        if (line->direction == PDF_RIGHTWARD &&
            (box_is_empty(found) ||
             (at_top ? line->box.top < found.top : line->box.bottom > found.bottom)))
            found = line->box;
    return found;
}

static void add_candidate(Layout *layout, int number, bool at_top)
{
    const PdfPage *page = &layout->pdf->pages.items[number - 1];
    Box edge = outermost_line(page, at_top), rest = {0};
    Line row = {.page = number};
    size_t pieces = 0;
    float largest = 0;
    VEC_EACH (const PdfLine, line, &page->lines) {
        if (is_on_row(edge, line)) {
            pieces++;
            for (size_t i = 0; i < line->word_count; i++)
                VEC_PUSH(layout->arena, &row.words, (Word){.printed = &line->words[i]});
        } else if (line->direction == PDF_RIGHTWARD) {
            rest = box_union(rest, line->box);
            largest = MAX(largest, line->words[0].size);
        }
    }
    if (pieces == 0 || pieces > MAX_PIECES)
        return;
    line_compose(layout->arena, layout->pdf, &row);
    if (row.text.len <= MAX_ROW_BYTES && row.style.size <= TITLE_SIZE * largest &&
        -box_overlap_y(row.box, rest) > LEAST_GAP * row.style.size)
        VEC_PUSH(layout->arena, &layout->lines, row);
}

/* The row's text; and for each number in it, the text with that number counted from the page's. */
static Strs readings_of(Arena *arena, const Line *row)
{
    Strs readings = {0};
    VEC_PUSH(arena, &readings, row->text);
    int64_t number = 0;
    for (Match match = {0}; regex_next(arena, "[0-9]+", row->text, &match);)
        if (match.groups[0].len <= MAX_PAGE_DIGITS && str_to_int(match.groups[0], &number))
            VEC_PUSH(arena, &readings,
                     str_format(arena, "%.*s\n%d\n%.*s",
                                STR_ARG(str_slice(row->text, 0, match.start)),
                                (int)number - row->page, STR_ARG(str_skip(row->text, match.end))));
    return readings;
}

/* Whether an earlier page had this row, or had it with its own page number. */
static bool is_repeat(Arena *arena, Map *seen, const Line *row)
{
    bool repeats = false;
    Strs readings = readings_of(arena, row);
    VEC_EACH (const Str, reading, &readings)
        repeats |= !map_add(arena, seen, *reading);
    return repeats;
}

static bool is_own_number(const Line *row)
{
    int64_t number = 0;
    return str_to_int(row->text, &number) && number == row->page;
}

const Margins *margins_find(Arena *arena, const Pdf *pdf)
{
    Margins *margins = NEW_ARRAY(arena, Margins, pdf->pages.count);
    Layout layout = {.arena = arena_new(), .pdf = pdf};
    for (int page = 1; page <= (int)pdf->pages.count; page++) {
        add_candidate(&layout, page, true);
        add_candidate(&layout, page, false);
    }
    furniture_remove(&layout);
    Map seen = {0};
    VEC_EACH (const Line, row, &layout.furniture) {
        if (!is_repeat(layout.arena, &seen, row) && !is_own_number(row))
            continue;
        Margins *own = &margins[row->page - 1];
        bool at_top = row->box.top < pdf->pages.items[row->page - 1].height / 2;
        *(at_top ? &own->head : &own->foot) = row->box;
    }
    arena_free(layout.arena);
    return margins;
}

bool margins_hold(const Margins *margins, const PdfLine *line)
{
    return is_on_row(margins->head, line) || is_on_row(margins->foot, line);
}
