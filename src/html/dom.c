/* gumbo parses into a scratch arena; its tree is counted, copied into one array, and thrown away.
 * Both walks follow gumbo's parent links, so no depth of nesting can exhaust the stack. */
#include "html/dom.h"

#include "base/buf.h"
#include "base/map.h"

#include <string.h>

enum {
    MAX_STREAMED = 500 /* parts moved into place; each move looks at all of its ancestors */
};

static void *allocate(void *arena, size_t size)
{
    return arena_alloc(arena, 1, size);
}

static void release(void *arena, void *memory)
{
    (void)arena;
    (void)memory;
}

static bool is_element(const GumboNode *node)
{
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

static bool is_text(const GumboNode *node)
{
    return node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ||
           node->type == GUMBO_NODE_CDATA;
}

/* The node after `node` in document order, or NULL; `*depth` follows it. */
static GumboNode *step(const GumboNode *node, size_t *depth)
{
    if (is_element(node) && node->v.element.children.length) {
        ++*depth;
        return node->v.element.children.data[0];
    }
    for (; *depth; node = node->parent, --*depth) {
        const GumboVector *siblings = &node->parent->v.element.children;
        if (node->index_within_parent + 1 < siblings->length)
            return siblings->data[node->index_within_parent + 1];
    }
    return NULL;
}

static Str element_name(Arena *arena, const GumboElement *element)
{
    if (element->tag != GUMBO_TAG_UNKNOWN)
        return str_from(gumbo_normalized_tagname(element->tag));
    Str source = str_skip((Str){element->original_tag.data, element->original_tag.length}, 1);
    size_t len = 0;
    while (len < source.len && !ascii_is_any(source.ptr[len], " \t\r\n\f/>"))
        len++;
    return str_lower(arena, str_slice(source, 0, len));
}

static DomNode copy_node(Arena *arena, const GumboNode *from)
{
    if (is_text(from))
        return (DomNode){.tag = DOM_TEXT, .text = str_copy(arena, str_from(from->v.text.text))};
    const GumboElement *element = &from->v.element;
    DomAttribute *attributes = NEW_ARRAY(arena, DomAttribute, element->attributes.length);
    for (size_t i = 0; i < element->attributes.length; i++) {
        const GumboAttribute *attribute = element->attributes.data[i];
        attributes[i].name = str_copy(arena, str_from(attribute->name));
        attributes[i].value = str_copy(arena, str_from(attribute->value));
    }
    return (DomNode){.tag = element->tag,
                     .name = element_name(arena, element),
                     .attributes = attributes,
                     .attribute_count = element->attributes.length};
}

static DomNode *copy_tree(Arena *arena, const GumboNode *root)
{
    size_t count = 0;
    size_t depth = 0;
    for (const GumboNode *from = root; from; from = step(from, &depth))
        count++;

    DomNode *nodes = NEW_ARRAY(arena, DomNode, count);
    DomNode *path[DOM_MAX_DEPTH + 1] = {0};
    DomNode *node = nodes;
    for (const GumboNode *from = root; from; from = step(from, &depth)) {
        if (!is_element(from) && !is_text(from))
            continue;
        size_t level = MIN(depth, DOM_MAX_DEPTH);
        *node = copy_node(arena, from);
        node->parent = level ? path[level - 1] : NULL;
        node->end = node + 1;
        path[level] = node++;
    }
    while (node-- > nodes + 1)
        if (node->parent)
            node->parent->end = MAX(node->parent->end, node->end);
    return nodes;
}

static Str element_id(const GumboNode *node)
{
    const GumboAttribute *id =
        is_element(node) ? gumbo_get_attribute(&node->v.element.attributes, "id") : NULL;
    return str_from(id ? id->value : NULL);
}

/* Exchanges two nodes' places, unless the first lies inside the second. */
static void exchange(GumboNode *slot, GumboNode *part)
{
    GumboNode *parent = slot->parent;
    for (const GumboNode *node = parent; node->type != GUMBO_NODE_DOCUMENT; node = node->parent)
        if (node == part)
            return;
    size_t index = slot->index_within_parent;
    slot->parent = part->parent;
    slot->index_within_parent = part->index_within_parent;
    part->parent = parent;
    part->index_within_parent = index;
    slot->parent->v.element.children.data[slot->index_within_parent] = slot;
    parent->v.element.children.data[index] = part;
}

/* React streams the slow parts of a page last, as <div hidden id="S:1">, and a script moves each
 * to its empty <template id="B:1"> or "P:1". This does what the script would. */
static void place_streamed_parts(Arena *scratch, GumboNode *root)
{
    VEC(GumboNode *) slots = {0};
    VEC(GumboNode *) moves = {0};
    Map numbers = {0};
    size_t depth = 0;
    for (GumboNode *node = root; node && moves.count < 2 * (size_t)MAX_STREAMED;
         node = step(node, &depth)) {
        Str id = element_id(node);
        if (node->type == GUMBO_NODE_TEMPLATE && !node->v.element.children.length &&
            (str_starts(id, S("B:")) || str_starts(id, S("P:")))) {
            *map_slot(scratch, &numbers, str_skip(id, 2)) = slots.count;
            VEC_PUSH(scratch, &slots, node);
        } else if (slots.count && str_starts(id, S("S:"))) {
            const size_t *slot = map_find(&numbers, str_skip(id, 2));
            if (slot) {
                VEC_PUSH(scratch, &moves, slots.items[*slot]);
                VEC_PUSH(scratch, &moves, node);
            }
        }
    }
    for (size_t i = 0; i < moves.count; i += 2)
        exchange(moves.items[i], moves.items[i + 1]);
}

DomNode *dom_parse(Arena *arena, Str html)
{
    Arena *scratch = arena_new();
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = release;
    options.userdata = scratch;
    options.max_errors = 0; /* each recorded error copies the stack of open elements */
    const GumboOutput *output =
        gumbo_parse_with_options(&options, html.len ? html.ptr : "", html.len);
    place_streamed_parts(scratch, output->root);
    DomNode *root = copy_tree(arena, output->root);
    arena_free(scratch);
    return root;
}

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

static void add_text(Buf *line, const DomNode *node)
{
    for (size_t i = 0; i < node->text.len; i++) {
        if (ascii_is_space(node->text.ptr[i]))
            add_space(line);
        else
            buf_add_char(line, node->text.ptr[i]);
    }
    DOM_CHILDREN (const DomNode, child, node) {
        if (child->dropped || child->tag == GUMBO_TAG_SCRIPT || child->tag == GUMBO_TAG_STYLE)
            continue;
        bool is_apart = dom_is_block(child) || child->tag == GUMBO_TAG_BR;
        if (is_apart)
            add_space(line);
        add_text(line, child);
        if (is_apart)
            add_space(line);
    }
}

Str dom_text(Arena *arena, const DomNode *root)
{
    Buf line = buf_new(arena);
    add_text(&line, root);
    return str_trim(buf_str(&line));
}
