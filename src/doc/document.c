/* Building a document, and the small questions that everyone asks of one. */
#include "doc/document.h"

#include "base/buf.h"

#include <stdarg.h>

const char *const KIND_NAMES[KIND_COUNT] = {
    [KIND_PAPER] = "paper", [KIND_PDF] = "pdf",           [KIND_PAGE] = "page",
    [KIND_VIDEO] = "video", [KIND_MARKDOWN] = "markdown", [KIND_TEXT] = "text",
    [KIND_JSON] = "json",   [KIND_FEED] = "feed",
};

const char *const ENGINE_NAMES[ENGINE_COUNT] = {
    [ENGINE_AUTO] = "auto",
    [ENGINE_GROBID] = "grobid",
    [ENGINE_LAYOUT] = "layout",
    [ENGINE_FLAT] = "flat",
};

const char *const ROLE_NAMES[ROLE_COUNT] = {
    [ROLE_INTRODUCTION] = "introduction",
    [ROLE_RELATED] = "related",
    [ROLE_METHODS] = "methods",
    [ROLE_RESULTS] = "results",
    [ROLE_DISCUSSION] = "discussion",
    [ROLE_LIMITATIONS] = "limitations",
    [ROLE_CONCLUSION] = "conclusion",
    [ROLE_ACKNOWLEDGEMENTS] = "acknowledgements",
    [ROLE_AVAILABILITY] = "availability",
    [ROLE_APPENDIX] = "appendix",
    [ROLE_FUNDING] = "funding",
    [ROLE_CONFLICTS] = "conflicts",
    [ROLE_ETHICS] = "ethics",
};

const char *const BLOCK_TYPE_NAMES[BLOCK_TYPE_COUNT] = {
    [BLOCK_PARAGRAPH] = "paragraph", [BLOCK_LIST_ITEM] = "list_item", [BLOCK_QUOTE] = "quote",
    [BLOCK_CODE] = "code",           [BLOCK_FORMULA] = "formula",     [BLOCK_TABLE] = "table",
    [BLOCK_FIGURE] = "figure",       [BLOCK_FOOTNOTE] = "footnote",   [BLOCK_IMAGE] = "image",
};

const char *const SPAN_TYPE_NAMES[SPAN_TYPE_COUNT] = {
    [SPAN_CITATION] = "citation", [SPAN_FOOTNOTE] = "footnote", [SPAN_LINK] = "link",
    [SPAN_EMPHASIS] = "emphasis", [SPAN_STRONG] = "strong",     [SPAN_CODE] = "code",
    [SPAN_MATH] = "math",         [SPAN_STRUCK] = "struck",     [SPAN_UNDERLINE] = "underline",
    [SPAN_UNSURE] = "unsure",
};

const char *const WORK_TYPE_NAMES[WORK_TYPE_COUNT] = {
    [WORK_ARTICLE] = "article",
    [WORK_CONFERENCE_PAPER] = "conference_paper",
    [WORK_CHAPTER] = "chapter",
    [WORK_BOOK] = "book",
    [WORK_DOCTORAL_THESIS] = "doctoral_thesis",
    [WORK_MASTERS_THESIS] = "masters_thesis",
    [WORK_REPORT] = "report",
    [WORK_PREPRINT] = "preprint",
    [WORK_DATASET] = "dataset",
    [WORK_SOFTWARE] = "software",
    [WORK_WEB_PAGE] = "web_page",
    [WORK_VIDEO] = "video",
};

Document *doc_new(Arena *arena, DocumentKind kind)
{
    Document *doc = NEW(arena, Document);
    doc->kind = kind;
    return doc;
}

bool section_is_untitled(const Section *section)
{
    return section->title.len == 0 && section->number.len == 0;
}

bool doc_is_verbatim(const Document *doc)
{
    return doc->kind == KIND_MARKDOWN || doc->kind == KIND_TEXT;
}

bool doc_is_record(const Document *doc)
{
    return doc->kind == KIND_PAPER && doc->sections.count == 0 && doc->pages == 0;
}

bool doc_has_headings(const Document *doc)
{
    VEC_EACH (const Section, section, &doc->sections)
        if (!section_is_untitled(section))
            return true;
    return false;
}

