/* Neighbours that belong together are linked into chains: those that touch, and those on either
 * side of an operator. A chain sheds the punctuation of the sentence at its ends, and is a formula
 * if it has a variable. Numbers with signs and units are left as text, to be quoted as people type
 * them. */
#include "layout/maths/extents.h"

#include "layout/maths/latex.h"
#include "layout/measures.h"
#include <math.h>

enum {
    MAX_NAME_BYTES = 8,
    MAX_SAMPLED_SPACES = 16,
    MAX_BRACKETED_ITEMS = 60, /* over which a closing bracket is looked for */
};

/* In ems. */
static const float TOUCHING = 0.1F;
static const float USUAL_WORD_SPACE = 0.28F;
static const float THIN_SPACE = 0.19F; /* a sixth of an em, and some room for error */
static const float WIDEST_THIN_SPACE = 0.27F;
static const float SCRIPT_SPACE = 0.05F; /* that follows every script */
static const float SPACE_SLACK = 0.035F;
static const float WIDEST_SPACE = 0.8F;
static const float BULLET_SPACE = 0.4F;
static const float WIDEST_LINE_STEP = 2.8F;

/* What the sentence uses and a formula does not, unless it is in a font for formulas. */
static const char32_t SENTENCE_MARKS[] = U"-‐–—“”‘’\"?&@§¶©®™•";

/* How the words of a row are set. */
typedef struct {
    float space;
    int font; /* -1 if it is not known */
} Prose;

typedef struct {
    const Item *items;
    size_t count;
    bool is_typeset;
    const Prose *prose; /* for each item */
} Text;

/* The neighbour on the same row, or NULL. */
static const Node *before(const Text *text, size_t index)
{
    return text->items[index].starts_row ? NULL : text->items[index - 1].node;
}

static const Node *after(const Text *text, size_t index)
{
    return index + 1 == text->count || text->items[index + 1].starts_row
               ? NULL
               : text->items[index + 1].node;
}

static bool touch(const Node *a, const Node *b)
{
    return a && b && nodes_gap(a, b) < TOUCHING;
}

static bool is_infix(const Node *node)
{
    return node->sign == SIGN_BINARY || node->sign == SIGN_RELATION;
}

static bool has_scripts(const Node *node)
{
    return node->above.count || node->below.count;
}

static bool is_function(const Node *node)
{
    return node->kind == NODE_WORD && !node->italic &&
           (latex_is_function(node->text) || str_equal(node->text, S("mod")));
}

static float space_before(const Text *text, size_t index)
{
    const Node *a = text->items[index - 1].node;
    return nodes_gap(a, text->items[index].node) - (has_scripts(a) ? SCRIPT_SPACE : 0);
}

/* All the spaces between the words of a row are alike, and those in a formula are not theirs. */
static bool is_thin(const Text *text, size_t index)
{
    const Node *a = text->items[index - 1].node;
    if (has_scripts(a) && (is_function(a) || a->sign == SIGN_LARGE))
        return space_before(text, index) < WIDEST_THIN_SPACE;
    float limit = MAX(text->prose[index].space - SPACE_SLACK, THIN_SPACE);
    return space_before(text, index) < MIN(limit, WIDEST_THIN_SPACE);
}

static bool is_word_space(const Text *text, size_t index)
{
    return fabsf(space_before(text, index) - text->prose[index].space) < SPACE_SLACK;
}

static bool is_letter(const Node *node)
{
    return node->kind == NODE_WORD && (node->text.len == 1 || utf8_length(node->text) == 1 ||
                                       rune_is_mark(utf8_last(node->text)));
}

static bool is_structure(const Node *node)
{
    return node->kind >= NODE_FRACTION && (node->kind != NODE_GROUP || node->has_limits);
}

