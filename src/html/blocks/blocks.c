/* The walk itself: each element goes to the handler for its kind, and blocks go to the document. */
#include "html/blocks/blocks.h"

#include "base/utf8.h"
#include "html/blocks/walker.h"

enum {
    MAX_BLOCKS = 300000, /* with headings */
    MAX_SPANS = 1000000,
};

/* Elements whose content is no text for a reader. */
static const bool UNREAD[DOM_TEXT] = {
    [GUMBO_TAG_HEAD] = true,     [GUMBO_TAG_SCRIPT] = true,   [GUMBO_TAG_STYLE] = true,
    [GUMBO_TAG_TEMPLATE] = true, [GUMBO_TAG_SVG] = true,      [GUMBO_TAG_IFRAME] = true,
    [GUMBO_TAG_SELECT] = true,   [GUMBO_TAG_DATALIST] = true, [GUMBO_TAG_TEXTAREA] = true,
    [GUMBO_TAG_AUDIO] = true,    [GUMBO_TAG_VIDEO] = true,    [GUMBO_TAG_CANVAS] = true,
    [GUMBO_TAG_TITLE] = true,    [GUMBO_TAG_NOEMBED] = true,  [GUMBO_TAG_NOFRAMES] = true,
};

static bool has_word(Str text)
{
    for (size_t at = 0; at < text.len;)
        if (rune_is_alnum(utf8_next(text, &at)))
            return true;
    return false;
}

/* Editors leave emphasis in pieces, and on bare punctuation; neither makes valid Markdown. */
static void tidy_spans(Block *block)
{
    Span *last[SPAN_TYPE_COUNT] = {0};
    size_t kept = 0;
    VEC_EACH (const Span, span, &block->spans) {
        Span *before = last[span->type];
        bool is_stress = span->type == SPAN_EMPHASIS || span->type == SPAN_STRONG;
        if (before && before->end == span->start && str_equal(before->target, span->target)) {
            before->end = span->end;
        } else if (!is_stress || has_word(str_slice(block->text, span->start, span->end))) {
            last[span->type] = &block->spans.items[kept];
            block->spans.items[kept++] = *span;
        }
    }
    block->spans.count = kept;
}

Block walk_take_block(Walker *walker, BlockType type)
{
    Block block = compose_finish(&walker->composer, type);
    tidy_spans(&block);
    /* A link around a whole card is given once, on its first words. */
    if (block.text.len)
        walker->spans[SPAN_LINK].is_open = false;
    for (SpanType each = 0; each < SPAN_TYPE_COUNT; each++) {
        OpenSpan *span = &walker->spans[each];
        if (span->is_open)
            span->index = compose_open(&walker->composer, each, span->target);
    }
    return block;
}

void walk_add_block(Walker *walker, Block block)
{
    if (block.text.len) {
        walk_claim_anchors(walker);
        if (block.type != BLOCK_LIST_ITEM && !walker->starts_item)
            block.depth = walker->lists;
        doc_add_block(walker->arena, walker->doc, block);
    }
    VEC_EACH (const Block, follower, &walker->followers)
        doc_add_block(walker->arena, walker->doc, *follower);
    walker->followers.count = 0;
}

/* A formula that has a paragraph to itself is displayed, whatever its markup says. */
static bool is_lone_formula(const Block *block)
{
    const Span *span = block->spans.items;
    return block->spans.count == 1 && span->type == SPAN_MATH && span->start == 0 &&
           str_trim_any(str_skip(block->text, span->end), " .,;").len == 0;
}

void walk_end_block(Walker *walker)
{
    if (walker->flat) {
        compose_space(&walker->composer);
        return;
    }
    walker->last_text = NULL;
    Block block = {0};
    if (walker->composer.text.len)
        block = walk_take_block(walker, walker->quotes ? BLOCK_QUOTE : BLOCK_PARAGRAPH);
    if (block.text.len && walker->starts_item) {
        block.type = BLOCK_LIST_ITEM;
        block.label = walker->marker;
        block.depth = walker->lists - 1;
        walker->starts_item = false;
    } else if (is_lone_formula(&block)) {
        block = (Block){BLOCK_FORMULA, block.text, .language = S("latex")};
    }
    walk_add_block(walker, block);
}

