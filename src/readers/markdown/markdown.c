/* GitHub's Markdown, with front matter, footnotes and $ maths, as a Document that keeps its
 * source.
 *
 * Front matter is read and set aside, cmark parses the rest, and its blocks become ours. Only a
 * heading outside lists and quotes starts a section, since only there can the source be cut. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/marks.h"
#include "html/blocks/blocks.h"
#include "readers/format.h"
#include "readers/manuscript.h"
#include "readers/markdown/inline.h"
#include "readers/markdown/mask.h"
#include "readers/markdown/tree.h"
#include "readers/overflow.h"

#include <cmark-gfm-core-extensions.h>

#define FRONT_MATTER                                                                         \
    "(?s)^\\n*(---|\\+\\+\\+) *\\n((?:#[^\\n]*\\n)*[\\w\"-]+ *[:=].*?)\\n(?:\\1|\\.\\.\\.) " \
    "*(?:\\n|$)"
#define FIELD(name) "(?im)^" name " *[:=] *(?![|>[])([\"']?)(\\S.*?)\\1 *$"

enum {
    LONGEST_FRONT_MATTER = 65536,
};

/* cmark makes a node or two at each of these, and at "w" and ":" in case they start a link. */
static const Prices PRICES = {
    .anywhere = {['\n'] = 400,
                 ['*'] = 400,
                 ['_'] = 400,
                 ['`'] = 400,
                 ['~'] = 400,
                 ['['] = 600,
                 [']'] = 400,
                 ['!'] = 400,
                 ['&'] = 400,
                 ['\\'] = 400,
                 ['|'] = 500,
                 ['<'] = 1000,
                 ['>'] = 300,
                 ['@'] = 1000,
                 ['$'] = 100,
                 ['w'] = 200,
                 [':'] = 400},
    .as_marker = {['-'] = 1000,
                  ['*'] = 1000,
                  ['+'] = 1000,
                  ['.'] = 1000,
                  [')'] = 1000,
                  ['>'] = 1000,
                  ['#'] = 1000,
                  ['='] = 1000},
    .paragraph = 1000,
};

typedef struct {
    Arena *arena;
    Str url;
    Manuscript manuscript;
    Str unread;    /* the source from the start of `line` */
    int line;      /* as cmark counts them */
    int lists;     /* how many are open */
    int quotes;    /* likewise */
    bool item_due; /* the next paragraph starts an item, with these: */
    Str item_label;
    Str item_box;
    Blocks paragraph; /* reused for each */
} Walk;

static Str front_field(Arena *arena, const char *pattern, Str fields)
{
    Match match;
    return regex_find(arena, pattern, fields, &match) ? utf8_collapse_spaces(arena, match.groups[2])
                                                      : S("");
}

static void read_front_matter(Walk *walk, Document *doc)
{
    Arena *arena = walk->arena;
    Match match;
    if (!regex_find(arena, FRONT_MATTER, str_slice(walk->unread, 0, LONGEST_FRONT_MATTER), &match))
        return;
    Str fields = regex_replace(arena, "(?m)(?<! ) ++$", match.groups[2], S(""));
    walk->unread = str_skip(walk->unread, match.end);
    Str language = str_first(match.groups[1]) == '-' ? S("yaml") : S("toml");
    manuscript_add_block(&walk->manuscript, (Block){BLOCK_CODE, fields, .language = language});

    doc->work.title = front_field(arena, FIELD("title"), fields);
    Str author = front_field(arena, FIELD("author"), fields);
    if (author.len)
        VEC_PUSH(arena, &doc->work.authors, (Author){.family = author});
    int64_t year = 0;
    if (regex_find(arena, "^(\\d{4})(?:-\\d\\d){0,2}", front_field(arena, FIELD("date"), fields),
                   &match) &&
        str_to_int(match.groups[1], &year)) {
        doc->date = match.groups[0];
        doc->work.year = (int)year;
    }
}

/* Nodes must be asked for in order. */
static size_t offset_of(Walk *walk, cmark_node *node)
{
    for (; walk->line < cmark_node_get_start_line(node) && walk->unread.len; walk->line++)
        (void)str_cut(&walk->unread, '\n');
    return walk->manuscript.source.len - walk->unread.len;
}

