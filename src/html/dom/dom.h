/* A parsed HTML page: one array of elements and text, in document order, so that a subtree is a
 * range and every pass over it is a plain loop.
 *
 *     DomNode *html = dom_parse(arena, utf8, err);
 *     DOM_EACH (const DomNode, node, html)
 *         if (node->tag == GUMBO_TAG_A)
 *             use(dom_attribute(node, S("href")));
 *
 * Comments are left out. No node lies deeper than DOM_MAX_DEPTH, so recursion is safe. */
#ifndef LECTERN_HTML_DOM_DOM_H
#define LECTERN_HTML_DOM_DOM_H

#include "base/error.h"
#include "base/str.h"

#include <gumbo.h>

enum {
    DOM_MAX_DEPTH = 560 /* LIMIT_NESTING, and room for <html>, <body> and unclosed formatting */
};

/* The tag of a text node. */
#define DOM_TEXT GUMBO_TAG_LAST

typedef struct {
    Str name; /* lower case in HTML */
    Str value;
} DomAttribute;

typedef struct DomNode DomNode;

struct DomNode {
    DomNode *parent; /* NULL for <html> */
    DomNode *end;    /* just past the last descendant */
    Str name; /* an element's, in lower case; the way to tell tags that gumbo does not know */
    Str text; /* a text node's, with entities decoded and white space as written */
    const DomAttribute *attributes;
    uint32_t attribute_count;
    GumboTag tag;
    bool is_hidden, is_struck; /* by its style; see html/dom/styles.h */
    bool dropped;              /* it and all inside it are no part of the content; see content.h */
};

typedef VEC(DomNode *) DomNodes;

/* Loops over `root` and all its descendants. */
#define DOM_EACH(Type, node, root) for (Type *node = (root); node < (root)->end; node++)

/* Loops over the children of `of`. */
#define DOM_CHILDREN(Type, child, of) \
    for (Type *child = (of) + 1; child < (of)->end; child = child->end)

/* Parses UTF-8 HTML or XHTML and returns the <html> element; any input has one. The tree's strings
 * may be views of `html`. Fails only with ERROR_LIMIT. */
DomNode *dom_parse(Arena *arena, Str html, Error *err);

/* The dom_text of a piece of HTML; past a limit, the piece as it is. */
Str dom_plain_text(Arena *arena, Str html);

static inline bool dom_is_text(const DomNode *node)
{
    return node->tag == DOM_TEXT;
}

/* Whether `node` is `root` or lies inside it. */
static inline bool dom_contains(const DomNode *root, const DomNode *node)
{
    return root <= node && node < root->end;
}

/* 1 to 6 for a heading, else 0. */
int dom_heading_level(const DomNode *node);

/* Whether an element starts a line of its own, by the browsers' default style. */
bool dom_is_block(const DomNode *node);

/* The next child of the same parent, or NULL. */
DomNode *dom_next_sibling(const DomNode *node);

/* An attribute's value; empty when there is none. */
Str dom_attribute(const DomNode *node, Str name);
bool dom_has_attribute(const DomNode *node, Str name);

/* Whether `name` is one of the element's classes, exactly. */
bool dom_has_class(const DomNode *node, Str name);
bool dom_has_any_class(const DomNode *node, const Str *names, size_t count);

/* The first descendant with this tag or class, dropped or not; NULL if there is none. */
DomNode *dom_find(const DomNode *root, GumboTag tag);
DomNode *dom_find_class(const DomNode *root, Str name);

/* The table's cell that a node is in, if that holds little else; or NULL. */
const DomNode *dom_cell_around(const DomNode *node);

/* The accessible name of an icon that is all there is in a table's cell; else empty. */
Str dom_icon_name(const DomNode *icon);

/* All the text in a subtree, dropped or not, as written. */
Str dom_raw_text(Arena *arena, const DomNode *root);

/* The text in a subtree on one line: white space collapsed and trimmed, blocks set apart by a
 * space, and without the scripts, styles and dropped nodes below `root`. */
Str dom_text(Arena *arena, const DomNode *root);

/* Its first whole characters, for a question that may be asked at every level of a deep tree. */
Str dom_text_start(Arena *arena, const DomNode *root, size_t max_bytes);

#endif
