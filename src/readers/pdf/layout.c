/* Runs the layout engine, and deals its blocks out to its headings by their place in the order.
 */
#include "readers/pdf/layout.h"

#include "layout/layout.h"
#include "readers/pdf/flat.h"
#include "readers/pdf/front.h"
#include "readers/pdf/links.h"
#include "readers/pdf/verdict.h"
#include "refs/cite/cite.h"
#include "refs/parse/lists.h"
#include "refs/parse/parse.h"

/* Adds the blocks from `next` on that start before a line, and returns the index after them. */
static size_t add_blocks(const Layout *layout, Document *doc, size_t next, size_t before_line)
{
    for (; next < layout->blocks.count && layout->blocks.items[next].line < before_line; next++)
        doc_add_block(layout->arena, doc, layout->blocks.items[next].block);
    return next;
}

static void add_sections(const Layout *layout, Document *doc)
{
    size_t next = 0;
    VEC_EACH (const Heading, heading, &layout->headings) {
        /* The bibliography is no section. What else stands under its title joins the one before. */
        if (layout->genre == GENRE_PAPER &&
            layout->lines.items[heading->line].role == LINE_REFERENCE)
            continue;
        next = add_blocks(layout, doc, next, heading->line);
        doc_add_section(layout->arena, doc,
                        (Section){.number = heading->number.printed,
                                  .title = heading->title,
                                  .depth = heading->depth,
                                  .role = heading->role,
                                  .page = heading->page});
    }
    add_blocks(layout, doc, next, SIZE_MAX);
}

static void add_references(const Layout *layout, Document *doc)
{
    Arena *arena = layout->arena;
    VEC_EACH (const PrintedReference, entry, &layout->entries) {
        Reference reference = {.id = str_format(arena, "b%zu", doc->references.count),
                               .label = entry->label,
                               .raw = pdf_links_trim_entry(layout, entry),
                               .page = entry->lines.items[0]->page};
        if (doc->references.count)
            reference.raw =
                reference_repeat_authors(arena, reference.raw, VEC_LAST(&doc->references)->raw);
        reference.work = reference_parse(arena, reference.raw);
        pdf_links_complete_work(layout, entry, &reference.work);
        VEC_PUSH(arena, &doc->references, reference);
    }
}

Document *pdf_read_layout(Arena *arena, const Pdf *pdf, Error *err)
{
    if (!layout_can_analyse(pdf, err))
        return NULL;
    const Layout *layout = layout_analyse(arena, pdf, GENRE_PAPER);
    if (!layout->headings.count && !layout->entries.count) {
        error_set(err, ERROR_BAD_INPUT, "Neither section headings nor references were found.");
        return NULL;
    }
    Document *doc = doc_new(arena, KIND_PAPER);
    doc->engine = ENGINE_LAYOUT;
    doc->pages = (int)pdf->pages.count;
    doc->page_labels = layout->page_labels;
    pdf_add_front_matter(layout, doc);
    add_sections(layout, doc);
    add_references(layout, doc);
    cite_link_all(arena, doc);
    pdf_links_cite(layout, doc);
    return doc;
}

Document *pdf_read_pages(Arena *arena, const Pdf *pdf)
{
    Error ignored;
    if (!layout_can_analyse(pdf, &ignored))
        return pdf_read_flat(arena, pdf);
    const Layout *layout =
        layout_analyse(arena, pdf, pdf_is_sheets(pdf) ? GENRE_SHEETS : GENRE_MANUAL);
    Document *doc = doc_new(arena, KIND_PDF);
    doc->engine = ENGINE_LAYOUT;
    doc->pages = (int)pdf->pages.count;
    doc->page_labels = layout->page_labels;
    doc->work.title = pdf_stated_title(arena, pdf);
    if (!doc->work.title.len && !str_contains(layout->title, S("\uFFFD")))
        doc->work.title =
            layout->title.len || !doc->pages ? layout->title : pdf_printed_title(arena, pdf);
    add_sections(layout, doc);
    return doc;
}
