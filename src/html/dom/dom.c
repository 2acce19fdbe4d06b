/* Questions about a tree; html/dom/parse.c makes it. */
#include "html/dom/dom.h"

#include "base/buf.h"
#include "base/utf8.h"

#include <string.h>

enum {
    MAX_ICON_CELL_NODES = 24
};

int dom_heading_level(const DomNode *node)
{
    bool is_heading = node->tag >= GUMBO_TAG_H1 && node->tag <= GUMBO_TAG_H6;
    return is_heading ? (int)(node->tag - GUMBO_TAG_H1) + 1 : 0;
}

bool dom_is_block(const DomNode *node)
{
    static const bool BLOCKS[DOM_TEXT + 1] = {
        [GUMBO_TAG_ADDRESS] = true,    [GUMBO_TAG_ARTICLE] = true,  [GUMBO_TAG_ASIDE] = true,
        [GUMBO_TAG_BLOCKQUOTE] = true, [GUMBO_TAG_BODY] = true,     [GUMBO_TAG_CAPTION] = true,
        [GUMBO_TAG_CENTER] = true,     [GUMBO_TAG_DD] = true,       [GUMBO_TAG_DETAILS] = true,
        [GUMBO_TAG_DIR] = true,        [GUMBO_TAG_DIV] = true,      [GUMBO_TAG_DL] = true,
        [GUMBO_TAG_DT] = true,         [GUMBO_TAG_FIELDSET] = true, [GUMBO_TAG_FIGCAPTION] = true,
        [GUMBO_TAG_FIGURE] = true,     [GUMBO_TAG_FOOTER] = true,   [GUMBO_TAG_FORM] = true,
        [GUMBO_TAG_H1] = true,         [GUMBO_TAG_H2] = true,       [GUMBO_TAG_H3] = true,
        [GUMBO_TAG_H4] = true,         [GUMBO_TAG_H5] = true,       [GUMBO_TAG_H6] = true,
        [GUMBO_TAG_HEADER] = true,     [GUMBO_TAG_HGROUP] = true,   [GUMBO_TAG_HR] = true,
        [GUMBO_TAG_HTML] = true,       [GUMBO_TAG_LEGEND] = true,   [GUMBO_TAG_LI] = true,
        [GUMBO_TAG_LISTING] = true,    [GUMBO_TAG_MAIN] = true,     [GUMBO_TAG_MENU] = true,
        [GUMBO_TAG_NAV] = true,        [GUMBO_TAG_OL] = true,       [GUMBO_TAG_P] = true,
        [GUMBO_TAG_PRE] = true,        [GUMBO_TAG_SECTION] = true,  [GUMBO_TAG_SUMMARY] = true,
        [GUMBO_TAG_TABLE] = true,      [GUMBO_TAG_TBODY] = true,    [GUMBO_TAG_TD] = true,
        [GUMBO_TAG_TFOOT] = true,      [GUMBO_TAG_TH] = true,       [GUMBO_TAG_THEAD] = true,
        [GUMBO_TAG_TR] = true,         [GUMBO_TAG_UL] = true,       [GUMBO_TAG_XMP] = true,
    };
    return BLOCKS[node->tag];
}

DomNode *dom_next_sibling(const DomNode *node)
{
    return node->parent && node->end < node->parent->end ? node->end : NULL;
}

static const DomAttribute *find_attribute(const DomNode *node, Str name)
{
    for (size_t i = 0; i < node->attribute_count; i++)
        if (node->attributes[i].name.len == name.len && str_equal(node->attributes[i].name, name))
            return &node->attributes[i];
    return NULL;
}

Str dom_attribute(const DomNode *node, Str name)
{
    const DomAttribute *attribute = find_attribute(node, name);
    return attribute ? attribute->value : (Str){0};
}

bool dom_has_attribute(const DomNode *node, Str name)
{
    return find_attribute(node, name) != NULL;
}