void walk_children(Walker *walker, const DomNode *node)
{
    DOM_CHILDREN (const DomNode, child, node)
        walk_node(walker, child);
}

void walk_flat(Walker *walker, const DomNode *node)
{
    walker->flat++;
    walk_children(walker, node);
    walker->flat--;
}

void walk_span(Walker *walker, const DomNode *node, SpanType type, Str target)
{
    OpenSpan *span = &walker->spans[type];
    if (span->is_open) {
        walk_children(walker, node);
        return;
    }
    *span = (OpenSpan){true, compose_open(&walker->composer, type, target), target};
    walk_children(walker, node);
    if (span->is_open)
        compose_close(&walker->composer, span->index);
    span->is_open = false;
}

static void walk_block(Walker *walker, const DomNode *element)
{
    walk_end_block(walker);
    walk_children(walker, element);
    walk_end_block(walker);
}

static void walk_quote(Walker *walker, const DomNode *quote)
{
    walk_end_block(walker);
    walker->quotes++;
    walk_block(walker, quote);
    walker->quotes--;
}

/* Two line breaks in a row are how old pages end a paragraph. */
static void walk_break(Walker *walker, const DomNode *element)
{
    (void)element;
    if (walker->flat || walker->composer.pending == '\n' || walker->spans[SPAN_CODE].is_open)
        walk_end_block(walker);
    else
        compose_line(&walker->composer);
}

static void walk_strong(Walker *walker, const DomNode *element)
{
    walk_span(walker, element, SPAN_STRONG, S(""));
}

/* The title of a note or of a folded box. */
static void walk_lead(Walker *walker, const DomNode *element)
{
    walk_end_block(walker);
    walk_strong(walker, element);
    walk_end_block(walker);
}

static void walk_emphasis(Walker *walker, const DomNode *element)
{
    walk_span(walker, element, SPAN_EMPHASIS, S(""));
}

static void walk_monospace(Walker *walker, const DomNode *element)
{
    walk_span(walker, element, SPAN_CODE, S(""));
}

static void walk_inline_quote(Walker *walker, const DomNode *element)
{
    bool has_marks = !walker->flat && dom_text_start(walker->arena, element, UTF8_MAX_BYTES).len;
    compose_text(&walker->composer, has_marks ? S("“") : S(""));
    walk_flat(walker, element);
    compose_text(&walker->composer, has_marks ? S("”") : S(""));
}

/* An old price or a withdrawn claim must not pass for a current one. */
static void walk_struck(Walker *walker, const DomNode *element)
{
    if (dom_is_block(element))
        walk_end_block(walker);
    walk_span(walker, element, SPAN_STRUCK, S(""));
    if (dom_is_block(element))
        walk_end_block(walker);
}

static void (*const HANDLERS[DOM_TEXT])(Walker *walker, const DomNode *element) = {
    [GUMBO_TAG_A] = walk_link,         [GUMBO_TAG_B] = walk_strong,
    [GUMBO_TAG_STRONG] = walk_strong,  [GUMBO_TAG_I] = walk_emphasis,
    [GUMBO_TAG_EM] = walk_emphasis,    [GUMBO_TAG_CODE] = walk_monospace,
    [GUMBO_TAG_KBD] = walk_monospace,  [GUMBO_TAG_SAMP] = walk_monospace,
    [GUMBO_TAG_TT] = walk_monospace,   [GUMBO_TAG_SUP] = walk_script,
    [GUMBO_TAG_SUB] = walk_script,     [GUMBO_TAG_Q] = walk_inline_quote,
    [GUMBO_TAG_DEL] = walk_struck,     [GUMBO_TAG_S] = walk_struck,
    [GUMBO_TAG_STRIKE] = walk_struck,  [GUMBO_TAG_BR] = walk_break,
    [GUMBO_TAG_IMG] = walk_image,      [GUMBO_TAG_H1] = walk_heading,
    [GUMBO_TAG_H2] = walk_heading,     [GUMBO_TAG_H3] = walk_heading,
    [GUMBO_TAG_H4] = walk_heading,     [GUMBO_TAG_H5] = walk_heading,
    [GUMBO_TAG_H6] = walk_heading,     [GUMBO_TAG_UL] = walk_list,
    [GUMBO_TAG_OL] = walk_list,        [GUMBO_TAG_MENU] = walk_list,
    [GUMBO_TAG_DL] = walk_definitions, [GUMBO_TAG_TABLE] = walk_table,
    [GUMBO_TAG_FIGURE] = walk_figure,  [GUMBO_TAG_BLOCKQUOTE] = walk_quote,
};