/* A letter that can only be in a formula. Greek capitals come from the font of the text. */
static bool is_variable(const Node *node)
{
    if (node->kind == NODE_WORD)
        return is_letter(node) && (node->in_formula_font || node->may_be_variable);
    if (node->kind == NODE_NUMBER)
        return node->alphabet == ALPHABET_BLACKBOARD;
    return is_structure(node) || node->sign == SIGN_LARGE ||
           (node->kind == NODE_SYMBOL && node->sign != SIGN_ACCENT &&
            (rune_is_letter(node->rune) || node_is(node, U"∇∂℘")) &&
            (node->in_formula_font || rune_is_upper(node->rune)));
}

static bool is_like(const Node *other, const Node *letter)
{
    return other && other->kind != NODE_SYMBOL &&
           !(letter->in_formula_font && other->text.len == 1) && other->bold == letter->bold &&
           other->italic == letter->italic && other->alphabet == letter->alphabet;
}

static bool is_bold_word(const Node *node)
{
    return node && node->kind == NODE_WORD && node->bold && !is_letter(node);
}

/* A bold letter among bold words is one of them, even in another face: "Counting in R with care".
 */
static bool is_among_bold_words(const Node *left, const Node *node, const Node *right)
{
    if (node->in_formula_font)
        return false;
    return is_bold_word(right) ? !left || left->bold : is_bold_word(left) && !right;
}

/* A letter in a face of the text is a variable when it is not a word or an abbreviation there. */
static bool is_lone_variable(const Text *text, size_t index)
{
    const Node *node = text->items[index].node, *left = before(text, index),
               *right = after(text, index);
    bool is_in_phrase = is_like(left, node) || is_like(right, node);
    if (node->may_be_variable) {
        bool is_abbreviation =
            (touch(node, right) && node_is(right, U".") && right->italic &&
             (rune_is_upper(node->rune) || touch(right, after(text, index + 1)))) ||
            (touch(left, node) && node_is(left, U".’") && left->italic);
        return !is_abbreviation &&
               !(is_in_phrase && rune_is_any(node->rune, U"aAI") && !has_scripts(node));
    }
    bool is_label =
        (touch(node, right) && node_is(right, U".,:)") && right->bold) ||
        (touch(left, node) && touch(node, right) && left->rune == '(' && right->rune == ')');
    return node->bold && !is_in_phrase && !is_label && !is_among_bold_words(left, node, right) &&
           (left || right || node->in_formula_font);
}

static bool is_prefix_of_unit(const Text *text, size_t index)
{
    const Node *node = text->items[index].node, *right = after(text, index);
    return node_is(node, U"μµ") && !has_scripts(node) && touch(node, right) &&
           right->kind == NODE_WORD && !right->italic && right->text.len <= S("mol").len;
}

/* An upright word in another font than its neighbours', such as small capitals or a sans serif. */
static bool is_set_apart(const Text *text, size_t index)
{
    const Node *node = text->items[index].node, *left = before(text, index),
               *right = after(text, index);
    bool is_in_phrase = (left && left->kind == NODE_WORD && left->font == node->font) ||
                        (right && right->kind == NODE_WORD && right->font == node->font);
    return node->kind == NODE_WORD && !node->italic && !node->bold && !is_in_phrase &&
           text->prose[index].font >= 0 && node->font != text->prose[index].font &&
           node->text.len <= MAX_NAME_BYTES;
}

/* A word with the number of a reference or the mark of a note over it. */
static bool is_marked_word(const Node *node)
{
    return node->text.len > 2 && !node->below.count &&
           (node->above.items[0]->kind == NODE_NUMBER || node_is(node->above.items[0], U"∗*†‡§¶"));
}

static bool is_short_name(const Node *node)
{
    return node->may_be_variable && !latex_is_common_word(node->text);
}

static bool is_operand(const Node *node)
{
    if (node->kind != NODE_WORD)
        return node->in_formula_font || !node_is(node, U".,;:");
    return is_letter(node) || is_function(node) || is_short_name(node) || node->in_formula_font;
}

