/* Lists. An item's first text is its list item; any further blocks follow at its depth. */
#include "base/regex.h"
#include "base/utf8.h"
#include "html/blocks/walker.h"

enum {
    MAX_LIST_DEPTH = 8,        /* deeper items are indented no further */
    MAX_SHORT_DEFINITION = 40, /* nodes */
    MAX_ITEM_NUMBER = 999999999,
    LETTERS = 26,
};

/* Items with headings of their own are cards or posts, which only borrow a list's markup. */
static bool has_heading(const DomNode *item)
{
    for (const DomNode *node = item; node < item->end;) {
        if (dom_heading_level(node) && !node->dropped)
            return true;
        bool is_apart = node->dropped || node->tag == GUMBO_TAG_UL || node->tag == GUMBO_TAG_OL;
        node = is_apart ? node->end : node + 1;
    }
    return false;
}

/* Returns what close_item needs. */
static int open_item(Walker *walker, Str marker)
{
    int outer = walker->lists;
    walk_end_block(walker);
    /* An item that holds only a list adds no level. */
    if (!walker->starts_item && outer < MAX_LIST_DEPTH)
        walker->lists++;
    walker->starts_item = true;
    walker->marker = marker;
    return outer;
}

static void close_item(Walker *walker, int outer)
{
    walk_end_block(walker);
    walker->starts_item &= walker->lists == outer;
    walker->lists = outer;
}

static int64_t number_attribute(const DomNode *element, Str name, int64_t otherwise)
{
    int64_t value = 0;
    bool is_valid = str_to_int(str_trim(dom_attribute(element, name)), &value);
    return is_valid && value >= 0 && value <= MAX_ITEM_NUMBER ? value : otherwise;
}

static Str marker_of(Arena *arena, const DomNode *list, int64_t number)
{
    if (list->tag != GUMBO_TAG_OL)
        return S("");
    char type = str_first(dom_attribute(list, S("type")));
    if (ascii_lower(type) == 'a' && number >= 1 && number <= LETTERS)
        return str_format(arena, "%c.", (int)(type + number - 1));
    return str_format(arena, "%d.", (int)number);
}

static int64_t count_items(const DomNode *list)
{
    int64_t count = 0;
    DOM_CHILDREN (const DomNode, child, list)
        count += child->tag == GUMBO_TAG_LI;
    return count;
}

void walk_list(Walker *walker, const DomNode *list)
{
    bool reversed = dom_has_attribute(list, S("reversed"));
    int64_t number = number_attribute(list, S("start"), reversed ? count_items(list) : 1);
    walk_end_block(walker);
    DOM_CHILDREN (const DomNode, child, list) {
        bool is_item = child->tag == GUMBO_TAG_LI && !child->dropped;
        if (is_item)
            number = number_attribute(child, S("value"), number);
        if (is_item && !has_heading(child)) {
            int outer = open_item(walker, marker_of(walker->arena, list, number));
            walk_node(walker, child);
            close_item(walker, outer);
        } else {
            walk_node(walker, child);
        }
        if (is_item)
            number += reversed ? -1 : 1;
    }
    walk_end_block(walker);
}

/* LaTeXML prints an item's number or bullet in an element of its own. */
void walk_item_marker(Walker *walker, const DomNode *marker)
{
    Str text = utf8_collapse_spaces(walker->arena, dom_text(walker->arena, marker));
    bool is_bullet = utf8_length(text) == 1 && !rune_is_alnum(utf8_first(text));
    walker->marker = is_bullet ? S("") : text;
}

/* Word writes an item as a paragraph with its level in its style, as in "mso-list:l0 level2", and
 * its bullet or number before its text. A bullet may be a letter of a symbol font. */
bool walk_word_item(Walker *walker, const DomNode *paragraph)
{
    if (paragraph->tag != GUMBO_TAG_P || walker->flat)
        return false;
    Str style = dom_attribute(paragraph, S("style"));
    Match level;
    if (!str_contains(style, S("mso-list:")) ||
        !regex_find(walker->arena, "mso-list:\\s*l\\d+\\s+level([1-9])", style, &level))
        return false;
    const DomNode *marker = paragraph + 1;
    while (marker < paragraph->end &&
           !str_contains(dom_attribute(marker, S("style")), S("Ignore")) &&
           !str_trim(marker->text).len)
        marker++;
    if (marker == paragraph->end || dom_is_text(marker))
        return false;
    Str label = utf8_collapse_spaces(walker->arena, dom_text(walker->arena, marker));
    int outer = open_item(
        walker, utf8_length(label) == 1 && !ascii_is_digit(str_first(label)) ? S("") : label);
    walker->lists = MIN(outer + str_first(level.groups[1]) - '0', MAX_LIST_DEPTH);
    walker->passed_over = marker;
    walk_children(walker, paragraph);
    close_item(walker, outer);
    return true;
}

static const DomNode *next_element(const DomNode *node)
{
    do
        node = dom_next_sibling(node);
    while (node && (dom_is_text(node) || node->dropped));
    return node;
}

/* Whether a term has one definition, of one paragraph at most. */
static bool is_short_definition(const DomNode *definition)
{
    if (!definition || definition->tag != GUMBO_TAG_DD ||
        definition->end - definition > MAX_SHORT_DEFINITION)
        return false;
    size_t blocks = 0;
    DOM_EACH (const DomNode, node, definition)
        blocks += node->tag == GUMBO_TAG_PRE ? 2 : dom_is_block(node);
    const DomNode *next = next_element(definition);
    return blocks <= 2 && !(next && next->tag == GUMBO_TAG_DD);
}

/* Sphinx gives a function's signature as a term. */
static void walk_term(Walker *walker, const DomNode *term)
{
    walk_note_anchor(walker, term);
    walker->flat++;
    walk_span(walker, term, dom_has_class(term, S("sig")) ? SPAN_CODE : SPAN_STRONG, S(""));
    walker->flat--;
}

static void walk_entry(Walker *walker, const DomNode *term, const DomNode *definition)
{
    int outer = open_item(walker, S(""));
    walk_term(walker, term);
    Str shown = buf_str(&walker->composer.text);
    walker->composer.pending = 0;
    if (shown.len && !ascii_is_any(str_last(shown), ":?."))
        compose_text(&walker->composer, S(":"));
    compose_space(&walker->composer);
    walk_flat(walker, definition);
    close_item(walker, outer);
}

/* A short entry is a list item, "term: definition". A long one is its term over its blocks. */
void walk_definitions(Walker *walker, const DomNode *list)
{
    walk_end_block(walker);
    DOM_CHILDREN (const DomNode, child, list) {
        if (child->tag == GUMBO_TAG_DIV && !child->dropped) {
            walk_definitions(walker, child);
        } else if (child->tag != GUMBO_TAG_DT || child->dropped || has_heading(child)) {
            walk_node(walker, child);
        } else if (is_short_definition(next_element(child)) && !dom_has_class(child, S("sig"))) {
            walk_entry(walker, child, next_element(child));
            child = next_element(child);
        } else {
            walk_term(walker, child);
            walk_end_block(walker);
        }
    }
    walk_end_block(walker);
}
