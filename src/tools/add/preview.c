/* A preview is made from the store, so it is the same for a new document as for a cached one. It
 * loads the outline, and the first sections only where there is no abstract. */
#include "tools/add/preview.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/names.h"
#include "doc/work.h"
#include "writers/inline.h"
#include "writers/outline.h"

#define NEW_LINE S("\n   ")

enum {
    /* The most that each may take of the budget that is left. */
    ROOMY_TITLE_SHARE_DIVISOR = 2, /* in a batch the title may take it all */
    ASIDE_SHARE_DIVISOR = 5,
    SECTIONS_SHARE_DIVISOR = 3,

    LEAST_TITLE_TOKENS = 12,
    LEAST_OPENING_TOKENS = 12, /* fewer would say nothing */
    LINE_TOKENS = 3,           /* for the line break and the ellipsis */
    OPENING_SECTIONS = 4,
    OPENING_BYTES = 2000,
};

void preview_add_inline(Preview *preview, Str text, size_t most_tokens)
{
    Buf escaped = buf_new(preview->arena);
    inline_write_text(&escaped, utf8_collapse_spaces(preview->arena, text), PLACE_MID_LINE);
    text = buf_str(&escaped);
    size_t length = pager_fit_text(text, &(Budget){UNIT_TOKENS, most_tokens});
    size_t mark = preview->out->len;
    buf_add(preview->out,
            length < text.len ? str_trim_end(str_slice(text, 0, length), " \\") : text);
    if (length < text.len)
        buf_add(preview->out, S(" …"));
    budget_spend(&preview->budget, str_skip(buf_str(preview->out), mark));
}

void preview_add(Preview *preview, Str text, size_t most_tokens)
{
    if (text.len == 0)
        return;
    buf_add(preview->out, NEW_LINE);
    budget_spend(&preview->budget, NEW_LINE);
    preview_add_inline(preview, text, most_tokens);
}

/* " (paper, 12 pages, 9,100 tokens, engine grobid)" */
static Str measures(Arena *arena, const Document *doc)
{
    size_t tokens = 0;
    VEC_EACH (const Section, section, &doc->sections)
        tokens += section->tokens;
    Buf line = buf_new(arena);
    buf_format(&line, " (%s", KIND_NAMES[doc->kind]);
    if (doc->pages)
        buf_format(&line, ", %d page%s", doc->pages, doc->pages == 1 ? "" : "s");
    if (doc_is_record(doc))
        buf_add(&line, S(", no full text"));
    else
        buf_format(&line, ", %s tokens", outline_size(arena, tokens).ptr);
    if (doc->engine)
        buf_format(&line, ", engine %s", ENGINE_NAMES[doc->engine]);
    buf_add_char(&line, ')');
    return buf_str(&line);
}

static void add_heading(Preview *preview, const Document *doc)
{
    Str tail = measures(preview->arena, doc);
    budget_spend(&preview->budget, tail);
    size_t share = preview->budget.left / (preview->is_roomy ? ROOMY_TITLE_SHARE_DIVISOR : 1);
    preview_add(preview,
                doc->work.title.len ? work_shown_title(preview->arena, &doc->work) : S("Untitled"),
                MAX(share, (size_t)LEAST_TITLE_TOKENS + LINE_TOKENS) - LINE_TOKENS);
    buf_add(preview->out, tail);
}

static void add_aside(Preview *preview, const char *name, Str text, size_t divisor)
{
    if (text.len)
        preview_add(preview, str_format(preview->arena, "%s: %.*s", name, STR_ARG(text)),
                    preview->budget.left / divisor);
}

static Str top_section_names(Arena *arena, const Document *doc)
{
    const Str *names = doc_section_names(arena, doc);
    Buf list = buf_new(arena);
    for (size_t i = 0; i < doc->sections.count && list.len < OPENING_BYTES; i++)
        if (doc->sections.items[i].depth == 1 && !section_is_untitled(&doc->sections.items[i]))
            buf_add_part(&list, S("; "), names[i]);
    return buf_str(&list);
}

static void add_details(Preview *preview, const Document *doc, Str note)
{
    Arena *arena = preview->arena;
    add_aside(preview, "Warning", str_join(arena, &doc->warnings, S(" ")), ASIDE_SHARE_DIVISOR);
    add_aside(preview, "Note", note, ASIDE_SHARE_DIVISOR);
    add_aside(preview, "Sections", top_section_names(arena, doc), SECTIONS_SHARE_DIVISOR);
}

/* Bylines, dates and badges are paragraphs too, but do not end as sentences do. */
static bool is_prose(Arena *arena, const Block *block)
{
    return block->type == BLOCK_PARAGRAPH &&
           regex_test(arena, "[.!?:。！？।؟][\"'”’)\\]]*$", block->text);
}

static Str words_from(Arena *arena, const Document *doc, size_t first_section, bool only_prose)
{
    Buf words = buf_new(arena);
    for (size_t i = first_section; i < doc->sections.count; i++)
        VEC_EACH (const Block, block, &doc->sections.items[i].blocks)
            if (words.len < OPENING_BYTES && (!only_prose || is_prose(arena, block)))
                buf_add_part(&words, S(" "), utf8_prefix(block->text, OPENING_BYTES));
    return buf_str(&words);
}

/* A paper that comes as a web page has its abstract as a section. */
static Str opening(Arena *arena, const Document *doc)
{
    if (doc->abstract.len)
        return doc->abstract;
    size_t first = 0;
    for (size_t i = 0; i < MIN(doc->sections.count, (size_t)OPENING_SECTIONS); i++)
        if (str_equal_nocase(doc->sections.items[i].title, S("Abstract")))
            first = i;
    bool has_paragraphs = doc->engine != ENGINE_FLAT;
    Str prose = words_from(arena, doc, first, has_paragraphs);
    return prose.len ? prose : words_from(arena, doc, 0, false);
}

bool preview_add_document(Preview *preview, Store *store, const BatchResult *result, Error *err)
{
    Arena *arena = preview->arena;
    Document *doc = store_load_outline(arena, store, result->parse_id, err);
    if (!doc || (doc->abstract.len == 0 &&
                 !store_load_blocks(arena, store, result->parse_id, doc, 0,
                                    MIN(doc->sections.count, (size_t)OPENING_SECTIONS), err)))
        return false;
    add_heading(preview, doc);
    if (preview->is_roomy)
        add_details(preview, doc, result->note);
    Str text = opening(arena, doc);
    if (text.len && preview->budget.left >= LEAST_OPENING_TOKENS + LINE_TOKENS)
        preview_add(preview, str_format(arena, "Preview: %.*s", STR_ARG(text)),
                    preview->budget.left - LINE_TOKENS);
    return true;
}