Section *doc_add_section(Arena *arena, Document *doc, Section section)
{
    const Section *before = doc->sections.count ? VEC_LAST(&doc->sections) : NULL;
    int deepest = before && !section_is_untitled(before) ? before->depth + 1 : 1;
    section.depth = MAX(1, MIN(section.depth, deepest));
    VEC_PUSH(arena, &doc->sections, section);
    return VEC_LAST(&doc->sections);
}

void doc_add_block(Arena *arena, Document *doc, Block block)
{
    if (doc->sections.count == 0)
        doc_add_section(arena, doc, (Section){.page = block.page});
    VEC_PUSH(arena, &VEC_LAST(&doc->sections)->blocks, block);
}

void doc_warn(Arena *arena, Document *doc, const char *format, ...)
{
    Buf warning = buf_new(arena);
    va_list args;
    va_start(args, format);
    buf_vformat(&warning, format, args);
    va_end(args);
    VEC_EACH (const Str, known, &doc->warnings)
        if (str_equal(*known, buf_str(&warning)))
            return;
    VEC_PUSH(arena, &doc->warnings, buf_str(&warning));
}

size_t doc_subtree_end(const Document *doc, size_t index)
{
    const Section *sections = doc->sections.items;
    size_t end = index + 1;
    while (end < doc->sections.count && sections[end].depth > sections[index].depth)
        end++;
    return end;
}

void block_add_span(Arena *arena, Block *block, Span span)
{
    VEC_PUSH(arena, &block->spans, span);
    Span *spans = block->spans.items;
    size_t place = block->spans.count - 1;
    for (; place > 0 && spans[place - 1].start > span.start; place--)
        spans[place] = spans[place - 1];
    spans[place] = span;
}

bool block_takes_caption(const Block *block)
{
    return block->type == BLOCK_TABLE || block->type == BLOCK_FIGURE;
}

Str block_caption(const Block *block)
{
    return str_slice(block->text, 0, block->caption_len);
}

Str block_content(const Block *block)
{
    return str_skip(block->text, block->caption_len ? block->caption_len + 1 : 0);
}

int block_page_at(const Block *block, size_t offset)
{
    return block->last_page && offset >= block->page_turn ? block->last_page : block->page;
}

bool block_is_aside(const Block *block)
{
    return block_takes_caption(block) || block->type == BLOCK_FOOTNOTE || block->type == BLOCK_CODE;
}

bool block_is_landmark(const Block *block)
{
    if (block->type == BLOCK_CODE)
        return block->page > 0;
    return block->label.len && (block_takes_caption(block) || block->type == BLOCK_PARAGRAPH);
}

size_t block_before_formula(const Block *block, size_t offset)
{
    VEC_EACH (const Span, span, &block->spans)
        if (span->type == SPAN_MATH && span->start < offset && offset < span->end)
            return span->start;
    return offset;
}

Block block_slice(Arena *arena, const Block *block, size_t start, size_t end)
{
    Block part = *block;
    part.text = str_slice(block->text, start, end);
    part.caption_len = str_slice(block_caption(block), start, end).len;
    part.page = block_page_at(block, start);
    bool turns = block->last_page && start < block->page_turn && block->page_turn < end;
    part.last_page = turns ? block->last_page : 0;
    part.page_turn = turns ? block->page_turn - start : 0;

    if (block->type == BLOCK_TABLE) {
        Block *whole = NEW(arena, Block);
        *whole = *block;
        part.whole = block->whole ? block->whole : whole;
        part.offset = block->offset + start;
    }
    part.spans = (Spans){0};
    VEC_EACH (const Span, span, &block->spans) {
        if (span->end <= start || span->start >= end)
            continue;
        Span kept = *span;
        kept.start = MAX(span->start, start) - start;
        kept.end = MIN(span->end, end) - start;
        VEC_PUSH(arena, &part.spans, kept);
    }
    return part;
}

Block block_in_window(Arena *arena, SpanWindow *window, const Block *block, size_t start,
                      size_t end)
{
    if (window->block != block || start < window->start)
        window->spans_read = window->near.count = 0;
    window->block = block;
    window->start = start;
    const Spans *all = &block->spans;
    while (window->spans_read < all->count && all->items[window->spans_read].start < end)
        VEC_PUSH(arena, &window->near, all->items[window->spans_read++]);
    size_t kept = 0;
    VEC_EACH (const Span, span, &window->near)
        if (span->end > start)
            window->near.items[kept++] = *span;
    window->near.count = kept;
    Block view = *block;
    view.spans = window->near;
    return view;
}
