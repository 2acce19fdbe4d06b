/* Tells a paper from slides, forms, manuals and reports, which have headings too. */
#include "layout/layout.h"

enum {
    MIN_HEADINGS = 3,
    MAX_WORDS = 1000000, /* bounds the time and memory that analysis takes */
    MIN_PROSE_LINES_A_PAGE = 6,
    MIN_SCHOLARLY_PARTS = 2,
};

static bool has_running_text(const Layout *layout)
{
    size_t prose = 0;
    VEC_EACH (const Line, line, &layout->lines)
        prose += line_is_prose(line);
    return prose >= MIN_PROSE_LINES_A_PAGE * layout->pdf->pages.count;
}

static bool has_heading_named(const Layout *layout, SectionName name)
{
    VEC_EACH (const Heading, heading, &layout->headings)
        if (heading->name == name)
            return true;
    return false;
}

static bool has_bibliography(const Layout *layout)
{
    return layout->entries.count > 0 || has_heading_named(layout, NAME_REFERENCES);
}

static int count_scholarly_parts(const Layout *layout)
{
    return layout->abstract_is_labelled + has_heading_named(layout, NAME_BODY) +
           has_heading_named(layout, NAME_BACK_MATTER) + has_bibliography(layout);
}

bool layout_may_be_paper(const Pdf *pdf, Error *err)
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

bool layout_is_paper(const Layout *layout, Error *err)
{
    if (!has_running_text(layout))
        return FAIL(err, ERROR_BAD_INPUT, "It has too little running text for a paper.");
    if (layout->headings.count < MIN_HEADINGS)
        return FAIL(err, ERROR_BAD_INPUT, "Too few section headings were found.");
    if (count_scholarly_parts(layout) < MIN_SCHOLARLY_PARTS)
        return FAIL(err, ERROR_BAD_INPUT, "Its sections are not those of a paper.");
    return true;
}