static void walk_element(Walker *walker, const DomNode *element)
{
    const BlockOptions *options = &walker->options;
    Str icon = dom_icon_name(element);
    compose_text(&walker->composer, icon);
    if (icon.len || (options->hook && options->hook(walker, element, options->context)) ||
        walk_maths(walker, element) || UNREAD[element->tag] || walk_is_heading_mark(element) ||
        walk_code(walker, element) || walk_word_item(walker, element))
        return;
    if (walker->starts_item && dom_has_class(element, S("ltx_tag_item")))
        walk_item_marker(walker, element);
    else if (element->tag == GUMBO_TAG_SUMMARY || dom_has_class(element, S("admonition-title")))
        walk_lead(walker, element);
    else if (element->is_struck && element->tag != GUMBO_TAG_TABLE && !dom_heading_level(element))
        walk_struck(walker, element);
    else if (HANDLERS[element->tag] && !(walker->flat && dom_is_block(element)))
        HANDLERS[element->tag](walker, element);
    else if (dom_is_block(element))
        walk_block(walker, element);
    else
        walk_children(walker, element);
}

void walk_node(Walker *walker, const DomNode *node)
{
    if (dom_is_text(node)) {
        if (!node->dropped)
            walk_text(walker, node);
        return;
    }
    walk_note_anchor(walker, node);
    if (!node->dropped && node != walker->passed_over)
        walk_element(walker, node);
    else if (dom_is_block(node))
        walk_end_block(walker);
}

void blocks_add(Arena *arena, Document *doc, const DomNodes *roots, const BlockOptions *options)
{
    Walker walker = {arena, doc, *options, compose_new(arena)};
    walk_start_outline(&walker, roots);
    for (size_t i = 0; i < roots->count; i++) {
        const DomNode *root = roots->items[i];
        if (i && roots->items[i - 1]->end != root)
            walk_end_block(&walker);
        walk_node(&walker, root);
    }
    walk_end_block(&walker);
    walk_finish_outline(&walker);
}

bool blocks_check(const Document *doc, Error *err)
{
    size_t blocks = doc->sections.count;
    size_t spans = 0;
    VEC_EACH (const Section, section, &doc->sections) {
        blocks += section->blocks.count;
        VEC_EACH (const Block, block, &section->blocks)
            spans += block->spans.count;
    }
    if (blocks > MAX_BLOCKS)
        return FAIL(err, ERROR_LIMIT,
                    "The text has more than the limit of %d paragraphs, headings and other blocks. "
                    "Try a copy in several parts.",
                    MAX_BLOCKS);
    if (spans > MAX_SPANS)
        return FAIL(err, ERROR_LIMIT,
                    "The text has more than the limit of %d links, formulas and other spans. Try a "
                    "copy in several parts.",
                    MAX_SPANS);
    return true;
}

bool blocks_add_fragment(Arena *arena, Document *doc, Str html, Str base_url, Error *err)
{
    DomNode *root = dom_parse(arena, html, err);
    if (!root)
        return false;
    LinkBase base = links_base(arena, root, base_url);
    blocks_add(arena, doc, &(DomNodes){&root, 1}, &(BlockOptions){&base});
    return links_check(base.bytes, err);
}