bool dom_has_class(const DomNode *node, Str name)
{
    Str classes = dom_attribute(node, S("class"));
    for (size_t start = 0, end = 0; start < classes.len; start = ++end) {
        while (end < classes.len && !ascii_is_space(classes.ptr[end]))
            end++;
        if (end - start == name.len && memcmp(classes.ptr + start, name.ptr, name.len) == 0)
            return true;
    }
    return false;
}

bool dom_has_any_class(const DomNode *node, const Str *names, size_t count)
{
    for (size_t i = 0; i < count && node->attribute_count; i++)
        if (dom_has_class(node, names[i]))
            return true;
    return false;
}

/* The first descendant, if `root` has any; like strchr, it leaves constness to the caller. */
static DomNode *first_inside(const DomNode *root)
{
    return root->end - (root->end - root - 1);
}

DomNode *dom_find(const DomNode *root, GumboTag tag)
{
    for (DomNode *node = first_inside(root); node < root->end; node++)
        if (node->tag == tag)
            return node;
    return NULL;
}

DomNode *dom_find_class(const DomNode *root, Str name)
{
    for (DomNode *node = first_inside(root); node < root->end; node++)
        if (dom_has_class(node, name))
            return node;
    return NULL;
}

Str dom_raw_text(Arena *arena, const DomNode *root)
{
    Buf text = buf_new(arena);
    DOM_EACH (const DomNode, node, root)
        buf_add(&text, node->text);
    return buf_str(&text);
}

static void add_space(Buf *line)
{
    if (line->len && line->ptr[line->len - 1] != ' ')
        buf_add_char(line, ' ');
}

static void add_text(Buf *line, const DomNode *node, size_t enough)
{
    for (size_t i = 0; i < node->text.len && line->len < enough; i++) {
        if (ascii_is_space(node->text.ptr[i]))
            add_space(line);
        else
            buf_add_char(line, node->text.ptr[i]);
    }
    DOM_CHILDREN (const DomNode, child, node) {
        if (line->len >= enough)
            return;
        if (child->dropped || child->tag == GUMBO_TAG_SCRIPT || child->tag == GUMBO_TAG_STYLE)
            continue;
        bool is_apart = dom_is_block(child) || child->tag == GUMBO_TAG_BR;
        if (is_apart)
            add_space(line);
        add_text(line, child, enough);
        if (is_apart)
            add_space(line);
    }
}

Str dom_text(Arena *arena, const DomNode *root)
{
    Buf line = buf_new(arena);
    add_text(&line, root, SIZE_MAX);
    return str_trim(buf_str(&line));
}

Str dom_text_start(Arena *arena, const DomNode *root, size_t max_bytes)
{
    Buf line = buf_new(arena);
    add_text(&line, root, max_bytes + UTF8_MAX_BYTES);
    return utf8_prefix(str_trim(buf_str(&line)), max_bytes);
}

const DomNode *dom_cell_around(const DomNode *node)
{
    while (node->parent && node->parent->end - node->parent <= MAX_ICON_CELL_NODES) {
        node = node->parent;
        if (node->tag == GUMBO_TAG_TD || node->tag == GUMBO_TAG_TH)
            return node;
    }
    return NULL;
}

Str dom_icon_name(const DomNode *icon)
{
    bool is_drawn =
        icon->tag == GUMBO_TAG_SVG ||
        (icon->end == icon + 1 && (icon->tag == GUMBO_TAG_I || icon->tag == GUMBO_TAG_SPAN));
    const DomNode *cell = is_drawn ? dom_cell_around(icon) : NULL;
    if (!cell)
        return (Str){0};
    Str name = dom_attribute(icon, S("aria-label"));
    DOM_EACH (const DomNode, node, cell) {
        if (!str_trim(node->text).len)
            continue;
        if (!dom_contains(icon, node))
            return (Str){0};
        name = name.len ? name : node->text; /* of a drawing's <title> */
    }
    return name.len ? name : dom_attribute(icon, S("title"));
}
