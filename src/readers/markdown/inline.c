/* Walks cmark's inline nodes. Maths and footnotes arrive as masks inside text nodes, and HTML as
 * single tags, of which only links, scripts and breaks mean anything here. */
#include "readers/markdown/inline.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "readers/markdown/mask.h"
#include "text/url.h"

#include <gumbo.h>

#define NO_SPAN SIZE_MAX

typedef struct {
    Arena *arena;
    Composer *composer;
    Str url;
    Blocks *blocks; /* NULL where no footnote can start */
    Str note_label; /* of the footnote being written */
    int depth;      /* of the nodes that have a span open */
    size_t math, html_link;
    bool in_script;
    OpenScript script;
} Inliner;

static Str literal(cmark_node *node)
{
    return str_from(cmark_node_get_literal(node));
}

static Str target_of(const Inliner *inliner, cmark_node *node)
{
    Str link = markdown_unmask(inliner->arena, str_from(cmark_node_get_url(node)));
    return url_resolve(inliner->arena, inliner->url, link);
}

static void close_span(Inliner *inliner, size_t *span)
{
    if (*span != NO_SPAN)
        compose_close(inliner->composer, *span);
    *span = NO_SPAN;
}

static void finish_block(Inliner *inliner)
{
    BlockType type = inliner->note_label.len ? BLOCK_FOOTNOTE : BLOCK_PARAGRAPH;
    Block block = compose_finish(inliner->composer, type);
    block.label = inliner->note_label;
    VEC_PUSH(inliner->arena, inliner->blocks, block);
    inliner->math = inliner->html_link = NO_SPAN;
    inliner->in_script = false;
}

/* `*rest` starts at the caret of "[^label]". */
static void add_note(Inliner *inliner, Mask mask, Str *rest)
{
    Str masked = str_skip(str_cut(rest, MASK_LABEL_CLOSE), 1);
    Str label = utf8_collapse_spaces(inliner->arena, markdown_unmask(inliner->arena, masked));
    if (mask == MASK_NOTE_OPEN && inliner->blocks && inliner->depth == 0) {
        finish_block(inliner);
        inliner->note_label = label;
        (void)str_take_prefix(rest, S(":"));
        return;
    }
    size_t span = compose_open(inliner->composer, SPAN_FOOTNOTE, label);
    OpenScript script = compose_open_script(inliner->composer, '^');
    compose_text(inliner->composer, label);
    compose_close_script(inliner->composer, script);
    compose_close(inliner->composer, span);
}

static void add_text(Inliner *inliner, Str rest)
{
    for (;;) {
        size_t at = markdown_find_mask(rest);
        compose_text(inliner->composer, markdown_unmask(inliner->arena, str_slice(rest, 0, at)));
        if (at == rest.len)
            return;
        Mask mask = (Mask)rest.ptr[at];
        rest = str_skip(rest, at + 1);
        if (mask == MASK_MATH_OPEN && inliner->math == NO_SPAN)
            inliner->math = compose_open(inliner->composer, SPAN_MATH, S(""));
        else if (mask == MASK_MATH_CLOSE)
            close_span(inliner, &inliner->math);
        else if (mask == MASK_CALL_OPEN || mask == MASK_NOTE_OPEN)
            add_note(inliner, mask, &rest);
    }
}

static void add_html_link(Inliner *inliner, Str tag)
{
    close_span(inliner, &inliner->html_link);
    Match match;
    if (!regex_find(inliner->arena, "(?i)\\shref\\s*=\\s*[\"']?([^\"'\\s>]+)", tag, &match))
        return;
    Str link = regex_replace(inliner->arena, "&amp;", match.groups[1], S("&"));
    Str target = url_resolve(inliner->arena, inliner->url, link);
    if (target.len)
        inliner->html_link = compose_open(inliner->composer, SPAN_LINK, target);
}