/* The letters over a name are marks of affiliations or notes. */
static bool holds_variable(const Text *text, size_t index)
{
    Node *node = text->items[index].node;
    if (!text->is_typeset)
        return nodes_any((Nodes){&node, 1}, is_structure);
    if (node->kind == NODE_GROUP && !node->body.count)
        return false;
    bool is_short = is_short_name(node);
    if (nodes_any(node->below, is_variable) ||
        (nodes_any(node->above, is_variable) && is_operand(node)))
        return true;
    if (has_scripts(node) && is_set_apart(text, index) &&
        !(is_marked_word(node) && rune_is_upper(node->rune)))
        return true;
    if (is_letter(node) && (!node->in_formula_font || node->bold))
        return is_lone_variable(text, index);
    return (is_variable(node) && !is_prefix_of_unit(text, index)) ||
           (is_short && has_scripts(node) && !is_marked_word(node));
}

static bool is_word(const Text *text, size_t index)
{
    const Node *node = text->items[index].node;
    return node->kind == NODE_WORD && !node->in_formula_font && !holds_variable(text, index);
}

/* Whether a word is used as a formula would use it. */
static bool is_name(const Text *text, size_t index)
{
    const Node *node = text->items[index].node, *right = after(text, index);
    if (is_function(node) || is_set_apart(text, index) || is_short_name(node))
        return true;
    bool is_applied = touch(node, right) && (right->sign == SIGN_OPENING || is_variable(right));
    return is_applied || node->below.count ||
           (is_letter(node) && (node->bold || !rune_is_any(node->rune, U"aAIs")));
}

static bool is_of_sentence(const Node *node)
{
    return node->kind == NODE_SYMBOL && !node->in_formula_font &&
           rune_is_any(node->rune, SENTENCE_MARKS);
}

/* What is known of the chain so far. */
typedef struct {
    int depth; /* of open brackets */
    bool has_variable;
    size_t bracketed_to; /* the index of a formula's closing bracket, up to which all is linked */
} Chain;

static bool is_operator(const Text *text, size_t index, const Chain *chain)
{
    const Node *node = text->items[index].node, *left = before(text, index);
    if (node_is(node, U":") && !node->in_formula_font)
        return chain->depth > 0 || !touch(left, node);
    if (node_is(node, U"|‖∥") && node->in_formula_font)
        return chain->depth > 0 && left && after(text, index) && !touch(left, node) &&
               !touch(node, after(text, index));
    bool is_bullet = !left && node->sign == SIGN_BINARY && after(text, index) &&
                     nodes_gap(node, after(text, index)) > BULLET_SPACE;
    return (is_infix(node) || node->sign == SIGN_LARGE) && !is_bullet;
}

static bool links_word(const Text *text, size_t index, const Chain *chain)
{
    const Node *a = text->items[index - 1].node, *b = text->items[index].node;
    bool a_is_prose = is_word(text, index - 1) && !is_name(text, index - 1);
    bool b_is_prose = is_word(text, index) && !is_name(text, index);
    if (b->sign == SIGN_PUNCTUATION && !b->in_formula_font && a_is_prose)
        return false;
    if (touch(a, b)) /* but not the "th" of "kth" */
        return !b_is_prose || chain->depth > 0 || is_infix(a) || node_is(a, U"/|¬∀∃");
    if (is_word(text, index - 1) && is_word(text, index) && (a_is_prose || b_is_prose))
        return false;
    bool has_operator = is_operator(text, index - 1, chain) || is_operator(text, index, chain);
    if (b_is_prose)
        return has_operator && chain->has_variable &&
               (rune_is_upper(b->rune) || !is_word_space(text, index));
    if (a_is_prose)
        return has_operator
                   ? b->in_formula_font && b->sign == SIGN_RELATION && rune_is_upper(a->rune) &&
                         !is_word_space(text, index)
                   : space_before(text, index) < text->prose[index].space - 2 * SPACE_SLACK &&
                         is_thin(text, index) && !latex_is_common_word(a->text);
    return is_thin(text, index) || has_operator ||
           (a->sign == SIGN_PUNCTUATION && (a->in_formula_font || chain->depth > 0)) ||
           str_equal(a->text, S("mod")) || str_equal(b->text, S("mod"));
}

