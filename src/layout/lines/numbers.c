/* Takes out line numbers. They stand where the document never has running text, and count up by
 * ones beside most lines of a page, or by fives or tens. Once that is seen, every number of their
 * size that stands there goes, on short pages too. */
#include "layout/steps.h"

enum {
    STRIPS = 512,     /* into which a page's width is cut */
    STRAY_SHARE = 40, /* one line of prose in so many may reach into a margin */
    MIN_BY_ONES = 8,  /* on one page */
    MIN_BY_FIVES = 3,
    FIVE = 5,
};

/* How many lines of prose cover each strip, on even pages and on odd ones. */
typedef struct {
    size_t covered[2][STRIPS];
    size_t lines[2];
} Coverage;

static size_t strip_at(const Layout *layout, const Line *line, float x)
{
    float share = x / layout->pdf->pages.items[line->page - 1].width;
    return share > 0 ? (size_t)MIN(share * STRIPS, STRIPS - 1.0F) : 0;
}

static const Coverage *measure_prose(const Layout *layout)
{
    Coverage *coverage = NEW(layout->arena, Coverage);
    VEC_EACH (const Line, line, &layout->lines) {
        if (line->direction != PDF_RIGHTWARD || !line_is_prose(line))
            continue;
        coverage->lines[line->page % 2]++;
        size_t last = strip_at(layout, line, line->box.right);
        for (size_t strip = strip_at(layout, line, line->box.left); strip <= last; strip++)
            coverage->covered[line->page % 2][strip]++;
    }
    return coverage;
}

static bool is_number_beside(const Layout *layout, const Coverage *coverage, const Line *line,
                             int64_t *number)
{
    int hand = coverage->lines[line->page % 2] ? line->page % 2 : (line->page + 1) % 2;
    return coverage->lines[hand] && ascii_is_digit(str_first(line->text)) &&
           str_to_int(line->text, number) &&
           STRAY_SHARE * coverage->covered[hand][strip_at(layout, line, box_middle_x(line->box))] <=
               coverage->lines[hand];
}

/* A line number of a page, or NULL. The numbers of headings may hang in the margin and count up
 * too, but they are much fewer than the lines. */
static const Line *find_count(const Layout *layout, const Coverage *coverage, size_t first,
                              size_t end, size_t *by_fives)
{
    size_t prose = 0, by_ones = 0;
    int64_t previous = -FIVE, number = 0;
    const Line *counting = NULL;
    for (const Line *line = &layout->lines.items[first]; first < end; first++, line++) {
        prose += line_is_prose(line);
        if (!is_number_beside(layout, coverage, line, &number))
            continue;
        bool is_fifth =
            number % FIVE == 0 && (number - FIVE == previous || number - FIVE - FIVE == previous);
        by_ones += number - 1 == previous;
        *by_fives += is_fifth && previous > 0;
        counting = is_fifth || number - 1 == previous ? line : counting;
        previous = number;
    }
    bool is_dense = by_ones >= MIN_BY_ONES && 3 * by_ones >= 2 * prose;
    return prose > 0 && (is_dense || *by_fives >= MIN_BY_FIVES) ? counting : NULL;
}

void numbers_remove(Layout *layout)
{
    const Coverage *coverage = measure_prose(layout);
    const Line *counting = NULL;
    size_t by_fives = 0;
    for (size_t first = 0, end = 0; first < layout->lines.count && !counting; first = end) {
        end = lines_page_end(&layout->lines, first);
        counting = find_count(layout, coverage, first, end, &by_fives);
    }
    if (!counting)
        return;
    int64_t number = 0;
    VEC_EACH (Line, line, &layout->lines)
        if (style_same_size(line->style, counting->style) &&
            is_number_beside(layout, coverage, line, &number))
            line->role = LINE_FURNITURE;
    furniture_sweep(layout);
}
