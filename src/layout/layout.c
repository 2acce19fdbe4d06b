/* The engine's table of contents: read the steps in this order to follow a page through it. */
#include "layout/layout.h"

#include "layout/placed.h"
#include "layout/steps.h"

enum {
    MAX_WORDS = 1000000 /* bounds the time and memory that analysis takes */
};

bool layout_can_analyse(const Pdf *pdf, Error *err)
{
    size_t words = 0;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        words += pdf_page_word_count(page);
    return words <= MAX_WORDS ||
           FAIL(err, ERROR_BAD_INPUT, "It has over %d words, too many to analyse.", MAX_WORDS);
}

Layout *layout_analyse(Arena *arena, const Pdf *pdf, Genre genre)
{
    Layout *layout = NEW(arena, Layout);
    *layout = (Layout){.arena = arena, .pdf = pdf, .genre = genre};

    /* From words to lines in reading order. */
    lines_read(layout);
    numbers_remove(layout);
    strays_return(layout);
    lines_join(layout);
    size_t line_numbers = layout->furniture.count;
    furniture_remove(layout);
    folios_find(layout, line_numbers);
    order_lines(layout);
    typography_measure(layout);
    initials_join(layout);

    /* From lines to headings and blocks. Paragraphs come last, and take what is left. */
    hyphens_learn(layout);
    title_find(layout);
    contents_find(layout);
    floats_find(layout);
    if (genre != GENRE_PAPER)
        outline_follow(layout);
    if (genre != GENRE_SHEETS && !layout->headings.count)
        headings_find(layout);
    if (genre == GENRE_PAPER)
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
    if (genre == GENRE_PAPER) {
        abstract_find(layout);
        keywords_find(layout);
        authors_find(layout);
        imprint_gather(layout);
    }
    return layout;
}
