/* The steps of the merge, in order; parts.h explains its words. */
#include "readers/merge/merge.h"

#include "readers/merge/parts.h"
#include "readers/pdf/layout.h"
#include "readers/pdf/survey.h"
#include "readers/tei/floats.h"
#include "readers/tei/tei.h"
#include "refs/cite/cite.h"

enum {
    MIN_SECTIONS = 2 /* with no more than these, GROBID's tree is likely the better */
};

static int first_known_page(const Section *section)
{
    VEC_EACH (const Block, block, &section->blocks)
        if (block->page && !floats_include(block))
            return block->page;
    return 0;
}

/* What was not found, such as a short formula, takes the page of its neighbours. */
static void fill_pages(Document *doc)
{
    int page = 1;
    VEC_EACH (Section, section, &doc->sections) {
        if (!section->page)
            section->page = first_known_page(section);
        if (!section->page && section < VEC_LAST(&doc->sections))
            section->page = first_known_page(section + 1);
        page = section->page = section->page ? section->page : page;
        VEC_EACH (Block, block, &section->blocks) {
            if (!block->page)
                block->page = page;
            if (!floats_include(block))
                page = MAX(block->page, block->last_page);
        }
    }
}

static bool has_body_text(const Document *doc)
{
    VEC_EACH (const Section, section, &doc->sections)
        if (section->blocks.count)
            return true;
    return false;
}

Document *merge_read(Arena *arena, Str tei, const Pdf *pdf, Error *err)
{
    Error reason;
    Document *paper = pdf_read_layout(arena, pdf, &reason);
    bool has_tree = paper && paper->sections.count > MIN_SECTIONS;
    Document *doc = has_tree ? tei_read_divs(arena, tei, err) : tei_read(arena, tei, err);
    if (!doc) {
        error_set(err, ERROR_SERVICE, "GROBID's answer cannot be read. %s", err->message);
        return NULL;
    }
    if (!has_body_text(doc)) {
        error_set(err, ERROR_BAD_INPUT, "GROBID found no body text in this file.");
        return NULL;
    }
    Merge merge = {
        .arena = arena, .doc = doc, .layout = paper ? paper : pdf_read_pages(arena, pdf)};
    merge.lacks_text = pdf_has_gaps(pdf);
    VEC_EACH (const PdfPage, page, &pdf->pages)
        merge.hides_text |= page->hidden.count > 0;
    doc->pages = (int)pdf->pages.count;
    doc->page_labels = merge.layout->page_labels;
    merge_list_units(&merge);
    merge_header(&merge);
    if (paper)
        merge_references(&merge);
    merge_floats(&merge);
    merge_prose(&merge);
    merge_restore(&merge);
    merge_tree(&merge, has_tree);
    fill_pages(doc);
    cite_link_all(arena, doc);
    return doc;
}