/* The number of a display that fills its line may follow it closely. */
static bool opens_label(const Text *text, size_t index)
{
    const Node *number = after(text, index);
    return node_is(text->items[index].node, U"(") && number && number->kind == NODE_NUMBER &&
           after(text, index + 1) && node_is(after(text, index + 1), U")") &&
           !after(text, index + 2) && !is_infix(text->items[index - 1].node);
}

/* Whether the item at `index` goes on from the one before. */
static bool links(const Text *text, size_t index, const Chain *chain)
{
    const Node *a = text->items[index - 1].node, *b = text->items[index].node;
    if (index <= chain->bracketed_to)
        return true;
    if (is_of_sentence(a) || is_of_sentence(b) || is_prefix_of_unit(text, index))
        return false;
    if (node_is(a, U"↑↓") && is_word(text, index)) /* which tell if more is better */
        return false;
    bool is_in_list = a->sign == SIGN_PUNCTUATION && (a->in_formula_font || chain->depth > 0);
    if (text->items[index].starts_row)
        return (is_operator(text, index - 1, chain) || is_in_list) && b->axis > a->axis &&
               b->axis - a->axis < WIDEST_LINE_STEP * b->size &&
               (!is_word(text, index) || is_name(text, index));
    float gap = nodes_gap(a, b);
    bool is_long_arrow = node_is(a, U"⟹⟸⟺") || node_is(b, U"⟹⟸⟺"); /* which have more room */
    if (gap > (is_long_arrow ? 2.0F : 1.0F) * MAX(WIDEST_SPACE, 2 * text->prose[index].space) ||
        (gap > TOUCHING && opens_label(text, index)))
        return false;
    if (node_is(a, U".") && !a->in_formula_font)
        return gap < TOUCHING && b->kind == NODE_NUMBER;
    if (node_is(a, U".") && chain->has_variable && !is_word(text, index))
        return true;
    if (is_word(text, index - 1) || is_word(text, index))
        return links_word(text, index, chain);
    bool is_applied = gap < BULLET_SPACE && !is_word_space(text, index) && chain->has_variable &&
                      a->sign != SIGN_PUNCTUATION && holds_variable(text, index);
    return gap < TOUCHING || is_thin(text, index) || is_applied || is_in_list ||
           is_operator(text, index - 1, chain) || is_operator(text, index, chain) ||
           a->has_limits || b->has_limits || (a->sign == SIGN_OPENING && chain->depth > 0) ||
           (b->sign == SIGN_CLOSING && chain->depth > 0) ||
           ((a->is_tall || b->is_tall) && gap < BULLET_SPACE);
}

/* A set may be described in words: {x : x is even}. Gives the index of its closing brace, or 0. */
static size_t find_closing_brace(const Text *text, size_t index)
{
    if (!node_is(text->items[index].node, U"{") || !text->items[index].node->in_formula_font)
        return 0;
    int depth = 0;
    for (size_t i = index; i < MIN(text->count, index + MAX_BRACKETED_ITEMS); i++) {
        depth += node_is(text->items[i].node, U"{") - node_is(text->items[i].node, U"}");
        if (depth == 0)
            return i;
        if (after(text, i) && nodes_gap(text->items[i].node, after(text, i)) > 2 * WIDEST_SPACE)
            break;
    }
    return 0;
}

static int depth_change(const Node *node)
{
    return node->kind != NODE_SYMBOL ? 0
                                     : (node->sign == SIGN_OPENING) - (node->sign == SIGN_CLOSING);
}