/* A tag that HTML does not have, as in List<T> or <your name>, is text. */
static void add_tag(Inliner *inliner, Str tag)
{
    Str name = str_skip(tag, 1);
    bool closes = str_take_prefix(&name, S("/"));
    unsigned length = 0;
    while (length < name.len && !ascii_is_any(name.ptr[length], "/> \t\n"))
        length++;
    GumboTag known = gumbo_tagn_enum(name.ptr, length);
    if (known == GUMBO_TAG_UNKNOWN && !str_starts(tag, S("<!--"))) {
        compose_text(inliner->composer, tag);
    } else if (known == GUMBO_TAG_A) {
        add_html_link(inliner, tag);
    } else if (known == GUMBO_TAG_BR || known == GUMBO_TAG_P || known == GUMBO_TAG_LI) {
        compose_space(inliner->composer);
    } else if ((known == GUMBO_TAG_SUP || known == GUMBO_TAG_SUB) && closes == inliner->in_script) {
        if (closes)
            compose_close_script(inliner->composer, inliner->script);
        else
            inliner->script =
                compose_open_script(inliner->composer, known == GUMBO_TAG_SUP ? '^' : '_');
        inliner->in_script = !closes;
    }
}

static void add_children(Inliner *inliner, cmark_node *parent);

static void add_spanned(Inliner *inliner, cmark_node *node, SpanType type, Str target)
{
    bool has_span = type != SPAN_LINK || target.len;
    size_t span = has_span ? compose_open(inliner->composer, type, target) : NO_SPAN;
    inliner->depth++;
    compose_text(inliner->composer, markdown_unmask(inliner->arena, literal(node)));
    add_children(inliner, node);
    inliner->depth--;
    close_span(inliner, &span);
}

static void add_node(Inliner *inliner, cmark_node *node)
{
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_TEXT:
        add_text(inliner, literal(node));
        break;
    case CMARK_NODE_SOFTBREAK:
    case CMARK_NODE_LINEBREAK:
        compose_space(inliner->composer);
        break;
    case CMARK_NODE_HTML_INLINE:
        add_tag(inliner, markdown_unmask(inliner->arena, literal(node)));
        break;
    case CMARK_NODE_CODE:
        add_spanned(inliner, node, SPAN_CODE, S(""));
        break;
    case CMARK_NODE_EMPH:
        add_spanned(inliner, node, SPAN_EMPHASIS, S(""));
        break;
    case CMARK_NODE_STRONG:
        add_spanned(inliner, node, SPAN_STRONG, S(""));
        break;
    case CMARK_NODE_LINK:
        add_spanned(inliner, node, SPAN_LINK, target_of(inliner, node));
        break;
    case CMARK_NODE_IMAGE:
        add_children(inliner, node);
        break;
    default: /* the one extension that is inline */
        add_spanned(inliner, node, SPAN_STRUCK, S(""));
    }
}

static void add_children(Inliner *inliner, cmark_node *parent)
{
    for (cmark_node *child = cmark_node_first_child(parent); child; child = cmark_node_next(child))
        add_node(inliner, child);
}

static Inliner inliner_new(Composer *composer, Str url)
{
    return (Inliner){composer->text.arena, composer, url, .math = NO_SPAN, .html_link = NO_SPAN};
}

void markdown_inline(Composer *composer, cmark_node *parent, Str url)
{
    Inliner inliner = inliner_new(composer, url);
    add_children(&inliner, parent);
    close_span(&inliner, &inliner.math);
    close_span(&inliner, &inliner.html_link);
}

static bool is_all_maths(const Block *block)
{
    const Span *span = block->spans.items;
    return block->type == BLOCK_PARAGRAPH && block->spans.count == 1 && span->type == SPAN_MATH &&
           span->end - span->start == block->text.len;
}

void markdown_paragraph(Arena *arena, cmark_node *paragraph, Str url, Blocks *blocks)
{
    blocks->count = 0;
    Composer composer = compose_new(arena);
    Inliner inliner = inliner_new(&composer, url);
    inliner.blocks = blocks;
    add_children(&inliner, paragraph);
    finish_block(&inliner);

    Block *first = blocks->items;
    cmark_node *child = cmark_node_first_child(paragraph);
    if (is_all_maths(first)) {
        *first = (Block){BLOCK_FORMULA, first->text, .language = S("latex")};
    } else if (cmark_node_get_type(child) == CMARK_NODE_IMAGE && !cmark_node_next(child)) {
        first->url = target_of(&inliner, child);
        first->type = first->url.len ? BLOCK_IMAGE : first->type;
    }
}
