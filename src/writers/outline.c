/* Each line starts with the section's name exactly as doc_select takes it. */
#include "writers/outline.h"

#include "doc/flow.h"
#include "doc/names.h"
#include "doc/work.h"
#include "text/tokens.h"
#include "writers/body.h"
#include "writers/inline.h"

#define SEPARATOR S(" · ")

enum {
    ROUNDED_FROM = 100
};

Str outline_size(Arena *arena, size_t tokens)
{
    size_t rounded = tokens < ROUNDED_FROM ? tokens : (tokens + 5) / 10 * 10;
    Str digits = str_format(arena, "%zu", rounded);
    Buf grouped = buf_new(arena);
    for (size_t i = 0; i < digits.len; i++) {
        if (i > 0 && (digits.len - i) % 3 == 0)
            buf_add_char(&grouped, ',');
        buf_add_char(&grouped, digits.ptr[i]);
    }
    return buf_str(&grouped);
}

static OutlineLine make_line(Arena *arena, int depth, Str name, Str place, size_t tokens)
{
    Buf line = buf_new(arena);
    buf_repeat(&line, ' ', 2 * (size_t)(depth - 1));
    buf_add(&line, S("- "));
    inline_write_text(&line, name, PLACE_MID_LINE);
    buf_add(&line, S(" ("));
    if (place.len)
        buf_format(&line, "%.*s, ", STR_ARG(place));
    buf_format(&line, "%s tokens)", outline_size(arena, tokens).ptr);
    return (OutlineLine){depth, buf_str(&line)};
}

/* A section is taken to reach the page where the next one starts. */
static bool is_on_pages(const Document *doc, size_t index, const Pages *pages)
{
    size_t next = doc_subtree_end(doc, index);
    int first = doc->sections.items[index].page;
    int last = next < doc->sections.count ? doc->sections.items[next].page : doc->pages;
    return pages_touch(pages, first, MAX(first, last));
}

static void add_sections(Arena *arena, const Document *doc, const Str *names, size_t first,
                         size_t end, const Pages *pages, Outline *outline)
{
    const Section *sections = doc->sections.items;
    for (size_t i = first; i < end; i++) {
        if (!is_on_pages(doc, i, pages))
            continue;
        size_t tokens = 0;
        for (size_t part = i, parts_end = doc_subtree_end(doc, i); part < parts_end; part++)
            tokens += sections[part].tokens;
        int depth = sections[i].depth - sections[first].depth + 1;
        VEC_PUSH(arena, outline,
                 make_line(arena, MAX(depth, 1), names[i],
                           body_place(arena, doc, sections[i].page, sections[i].time), tokens));
    }
}

static void add_references(Arena *arena, const Document *doc, const Pages *pages, Outline *outline)
{
    const References *references = &doc->references;
    if (references->count == 0 ||
        !pages_touch(pages, references->items[0].page, VEC_LAST(references)->page))
        return;
    size_t tokens = 0;
    VEC_EACH (const Reference, reference, references)
        tokens += tokens_estimate(flow_reference_block(arena, reference).text) + 1;
    VEC_PUSH(arena, outline,
             make_line(arena, 1, S(NAME_OF_REFERENCES),
                       body_place(arena, doc, references->items[0].page, 0), tokens));
}

Outline outline_lines(Arena *arena, const Document *doc, const Selection *selection)
{
    const Str *names = doc_section_names(arena, doc);
    const Pages *pages = &selection->pages;
    Outline outline = {0};
    VEC_EACH (const Part, part, &selection->parts) {
        if (part->type == PART_REFERENCES)
            add_references(arena, doc, pages, &outline);
        else if (part->type != PART_ABSTRACT)
            add_sections(arena, doc, names, part->section, doc_subtree_end(doc, part->section),
                         pages, &outline);
    }
    if (selection->parts.count == 0) {
        add_sections(arena, doc, names, 0, doc->sections.count, pages, &outline);
        add_references(arena, doc, pages, &outline);
    }
    return outline;
}

static void add_count(Buf *byline, size_t count, const char *noun)
{
    if (count)
        buf_add_part(byline, SEPARATOR,
                     str_format(byline->arena, "%zu %s%s", count, noun, count == 1 ? "" : "s"));
}

Str outline_byline(Arena *arena, const Document *doc, size_t most_authors)
{
    const Work *work = &doc->work;
    Buf byline = buf_new(arena);
    buf_add(&byline, work_authors(arena, work, most_authors));
    if (doc->date.len)
        buf_add_part(&byline, SEPARATOR, doc->date);
    else if (work->year)
        buf_add_part(&byline, SEPARATOR, str_format(arena, "%d", work->year));
    buf_add_part(&byline, SEPARATOR, work->venue);
    if (work->arxiv.len)
        buf_add_part(&byline, SEPARATOR, str_format(arena, "arXiv:%.*s", STR_ARG(work->arxiv)));
    if (work->arxiv.len && doc->arxiv_version)
        buf_format(&byline, "v%d", doc->arxiv_version);
    if (work->doi.len)
        buf_add_part(&byline, SEPARATOR, str_format(arena, "doi:%.*s", STR_ARG(work->doi)));
    if (doc->kind == KIND_VIDEO && doc->language.len)
        buf_add_part(&byline, SEPARATOR,
                     str_format(arena, "captions: %.*s", STR_ARG(doc->language)));
    add_count(&byline, (size_t)doc->pages, "page");
    add_count(&byline, doc->references.count, "reference");

    Buf escaped = buf_new(arena);
    inline_write_text(&escaped, buf_str(&byline), PLACE_LINE_START);
    return buf_str(&escaped);
}