static bool is_at_top(const Walk *walk)
{
    return walk->lists == 0 && walk->quotes == 0;
}

static Block prefixed(Arena *arena, Str prefix, Block block)
{
    block.text = str_format(arena, "%.*s%.*s", STR_ARG(prefix), STR_ARG(block.text));
    VEC_EACH (Span, span, &block.spans) {
        span->start += prefix.len;
        span->end += prefix.len;
    }
    return block;
}

/* A paragraph takes its type from what it lies in. */
static void add_block(Walk *walk, Block block)
{
    if (walk->item_due && block.text.len &&
        (block.type == BLOCK_PARAGRAPH || block.type == BLOCK_FORMULA)) {
        block = walk->item_box.len ? prefixed(walk->arena, walk->item_box, block) : block;
        block.type = BLOCK_LIST_ITEM;
        block.label = walk->item_label;
        block.depth = walk->lists - 1;
        walk->item_due = false;
    } else if (walk->quotes && block.type == BLOCK_PARAGRAPH) {
        block.type = BLOCK_QUOTE;
    }
    manuscript_add_block(&walk->manuscript, block);
}

static void add_paragraph(Walk *walk, cmark_node *node)
{
    markdown_paragraph(walk->arena, node, walk->url, &walk->paragraph);
    VEC_EACH (const Block, block, &walk->paragraph)
        add_block(walk, *block);
}

static void add_heading(Walk *walk, cmark_node *node)
{
    Composer composer = compose_new(walk->arena);
    markdown_inline(&composer, node, walk->url);
    Block block = compose_finish(&composer, BLOCK_PARAGRAPH);
    if (is_at_top(walk))
        manuscript_add_heading(&walk->manuscript, offset_of(walk, node),
                               cmark_node_get_heading_level(node),
                               block_marked_text(walk->arena, &block));
    else
        add_block(walk, block);
}

/* A copy, since the tree does not last. */
static Str unmasked(const Walk *walk, const char *text)
{
    return markdown_unmask(walk->arena, str_copy(walk->arena, str_from(text)));
}

static void add_code(Walk *walk, cmark_node *node)
{
    Str info = utf8_collapse_spaces(walk->arena, unmasked(walk, cmark_node_get_fence_info(node)));
    Str code = str_trim_any(unmasked(walk, cmark_node_get_literal(node)), "\n");
    Block block = {BLOCK_CODE, code, .language = str_cut(&info, ' ')};
    if (str_equal(block.language, S("math")))
        block = (Block){BLOCK_FORMULA, code, .language = S("latex")};
    manuscript_add_block(&walk->manuscript, block);
}

/* A block that opens with a heading tag, as a centred title does, starts a section too. */
static bool add_html(Walk *walk, cmark_node *node, Error *err)
{
    Str html = unmasked(walk, cmark_node_get_literal(node));
    Document *piece = doc_new(walk->arena, KIND_PAGE);
    if (!blocks_add_fragment(walk->arena, piece, html, walk->url, err))
        return false;
    Match tag;
    bool heading_due =
        is_at_top(walk) && regex_find(walk->arena, "(?i)^ *<h([1-6])\\b", html, &tag);
    VEC_EACH (const Section, section, &piece->sections) {
        VEC_EACH (const Block, block, &section->blocks) {
            bool is_heading = heading_due && block->type == BLOCK_PARAGRAPH;
            if (is_heading)
                manuscript_add_heading(&walk->manuscript, offset_of(walk, node),
                                       str_first(tag.groups[1]) - '0', block->text);
            else
                add_block(walk, *block);
            heading_due = heading_due && !is_heading;
        }
    }
    return true;
}

static void add_table(Walk *walk, cmark_node *table)
{
    Composer composer = compose_new(walk->arena);
    compose_end_caption(&composer);
    for (cmark_node *row = cmark_node_first_child(table); row; row = cmark_node_next(row)) {
        compose_row(&composer, row == cmark_node_first_child(table));
        for (cmark_node *cell = cmark_node_first_child(row); cell; cell = cmark_node_next(cell)) {
            compose_cell(&composer, 1, 1);
            markdown_inline(&composer, cell, walk->url);
        }
    }
    add_block(walk, compose_finish(&composer, BLOCK_TABLE));
}