static size_t chain_end(const Text *text, size_t first)
{
    Chain chain = {0};
    size_t end = first;
    do {
        chain.depth = MAX(chain.depth + depth_change(text->items[end].node), 0);
        chain.has_variable |= holds_variable(text, end);
        chain.bracketed_to = MAX(chain.bracketed_to, find_closing_brace(text, end));
    } while (++end < text->count && links(text, end, &chain));
    return end;
}

/* The index of the bracket that pairs with the one at an end of the extent; else that of itself. */
static size_t partner_of(const Text *text, Extent extent, size_t index)
{
    int depth = 0;
    bool forward = index == extent.first;
    for (size_t step = 0; step < extent.end - extent.first; step++) {
        size_t i = forward ? index + step : index - step;
        depth += depth_change(text->items[i].node);
        if (depth == 0)
            return i;
    }
    return index;
}

/* A list or a sum in brackets is a formula's; a variable or a statement in them is the sentence's.
 */
static bool needs_brackets(const Text *text, Extent extent)
{
    int depth = 0;
    bool has[SIGN_KIND_COUNT] = {0};
    for (size_t i = extent.first; i < extent.end; i++) {
        const Node *node = text->items[i].node;
        depth += depth_change(node);
        if (depth == 1)
            has[node->sign] = true;
    }
    return has[SIGN_PUNCTUATION] || (has[SIGN_BINARY] && !has[SIGN_RELATION]);
}

static bool is_loose_mark(const Node *node, const char32_t *marks)
{
    return node_is(node, marks) && !(node->in_formula_font && has_scripts(node));
}

/* Takes one mark or bracket of the sentence off an extent, and says whether there was one. */
static bool shed(const Text *text, Extent *extent)
{
    const Node *first = text->items[extent->first].node, *last = text->items[extent->end - 1].node;
    bool opens = node_is(first, U"(["), closes = node_is(last, U")]");
    if (is_loose_mark(last, U".,;:([") ||
        (closes && partner_of(text, *extent, extent->end - 1) == extent->end - 1)) {
        extent->end--;
    } else if (is_loose_mark(first, U".,;)]") ||
               (opens && partner_of(text, *extent, extent->first) == extent->first)) {
        extent->first++;
    } else if (first->rune == '(' && last->rune == ')' && opens && !first->in_formula_font &&
               !has_scripts(last) && partner_of(text, *extent, extent->first) == extent->end - 1 &&
               !needs_brackets(text, *extent)) {
        *extent = (Extent){extent->first + 1, extent->end - 1};
    } else {
        return false;
    }
    return true;
}

/* A remark in brackets may start after a formula, and go on in words. */
static size_t end_before_remark(const Text *text, Extent extent)
{
    int depth = 0;
    for (size_t i = extent.end; i-- > extent.first + 1;) {
        depth += depth_change(text->items[i].node);
        if (depth > 0)
            return node_is(text->items[i].node, U"(") && is_word_space(text, i) &&
                           is_word(text, MIN(i + 1, extent.end - 1))
                       ? i
                       : extent.end;
    }
    return extent.end;
}

/* As −4.5, ≈ 1,000, 12.4 ± 0.3 and 3 × 10⁻⁴ are. */
static bool is_quantity(const Text *text, size_t first, size_t end)
{
    while (first < end && is_infix(text->items[first].node))
        first++;
    for (size_t i = first; i < end; i++) {
        const Node *node = text->items[i].node,
                   *next = i + 1 < end ? text->items[i + 1].node : NULL;
        bool groups_digits = node_is(node, U",") && next && next->text.len == S("000").len;
        bool scales = node_is(node, U"×⋅") &&
                      (!next || (next->above.count && str_equal(next->text, S("10"))));
        if (node->kind != NODE_NUMBER && !node_is(node, U".±%°()") && !groups_digits && !scales)
            return false;
    }
    return true;
}

