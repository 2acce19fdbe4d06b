#include "check.h"

#include "base/json.h"
#include "base/map.h"
#include "base/utf8.h"
#include "distill/passages.h"
#include "fuzz.h"
#include "readers/tei/tei.h"
#include "writers/bibliography/bibliography.h"
#include "writers/bibliography/keys.h"
#include "writers/body.h"
#include "writers/json.h"
#include "writers/outline.h"
#include "writers/tei/tei.h"

enum {
    SHOWN_AUTHORS = 3
};

/* Written apart from utf8_sanitize, so that it checks that too. */
bool check_is_clean(Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        bool is_c1 = byte == 0xC2 && i + 1 < text.len && (unsigned char)text.ptr[i + 1] < 0xA0;
        if ((byte < ' ' && byte != '\t' && byte != '\n') || byte == 0x7F || is_c1)
            return false;
    }
    return utf8_is_valid(text);
}

static bool is_line(Str text)
{
    return check_is_clean(text) && !str_contains(text, S("\n"));
}

static bool is_boundary(Str text, size_t offset)
{
    return offset == text.len || (offset < text.len && (text.ptr[offset] & 0xC0) != 0x80);
}

void check_error(const Error *err)
{
    REQUIRE(err->kind != ERROR_NONE && err->message[0]);
}

void check_work(const Work *work)
{
    REQUIRE(is_line(work->title));
    REQUIRE(is_line(work->venue) && is_line(work->publisher));
    REQUIRE(is_line(work->volume) && is_line(work->issue) && is_line(work->page_range));
    REQUIRE(is_line(work->doi) && is_line(work->arxiv) && is_line(work->pmid));
    REQUIRE(is_line(work->url));
    REQUIRE(work->year >= 0);
    VEC_EACH (const Author, author, &work->authors) {
        REQUIRE(is_line(author->given) && is_line(author->family));
        REQUIRE(is_line(author->email) && is_line(author->orcid));
        VEC_EACH (const Str, affiliation, &author->affiliations)
            REQUIRE(is_line(*affiliation));
    }
}

static void check_block(const Block *block, const Map *reference_ids)
{
    Str text = block->text;
    REQUIRE(block->type < BLOCK_TYPE_COUNT);
    REQUIRE(check_is_clean(text));
    REQUIRE(is_line(block->label) && is_line(block->language) && is_line(block->url));
    REQUIRE(is_boundary(text, block->caption_len));
    REQUIRE(block->depth >= 0 && block->page >= 0 && block->time >= 0);
    REQUIRE(!block->last_page || block->last_page > block->page);
    REQUIRE(!block->last_page || is_boundary(text, block->page_turn));
    VEC_EACH (const Span, span, &block->spans) {
        REQUIRE(span->type < SPAN_TYPE_COUNT && is_line(span->target));
        REQUIRE(span->start <= span->end);
        REQUIRE(is_boundary(text, span->start) && is_boundary(text, span->end));
        REQUIRE(span == block->spans.items || span[-1].start <= span->start);
        REQUIRE(span->type != SPAN_CITATION || map_find(reference_ids, span->target));
    }
}

static Map check_references(Arena *arena, const Document *doc)
{
    Map ids = {0};
    VEC_EACH (const Reference, reference, &doc->references) {
        REQUIRE(reference->id.len && !map_find(&ids, reference->id));
        *map_slot(arena, &ids, reference->id) = 1;
        REQUIRE(is_line(reference->id) && is_line(reference->label) && is_line(reference->raw));
        check_work(&reference->work);
    }
    return ids;
}

static void check_sections(const Document *doc, const Map *reference_ids)
{
    int depth = 0;
    VEC_EACH (const Section, section, &doc->sections) {
        REQUIRE(section->depth >= 1 && section->depth <= depth + 1);
        depth = section->depth;
        REQUIRE(section->role < ROLE_COUNT && section->page >= 0 && section->time >= 0);
        REQUIRE(is_line(section->number) && is_line(section->title));
        REQUIRE(is_line(section->anchors) && check_is_clean(section->source));
        VEC_EACH (const Block, block, &section->blocks)
            check_block(block, reference_ids);
    }
}

static void check_head(const Document *doc)
{
    REQUIRE(doc->kind < KIND_COUNT && doc->engine < ENGINE_COUNT && doc->pages >= 0);
    check_work(&doc->work);
    REQUIRE(check_is_clean(doc->abstract));
    REQUIRE(is_line(doc->engine_version) && is_line(doc->date) && is_line(doc->language));
    VEC_EACH (const Str, keyword, &doc->keywords)
        REQUIRE(is_line(*keyword));
    VEC_EACH (const Str, warning, &doc->warnings)
        REQUIRE(check_is_clean(*warning));
    VEC_EACH (const Hyperlink, link, &doc->links)
        REQUIRE(is_line(link->url) && check_is_clean(link->text));
    VEC_EACH (const Hyperlink, image, &doc->images)
        REQUIRE(is_line(image->url) && check_is_clean(image->text));
}

static void check_model(Arena *arena, const Document *doc)
{
    check_head(doc);
    Map reference_ids = check_references(arena, doc);
    check_sections(doc, &reference_ids);
}

/* BibTeX counts every brace, escaped or not. */
static bool braces_balance(Str text)
{
    long depth = 0;
    for (size_t i = 0; i < text.len && depth >= 0; i++)
        depth += (text.ptr[i] == '{') - (text.ptr[i] == '}');
    return depth == 0;
}

static void check_bibliography(Arena *arena, const Document *doc)
{
    Entries entries = {0};
    VEC_PUSH(arena, &entries, entry_from_document(arena, doc, S("2024-01-31")));
    VEC_EACH (const Reference, reference, &doc->references)
        VEC_PUSH(arena, &entries, entry_from_reference(arena, arena, reference));
    entries = keys_merge(arena, &entries);
    Str bibtex = bibliography_write(arena, &entries, EXPORT_BIBTEX);
    REQUIRE(check_is_clean(bibtex) && braces_balance(bibtex));
    REQUIRE(json_parse(arena, bibliography_write(arena, &entries, EXPORT_CSL_JSON)));
}

static void check_passages(Arena *arena, const Document *doc)
{
    Passages passages = passages_of(arena, doc, NULL);
    VEC_EACH (const Passage, passage, &passages) {
        Str text = passage->block->text;
        REQUIRE(passage->start <= passage->end);
        REQUIRE(is_boundary(text, passage->start) && is_boundary(text, passage->end));
    }
}

void check_document(Arena *arena, const Document *doc)
{
    check_model(arena, doc);
    check_passages(arena, doc);
    check_bibliography(arena, doc);
    REQUIRE(json_parse(arena, json_write_document(arena, doc, NULL)));
    REQUIRE(check_is_clean(body_write_document(arena, doc, STYLE_MARKDOWN)));
    REQUIRE(check_is_clean(body_write_document(arena, doc, STYLE_TEXT)));
    REQUIRE(is_line(outline_byline(arena, doc, SHOWN_AUTHORS)));
    Outline outline = outline_lines(arena, doc, &(Selection){0});
    VEC_EACH (const OutlineLine, line, &outline)
        REQUIRE(is_line(line->text));

    Error err;
    const Document *reread = tei_read(arena, tei_write(arena, doc), &err);
    REQUIRE(reread || err.kind == ERROR_LIMIT);
    if (reread)
        check_model(arena, reread);
}