static bool is_named(cmark_node *node, Str name)
{
    return str_equal(str_from(cmark_node_get_type_string(node)), name);
}

static bool add_children(Walk *walk, cmark_node *parent, Error *err);

static bool add_list(Walk *walk, cmark_node *list, Error *err)
{
    bool is_ordered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    int number = cmark_node_get_list_start(list);
    walk->lists++;
    for (cmark_node *item = cmark_node_first_child(list); item; item = cmark_node_next(item)) {
        walk->item_due = true;
        walk->item_label = is_ordered ? str_format(walk->arena, "%d.", number++) : S("");
        walk->item_box = S("");
        if (is_named(item, S("tasklist")))
            walk->item_box =
                cmark_gfm_extensions_get_tasklist_item_checked(item) ? S("[x] ") : S("[ ] ");
        if (!add_children(walk, item, err))
            return false;
    }
    walk->item_due = false;
    walk->lists--;
    return true;
}

static bool add_node(Walk *walk, cmark_node *node, Error *err)
{
    bool ok = true;
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_PARAGRAPH:
        add_paragraph(walk, node);
        break;
    case CMARK_NODE_HEADING:
        add_heading(walk, node);
        break;
    case CMARK_NODE_CODE_BLOCK:
        add_code(walk, node);
        break;
    case CMARK_NODE_HTML_BLOCK:
        return add_html(walk, node, err);
    case CMARK_NODE_LIST:
        return add_list(walk, node, err);
    case CMARK_NODE_BLOCK_QUOTE:
        walk->quotes++;
        ok = add_children(walk, node, err);
        walk->quotes--;
        break;
    default:
        if (is_named(node, S("table")))
            add_table(walk, node);
    }
    return ok;
}

static bool add_children(Walk *walk, cmark_node *parent, Error *err)
{
    for (cmark_node *child = cmark_node_first_child(parent); child; child = cmark_node_next(child))
        if (!add_node(walk, child, err))
            return false;
    return true;
}

/* `text` must be sanitized. Links are made absolute against `url`, which may be empty. Only nesting
 * past the limit fails. */
static Document *read_markdown(Arena *arena, Str text, Str url, Error *err)
{
    Document *doc = doc_new(arena, KIND_MARKDOWN);
    Walk walk = {arena, url, {arena, text}, text, .line = 1};
    read_front_matter(&walk, doc);
    Str body = overflow_trim(walk.unread, &PRICES);
    size_t end = text.len - walk.unread.len + body.len;
    Arena *scratch = arena_new();
    cmark_node *root = markdown_tree(scratch, markdown_mask(scratch, body), err);
    bool ok = root && add_children(&walk, root, err);
    arena_free(scratch);
    if (!ok)
        return NULL;
    overflow_add(&walk.manuscript, doc, end);
    manuscript_finish(&walk.manuscript, doc);
    return doc;
}

/* Comments in scripts start with "#" too, but code has lines that prose has not. */
static bool looks_like_markdown(const Evidence *file)
{
    if (evidence_matches(file, "(?m)^```"))
        return true;
    return evidence_matches(file,
                            "(?:^|\\n\\n)#{1,6} \\S|\\]\\(https?://|\\n\\|? ?:?---+:? ?\\|") &&
           !evidence_matches(file, "(?m)\\A#!|\\A<\\?|^(?:#include|import [\\w.]+$|def \\w+\\(|"
                                   "[\\w.]+ ?= ?\\S+$)");
}

static Document *read_file(const Evidence *file, Error *err)
{
    return read_markdown(file->arena, file->decoded.text, file->url, err);
}

const Format FORMAT_MARKDOWN = {
    .name = "Markdown",
    .read = read_file,
    .types = "^text/(?:x-)?markdown$",
    .extensions = "^(?:[rq]?md|mdx|mkd|m(?:ark)?down)$",
    .is_likely = looks_like_markdown,
    .collected = "^(?:[rq]?md|mdx|markdown)$",
};