/* As p < 0.05 is. */
static bool is_significance(const Text *text, Extent extent)
{
    const Item *items = text->items + extent.first;
    size_t count = extent.end - extent.first;
    if (count < 3 || !rune_is_any(items[0].node->rune, U"pP") || has_scripts(items[0].node) ||
        items[0].node->alphabet != ALPHABET_PLAIN || !node_is(items[1].node, U"<>≤≥=") ||
        !is_quantity(text, extent.first + 1, extent.end))
        return false;
    Str last = items[count - 1].node->text;
    return str_starts(last, S("0.0")) ||
           (count > 3 && items[count - 2].node->rune == '.' && str_first(last) == '0');
}

static bool is_formula(const Text *text, Extent extent)
{
    bool has_sign = false, has_word = false;
    for (size_t i = extent.first; i < extent.end; i++) {
        const Node *node = text->items[i].node;
        if (holds_variable(text, i))
            return !is_significance(text, extent);
        has_sign |= node->kind == NODE_SYMBOL && node->in_formula_font && !node_is(node, U"()");
        has_word |= node->kind == NODE_GROUP || is_prefix_of_unit(text, i) ||
                    node->alphabet == ALPHABET_TYPEWRITER ||
                    (is_word(text, i) && !is_name(text, i));
    }
    const Node *first = text->items[extent.first].node;
    if (extent.end - extent.first == 1) /* a power of ten or two; others are marks on numbers */
        return text->is_typeset && first->above.count &&
               (*VEC_LAST(&first->above))->kind == NODE_NUMBER &&
               (str_equal(first->text, S("10")) || str_equal(first->text, S("2")));
    return text->is_typeset && has_sign && !has_word &&
           !is_quantity(text, extent.first, extent.end);
}

static bool is_plain_word(const Node *node)
{
    return node->kind == NODE_WORD && node->text.len > 1 && !has_scripts(node);
}

static Prose measure_row(const Item *items, size_t count)
{
    float gaps[MAX_SAMPLED_SPACES];
    size_t sampled = 0;
    Prose prose = {USUAL_WORD_SPACE, -1};
    for (size_t i = 1; i < count && sampled < MAX_SAMPLED_SPACES; i++) {
        const Node *a = items[i - 1].node, *b = items[i].node;
        float gap = nodes_gap(a, b);
        if (is_plain_word(a) && is_plain_word(b) && a->font == b->font && !is_function(a) &&
            gap > TOUCHING && gap < WIDEST_SPACE) {
            gaps[sampled++] = gap;
            prose.font = a->bold ? prose.font : a->font;
        }
    }
    measures_sort(gaps, sampled);
    prose.space = sampled ? gaps[sampled / 2] : prose.space;
    return prose;
}

static const Prose *measure_prose(Arena *arena, const Items *items)
{
    Prose *all = NEW_ARRAY(arena, Prose, items->count);
    for (size_t first = 0, end = 1; first < items->count; first = end++) {
        while (end < items->count && !items->items[end].starts_row)
            end++;
        Prose prose = measure_row(items->items + first, end - first);
        prose.font = prose.font < 0 && first > 0 ? all[first - 1].font : prose.font;
        for (size_t i = first; i < end; i++)
            all[i] = prose;
    }
    return all;
}

Extents extents_find(Arena *arena, const Items *items, bool is_typeset)
{
    Text text = {items->items, items->count, is_typeset, measure_prose(arena, items)};
    Extents found = {0};
    for (size_t first = 0, end = 0; first < text.count; first = end) {
        end = chain_end(&text, first);
        Extent extent = {first, end_before_remark(&text, (Extent){first, end})};
        for (size_t i = 0; i < MAX_BRACKETED_ITEMS && extent.first < extent.end; i++)
            if (!shed(&text, &extent))
                break;
        if (extent.first < extent.end && is_formula(&text, extent))
            VEC_PUSH(arena, &found, extent);
    }
    return found;
}
