/* Takes out what is printed on the pages but is not the paper: line numbers, running heads, page
 * numbers, stamps in the margin and watermarks. It is kept in Layout.furniture. */
#include "layout/steps.h"

#include "base/buf.h"

#include <math.h>

enum {
    MIN_LINE_NUMBERS = 8, /* on one page */
    MIN_RECURRENCES = 3,
    FEW_PAGES = 6,          /* up to here, a head on alternate pages recurs only twice */
    HEIGHT_STEP_POINTS = 4, /* within which two heads are at one height */
    MAX_PAGE_NUMBER_BYTES = 4,
};

/* Shares of the page. */
static const float HEAD_MARGIN = 0.14F;
static const float FOOT_MARGIN = 0.17F;
static const float SIDE_MARGIN = 0.09F;

static const float WATERMARK_POINTS = 20.0F; /* smaller slanted text labels a chart */

static void sweep(Layout *layout)
{
    size_t kept = 0;
    VEC_EACH (const Line, line, &layout->lines) {
        if (line->role == LINE_FURNITURE)
            VEC_PUSH(layout->arena, &layout->furniture, *line);
        else
            layout->lines.items[kept++] = *line;
    }
    layout->lines.count = kept;
}

static bool is_number_beside(const Line *line, Box text, int64_t *number)
{
    return box_overlap_x(line->box, text) < 0 && str_to_int(line->text, number);
}

/* Line numbers count upwards beside all else on the page. A bibliography's labels may too, but
 * they are much fewer than the lines. */
static void mark_line_numbers(Line *lines, size_t count)
{
    Box text = {0};
    size_t prose = 0, counting = 0;
    for (size_t i = 0; i < count; i++) {
        if (line_is_prose(&lines[i])) {
            text = box_union(text, lines[i].box);
            prose++;
        }
    }
    int64_t previous = 0, number = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_number_beside(&lines[i], text, &number)) {
            counting += number > previous && number - 1 == previous;
            previous = number;
        }
    }
    if (prose == 0 || counting < MIN_LINE_NUMBERS || 3 * counting < 2 * prose)
        return;
    for (size_t i = 0; i < count; i++)
        if (is_number_beside(&lines[i], text, &number))
            lines[i].role = LINE_FURNITURE;
}

void furniture_remove_line_numbers(Layout *layout)
{
    for (size_t first = 0, end = 0; first < layout->lines.count; first = end) {
        end = lines_page_end(&layout->lines, first);
        mark_line_numbers(&layout->lines.items[first], end - first);
    }
    sweep(layout);
}

static const PdfPage *page_of(const Layout *layout, const Line *line)
{
    return &layout->pdf->pages.items[line->page - 1];
}

static bool is_in_head_or_foot(const Layout *layout, const Line *line)
{
    float height = page_of(layout, line)->height;
    return line->box.bottom < HEAD_MARGIN * height || line->box.top > (1 - FOOT_MARGIN) * height;
}

/* As arXiv and publishers' download notices are. */
static bool is_stamp(const Layout *layout, const Line *line)
{
    float width = page_of(layout, line)->width;
    return line->direction != PDF_RIGHTWARD &&
           (line->box.right < SIDE_MARGIN * width || line->box.left > (1 - SIDE_MARGIN) * width);
}

static bool is_watermark(const Line *line)
{
    return line->direction == PDF_SLANTED && line->style.size > WATERMARK_POINTS;
}

/* What a running head keeps from page to page: its height, size and words, but not its digits. */
static Str recurrence_key(Arena *arena, const Line *line, long shift)
{
    Buf key = buf_new(arena);
    buf_format(&key, "%ld %ld ", lroundf(line->baseline / HEIGHT_STEP_POINTS) + shift,
               lroundf(line->style.size));
    for (size_t i = 0; i < line->text.len; i++)
        if (!ascii_is_digit(line->text.ptr[i]) && line->text.ptr[i] != ' ')
            buf_add_char(&key, line->text.ptr[i]);
    return buf_str(&key);
}

/* As "7", "- 7 -" and "7 / 12" may, but not the end of a reference, "14, 11-19.". */
static bool may_be_page_number(const Line *line)
{
    return line->words.count <= 3 && !str_contains(line->text, S(",")) &&
           !str_contains(line->text, S(":"));
}

/* Captions and rows of figures also recur but for their digits. */
static bool may_be_running_head(const Layout *layout, const Line *line)
{
    return is_in_head_or_foot(layout, line) && !names_is_caption(line->text) &&
           (line->letters > 0 || may_be_page_number(line));
}

static Map count_recurrences(Layout *layout)
{
    Map pages = {0}, last_page = {0};
    VEC_EACH (const Line, line, &layout->lines) {
        for (long shift = -1; shift <= 1 && may_be_running_head(layout, line); shift++) {
            Str key = recurrence_key(layout->arena, line, shift);
            size_t *last = map_slot(layout->arena, &last_page, key);
            *map_slot(layout->arena, &pages, key) += *last != (size_t)line->page;
            *last = (size_t)line->page;
        }
    }
    return pages;
}

static bool is_running_head(Layout *layout, const Map *recurrences, const Line *line)
{
    if (!may_be_running_head(layout, line))
        return false;
    size_t enough = layout->pdf->pages.count <= FEW_PAGES ? 2 : MIN_RECURRENCES;
    const size_t *pages = map_find(recurrences, recurrence_key(layout->arena, line, 0));
    return pages && *pages >= enough;
}

/* A first page often has its number in a place of its own. */
static bool is_own_page_number(const Layout *layout, const Line *line)
{
    int64_t number = 0;
    return line->text.len <= MAX_PAGE_NUMBER_BYTES && str_to_int(line->text, &number) &&
           number == line->page && is_in_head_or_foot(layout, line);
}

void furniture_remove(Layout *layout)
{
    Map recurrences = count_recurrences(layout);
    VEC_EACH (Line, line, &layout->lines)
        if (is_stamp(layout, line) || is_watermark(line) || is_own_page_number(layout, line) ||
            is_running_head(layout, &recurrences, line))
            line->role = LINE_FURNITURE;
    sweep(layout);
}
