/* The engine's table of contents: read the steps in this order to follow a page through it. */
#include "layout/layout.h"

#include "layout/placed.h"
#include "layout/steps.h"

enum {
    MAX_WORDS = 1000000 /* bounds the time and memory that analysis takes */
};

bool layout_can_analyse(const Pdf *pdf, Error *err)
{
    if (pdf->pages.count > LAYOUT_MAX_PAGES)
        return FAIL(err, ERROR_BAD_INPUT, "It has over %d pages, too many for a paper.",
                    LAYOUT_MAX_PAGES);
    size_t words = 0;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        words += pdf_page_word_count(page);
    return words <= MAX_WORDS ||
           FAIL(err, ERROR_BAD_INPUT, "It has over %d words, too many for a paper.", MAX_WORDS);
}

Layout *layout_analyse(Arena *arena, const Pdf *pdf)
{
    Layout *layout = NEW(arena, Layout);
    *layout = (Layout){.arena = arena, .pdf = pdf};

    /* From words to lines in reading order. */
    lines_read(layout);
    furniture_remove_line_numbers(layout);
    lines_join(layout);
    furniture_remove(layout);
    order_lines(layout);
    typography_measure(layout);

    /* From lines to headings and blocks. Paragraphs come last, and take what is left. */
    hyphens_learn(layout);
    title_find(layout);
    floats_find(layout);
    headings_find(layout);
    bibliography_find(layout);
    footnotes_find(layout);
    listings_find(layout);
    formulas_find(layout);
    paragraphs_build(layout);
    placed_sort(&layout->blocks);

    /* What the blocks mean. */
    lists_find(layout);
    theorems_find(layout);
    footnotes_link(layout);
    abstract_find(layout);
    keywords_find(layout);
    authors_find(layout);
    imprint_gather(layout);
    return layout;
}
