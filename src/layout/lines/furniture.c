/* Takes out what is printed on the pages but is not the paper: running heads, page numbers, stamps
 * in the margin and watermarks. It is kept in Layout.furniture.
 *
 * The heads of tables recur too, and a table that lies on its side reaches into the margins. So a
 * line that has the page's own text around it must recur on most pages. */
#include "layout/steps.h"

#include "base/buf.h"

#include <math.h>

enum {
    MIN_RECURRENCES = 3,
    FEW_PAGES = 6,          /* up to here, a head on alternate pages recurs only twice */
    HEIGHT_STEP_POINTS = 4, /* within which two heads are at one height */
    MAX_PAGE_NUMBER_BYTES = 4,
    MIN_TURNED_LINES = 8, /* of a table on its side */
    MIN_ROW_CELLS = 3,
    PALE = 0x808080, /* the bits that a pale colour has */
};

/* Shares of the page. */
static const float HEAD_MARGIN = 0.14F;
static const float FOOT_MARGIN = 0.17F;
static const float SIDE_MARGIN = 0.09F;

static const float WATERMARK_POINTS = 20.0F; /* smaller slanted text labels a chart */
static const float ROW_STEP = 1.8F;          /* ems */

/* The lines of one page, and what they show of it. */
typedef struct {
    const Layout *layout;
    const Map *recurrences;
    Line *lines;
    size_t count;
    Box own_text; /* the bounds of the level lines that do not recur */
    size_t turned;
} PageLines;

void furniture_sweep(Layout *layout)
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

static const PdfPage *page_of(const Layout *layout, const Line *line)
{
    return &layout->pdf->pages.items[line->page - 1];
}

static bool is_in_head_or_foot(const Layout *layout, const Line *line)
{
    float height = page_of(layout, line)->height;
    return line->box.bottom < HEAD_MARGIN * height || line->box.top > (1 - FOOT_MARGIN) * height;
}

/* As arXiv's stamp and publishers' download notices are. */
static bool is_along_side(const Layout *layout, const Line *line)
{
    float width = page_of(layout, line)->width;
    return line->direction != PDF_RIGHTWARD &&
           (line->box.right < SIDE_MARGIN * width || line->box.left > (1 - SIDE_MARGIN) * width);
}

/* What a running head keeps from page to page: its height, size and words, but not its digits. */
static Str recurrence_key(Arena *arena, const Line *line, long shift)
{
    Buf key = buf_new(arena);
    float height = line->direction == PDF_RIGHTWARD ? line->baseline : -line->box.left;
    buf_format(&key, "%ld %ld ", lroundf(height / HEIGHT_STEP_POINTS) + shift,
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
    return (is_in_head_or_foot(layout, line) || is_along_side(layout, line)) &&
           !names_is_caption(line->text) && (line->letters > 0 || may_be_page_number(line));
}

static bool is_huge(const Line *line)
{
    return line->style.size > WATERMARK_POINTS && line->letters > 1;
}

static Map count_recurrences(Layout *layout)
{
    Map pages = {0}, last_page = {0};
    VEC_EACH (const Line, line, &layout->lines) {
        bool counts = may_be_running_head(layout, line) || is_huge(line);
        for (long shift = -1; shift <= 1 && counts; shift++) {
            Str key = recurrence_key(layout->arena, line, shift);
            size_t *last = map_slot(layout->arena, &last_page, key);
            *map_slot(layout->arena, &pages, key) += *last != (size_t)line->page;
            *last = (size_t)line->page;
        }
    }
    return pages;
}

static size_t pages_with(const PageLines *page, const Line *line)
{
    const size_t *pages = map_find(page->recurrences, recurrence_key(page->layout->arena, line, 0));
    return pages ? *pages : 0;
}

static bool is_on_most_pages(const PageLines *page, const Line *line)
{
    size_t pages = pages_with(page, line);
    return pages > 1 && 2 * pages > page->layout->pdf->pages.count;
}

static bool recurs(const PageLines *page, const Line *line)
{
    size_t enough = page->layout->pdf->pages.count <= FEW_PAGES ? 2 : MIN_RECURRENCES;
    return may_be_running_head(page->layout, line) && pages_with(page, line) >= enough;
}

static bool crosses_text(const PageLines *page, const Line *line)
{
    size_t crossed = 0;
    for (const Line *other = page->lines; other < page->lines + page->count; other++)
        crossed += line_is_prose(other) && other != line &&
                   box_overlap_x(other->box, line->box) > 0 &&
                   box_overlap_y(other->box, line->box) > other->style.size / 2;
    return crossed > 0;
}

/* A level one shows two of three signs. */
static bool is_watermark(const PageLines *page, const Line *line)
{
    if (line->direction == PDF_SLANTED)
        return line->style.size > WATERMARK_POINTS;
    return is_huge(line) && ((line->style.color & PALE) == PALE) + is_on_most_pages(page, line) +
                                    crosses_text(page, line) >=
                                2;
}

/* The page's own text in the same size, on its row or the next; or NULL. */
static const Line *neighbour_of(const PageLines *page, const Line *line, size_t least_cells)
{
    for (const Line *other = page->lines; other < page->lines + page->count; other++)
        if (other->cells >= least_cells && style_same_size(other->style, line->style) &&
            fabsf(other->baseline - line->baseline) < ROW_STEP * line->style.size &&
            !recurs(page, other))
            return other;
    return NULL;
}

/* A first page has banners and notices in its margins, around its running head. */
static bool is_surrounded(const PageLines *page, const Line *line)
{
    if (line->direction != PDF_RIGHTWARD)
        return page->turned >= MIN_TURNED_LINES;
    bool is_within = line->box.top > page->own_text.top + line->style.size &&
                     line->box.bottom < page->own_text.bottom - line->style.size;
    return line->page > 1 && (is_within || neighbour_of(page, line, 1));
}

static bool is_running_head(const PageLines *page, const Line *line)
{
    if (!recurs(page, line) ||
        (line->cells >= MIN_ROW_CELLS && neighbour_of(page, line, MIN_ROW_CELLS)))
        return false;
    return is_on_most_pages(page, line) || !is_surrounded(page, line);
}

/* A first page often has its number in a place of its own. */
static bool is_own_page_number(const Layout *layout, const Line *line)
{
    int64_t number = 0;
    return line->text.len <= MAX_PAGE_NUMBER_BYTES && str_to_int(line->text, &number) &&
           number == line->page && is_in_head_or_foot(layout, line) &&
           line->direction == PDF_RIGHTWARD;
}

static void mark_page(PageLines *page)
{
    const Layout *layout = page->layout;
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        page->turned += line->direction != PDF_RIGHTWARD && !is_along_side(layout, line);
        if (line->direction == PDF_RIGHTWARD && line->letters > 0 && !recurs(page, line))
            page->own_text = box_union(page->own_text, line->box);
    }
    for (Line *line = page->lines; line < page->lines + page->count; line++) {
        bool is_stamp =
            is_along_side(layout, line) && (page->turned < MIN_TURNED_LINES || line->page == 1);
        if (is_stamp || is_watermark(page, line) || is_own_page_number(layout, line) ||
            is_running_head(page, line))
            line->role = LINE_FURNITURE;
    }
}

void furniture_remove(Layout *layout)
{
    Map recurrences = count_recurrences(layout);
    for (size_t first = 0, end = 0; first < layout->lines.count; first = end) {
        end = lines_page_end(&layout->lines, first);
        mark_page(&(PageLines){layout, &recurrences, &layout->lines.items[first], end - first});
    }
    changing_heads_mark(layout);
    furniture_sweep(layout);
}
