/* A bar with a centred row on each side is a fraction. One that starts at a radical sign is a root.
 * One with a row on one side only, as wide as itself, is an overline or an underline; and so is a
 * horizontal brace. Any other rule is no part of a formula. */
#include "layout/maths/parse.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_BARS = 1500, /* each takes a pass over its page's nodes */
    MAX_BARS_TIMES_NODES = 10000000,
    MAX_PART_NODES = 400,
    MAX_FRACTION_WORDS = 7, /* on either side */
    OVERLINE = 0x305,
    UNDERLINE = 0x332,
};

static const float MAX_BAR_POINTS = 500;
static const float MAX_THICKNESS_POINTS = 1.3F;

/* In ems. */
static const float SLACK = 0.2F; /* by which a row may stick out, or fall short */
static const float OFF_CENTRE = 0.25F;
static const float FRACTION_GAP = 0.9F; /* from a bar to the box of a row */
static const float OVERLINE_GAP = 0.3F;
static const float BRACE_GAP = 0.8F;
static const float CELL_GAP = 0.8F;
static const float FRACTION_MARGIN = 0.07F;
static const float DISPLAY_RISE = 0.62F; /* of a numerator's axis, when it is of full size */
static const float SCRIPT_SIZE = 0.7F;

typedef struct {
    size_t before; /* the index of a node */
    Box box;
} PlacedBar;

Boxes bars_select(Arena *arena, const PdfPage *page, Box within)
{
    Boxes bars = {0};
    VEC_EACH (const Box, rule, &page->rules)
        if (box_width(*rule) > box_height(*rule) && box_width(*rule) < MAX_BAR_POINTS &&
            box_height(*rule) < MAX_THICKNESS_POINTS && box_holds_centre(within, *rule) &&
            bars.count < MAX_BARS)
            VEC_PUSH(arena, &bars, *rule);
    return bars;
}

static bool is_brace(const Node *node)
{
    return node_is(node, U"⏟⏞");
}

static bool is_within(const Node *node, Box bar)
{
    float slack = SLACK * node->size;
    return node->box.left > bar.left - slack && node->box.right < bar.right + slack &&
           node_centre(node) > bar.left && node_centre(node) < bar.right;
}

/* What a rule has near it, within its length. */
typedef struct {
    size_t first_under; /* SIZE_MAX if there is none */
    size_t after_above; /* the index after the last node over it; 0 if there is none */
    bool is_brace;      /* it is a brace's own */
} Surroundings;

static Surroundings surroundings_of(Nodes nodes, Box bar)
{
    Surroundings found = {SIZE_MAX};
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        float reach = FRACTION_GAP * node->size;
        if (node->box.top > bar.top + reach || node->box.bottom < bar.top - reach ||
            box_overlap_x(node->box, bar) < 0)
            continue;
        found.is_brace |= is_brace(node) && fabsf(node->axis - bar.top) < reach / 2;
        if (is_within(node, bar) && node->axis > bar.top)
            found.first_under = MIN(found.first_under, i);
        else if (is_within(node, bar) && found.first_under == SIZE_MAX)
            found.after_above = i + 1;
    }
    return found;
}

/* Before the row under it; or, for an underline, after the row above. SIZE_MAX for nowhere. */
static size_t place_of(Nodes nodes, Box bar)
{
    Surroundings near = surroundings_of(nodes, bar);
    size_t under = near.first_under, underline = near.after_above ? near.after_above : SIZE_MAX;
    if (near.is_brace || under == SIZE_MAX)
        return near.is_brace ? SIZE_MAX : underline;
    while (under > 0 && near.first_under - under < MAX_PART_NODES &&
           is_within(nodes.items[under - 1], bar) && nodes.items[under - 1]->axis > bar.top)
        under--;
    const Node *first = nodes.items[under], *before = under ? nodes.items[under - 1] : NULL;
    bool has_numerator = before && is_within(before, bar);
    bool is_underline =
        near.after_above && !(before && node_is(before, U"√")) &&
        fabsf(first->box.left - bar.left) > SLACK * first->size &&
        fabsf(nodes.items[underline - 1]->box.right - bar.right) < SLACK * first->size;
    return is_underline && !has_numerator ? underline : under;
}

static int compare_places(const void *left, const void *right)
{
    const PlacedBar *a = left, *b = right;
    if (a->before != b->before)
        return a->before < b->before ? -1 : 1;
    return (a->box.top > b->box.top) - (a->box.top < b->box.top);
}

Nodes bars_place(const Parser *parser, Nodes nodes, const Boxes *bars)
{
    if (!bars->count || bars->count * nodes.count > MAX_BARS_TIMES_NODES)
        return nodes;
    PlacedBar *placed = NEW_ARRAY(parser->arena, PlacedBar, bars->count);
    for (size_t i = 0; i < bars->count; i++)
        placed[i] = (PlacedBar){place_of(nodes, bars->items[i]), bars->items[i]};
    qsort(placed, bars->count, sizeof *placed, compare_places);
    Nodes all = {NEW_ARRAY(parser->arena, Node *, nodes.count + bars->count)};
    for (size_t i = 0, next = 0; i <= nodes.count; i++) {
        for (; next < bars->count && placed[next].before == i; next++) {
            const Node *neighbour = nodes.items[MIN(i, nodes.count - 1)];
            Node *bar = all.items[all.count++] = node_new(parser, NODE_BAR, neighbour);
            bar->box = placed[next].box;
            bar->reach = bar->box.right;
            bar->axis = (bar->box.top + bar->box.bottom) / 2;
            bar->from = bar->to = i < nodes.count ? neighbour->from : neighbour->to;
        }
        if (i < nodes.count)
            all.items[all.count++] = nodes.items[i];
    }
    return all;
}

/* The nodes on one side of a bar. */
typedef struct {
    Nodes row;   /* the one next to the bar, folded */
    Nodes rest;  /* further rows that were gathered with it, folded too */
    size_t used; /* how many nodes of the list they all were */
} Side;

static Side side_above(Parser *parser, Nodes done, const Node *bar)
{
    size_t first = done.count;
    while (first > 0 && done.count - first < MAX_PART_NODES &&
           done.items[first - 1]->axis < bar->axis && is_within(done.items[first - 1], bar->box))
        first--;
    Nodes folded = parse_fold(parser, nodes_slice(done, first, done.count));
    size_t start = rows_last_start(folded);
    return (Side){nodes_slice(folded, start, folded.count), nodes_slice(folded, 0, start),
                  done.count - first};
}

/* A later bar of the same width is the next of a column, or that of the fraction around. */
static Side side_below(Parser *parser, Nodes coming, const Node *bar)
{
    size_t end = 0;
    for (; end < MIN(coming.count, (size_t)MAX_PART_NODES); end++) {
        const Node *node = coming.items[end];
        bool is_rival = end > 0 && (node->kind == NODE_BAR || is_brace(node)) &&
                        box_width(node->box) > box_width(bar->box) - FRACTION_MARGIN * node->size;
        if (is_rival || node->axis <= bar->axis || !is_within(node, bar->box))
            break;
    }
    Nodes folded = parse_fold(parser, nodes_slice(coming, 0, end));
    size_t stop = folded.count ? rows_end(folded, 0) : 0;
    return (Side){nodes_slice(folded, 0, stop), nodes_slice(folded, stop, folded.count), end};
}

static float size_of(Nodes row)
{
    float size = 0;
    for (size_t i = 0; i < row.count; i++)
        size = row.items[i]->is_tall ? size : MAX(size, row.items[i]->size);
    return size > 0 ? size : row.items[0]->size;
}

static bool is_centred(Nodes row, const Node *bar, float gap)
{
    if (!row.count)
        return false;
    Box box = nodes_box(row);
    float em = size_of(row);
    return fabsf((box.left + box.right) / 2 - node_centre(bar)) < OFF_CENTRE * em &&
           -box_overlap_y(box, bar->box) < gap * em;
}

static bool fills(Nodes row, const Node *bar)
{
    return box_width(nodes_box(row)) > box_width(bar->box) - 3 * SLACK * size_of(row);
}

static size_t count_words(Nodes row)
{
    size_t count = 0;
    for (size_t i = 0; i < row.count; i++)
        count += row.items[i]->kind == NODE_WORD && row.items[i]->text.len > 2 &&
                 !row.items[i]->in_formula_font && !latex_is_function(row.items[i]->text);
    return count;
}

/* The rules of tables and algorithms also have rows of their own width beside them. */
static bool is_row_of_table(Nodes row, size_t most_words)
{
    float reach = row.items[0]->box.right;
    for (size_t i = 1; i < row.count; i++) {
        if (row.items[i]->box.left - reach > CELL_GAP * row.items[i]->size)
            return true;
        reach = MAX(reach, row.items[i]->box.right);
    }
    return count_words(row) > most_words;
}

/* The superscript over an overlined subscript looks like a numerator, but touches its base. */
static bool is_fraction(const Node *bar, Side above, Side below, const Node *before)
{
    if (bar->kind != NODE_BAR || !is_centred(above.row, bar, FRACTION_GAP) ||
        !is_centred(below.row, bar, FRACTION_GAP) ||
        !(fills(above.row, bar) || fills(below.row, bar)) ||
        is_row_of_table(above.row, MAX_FRACTION_WORDS) ||
        is_row_of_table(below.row, MAX_FRACTION_WORDS))
        return false;
    bool touches = before && before->kind == NODE_SYMBOL && rune_is_letter(before->rune) &&
                   size_of(above.row) < MATH_SMALLER * before->size &&
                   fabsf(nodes_gap(before, bar)) < FRACTION_MARGIN;
    return !touches || nodes_are_level(before, bar) == fills(above.row, bar);
}

/* A fraction has the size of its neighbours on the row, which is not always that of its parts. */
static Node *new_fraction(Parser *parser, const Node *bar, Nodes above, Nodes below,
                          const Node *const neighbours[2])
{
    Node *fraction = node_new(parser, NODE_FRACTION, bar);
    fraction->body = rows_attach_scripts(parser, above);
    fraction->other = rows_attach_scripts(parser, below);
    node_cover(fraction, fraction->body);
    node_cover(fraction, fraction->other);
    fraction->is_tall = true;
    fraction->size = size_of(above);
    if (bar->axis - above.items[0]->axis < DISPLAY_RISE * fraction->size)
        fraction->size /= SCRIPT_SIZE;
    for (size_t i = 0; i < 2; i++)
        if (neighbours[i] && !neighbours[i]->is_tall && nodes_are_level(neighbours[i], fraction))
            fraction->size = neighbours[i]->size;
    return fraction;
}

static Node *new_cover(Parser *parser, NodeKind kind, const Node *bar, Nodes row)
{
    Nodes body = rows_attach_scripts(parser, row);
    const Node *model = body.items[0];
    Node *node = node_new(parser, kind, bar);
    node->axis = model->axis;
    node->size = size_of(body);
    node->is_tall = model->is_tall;
    node->body = body;
    node_cover(node, body);
    return node;
}

static bool is_radical_of(const Node *sign, const Node *bar)
{
    return sign && node_is(sign, U"√") && bar->kind == NODE_BAR &&
           fabsf(sign->box.right - bar->box.left) < SLACK * sign->size &&
           fabsf(sign->box.top - bar->axis) < OVERLINE_GAP * sign->size;
}

/* Takes the radical sign, and the index that is drawn before it and reaches into it, off `done`. */
static Node *new_root(Parser *parser, Nodes *done, const Node *bar, Nodes radicand)
{
    Node *root = new_cover(parser, NODE_ROOT, bar, radicand);
    size_t end = done->count - 1, first = end;
    const Node *sign = done->items[end];
    for (float edge = sign->box.left + SLACK * sign->size; first > 0; first--) {
        const Node *node = done->items[first - 1];
        if (node->size > MATH_SMALLER * SCRIPT_SIZE * root->size || node->axis > sign->axis ||
            node->box.right < edge || node->box.right > sign->box.right)
            break;
        edge = node->box.left - SLACK * node->size;
    }
    node_cover(root, nodes_slice(*done, first, done->count));
    root->other = parse_row(parser, nodes_slice(*done, first, end));
    done->count = first;
    return root;
}

static void add_all(Nodes *done, Nodes nodes)
{
    for (size_t i = 0; i < nodes.count; i++)
        done->items[done->count++] = nodes.items[i];
}

static bool is_in_formula_font(const Node *node)
{
    return node->in_formula_font || node->may_be_variable;
}

/* A rule over or under mere words and numbers is a table's, or underlines them. */
static bool is_symbolic(Nodes row)
{
    return nodes_any(row, is_in_formula_font) ||
           (row.count == 1 && row.items[0]->italic && row.items[0]->text.len <= 2);
}

static bool is_covered(Nodes row, const Node *bar)
{
    return is_centred(row, bar, is_brace(bar) ? BRACE_GAP : OVERLINE_GAP) &&
           (is_brace(bar) ||
            (fills(row, bar) && !nodes_are_level(row.items[0], bar) && !is_row_of_table(row, 1)));
}

static bool is_underline(Nodes row, const Node *bar)
{
    return !node_is(bar, U"⏞") && is_covered(row, bar) &&
           (is_brace(bar) || (row.items[0]->kind != NODE_NUMBER && is_symbolic(row)));
}

/* Returns the fraction or the overline that a bar makes of the row below it, or NULL. The row above
 * goes into the fraction, or back into `done`, perhaps underlined. */
static Node *fold_between(Parser *parser, Nodes *done, Node *bar, Side below, const Node *next)
{
    Side above = side_above(parser, *done, bar);
    done->count -= above.used;
    add_all(done, above.rest);
    const Node *neighbours[] = {done->count ? *VEC_LAST(done) : NULL, next};
    if (is_fraction(bar, above, below, neighbours[0]))
        return new_fraction(parser, bar, above.row, below.row, neighbours);
    if (is_covered(below.row, bar) && (is_brace(bar) || is_symbolic(below.row))) {
        add_all(done, above.row);
        Node *overlined = new_cover(parser, NODE_ACCENT, bar, below.row);
        overlined->rune = is_brace(bar) ? bar->rune : OVERLINE;
        return overlined;
    }
    if (is_underline(above.row, bar)) {
        Node *underlined = new_cover(parser, NODE_ACCENT, bar, above.row);
        underlined->rune = is_brace(bar) ? bar->rune : UNDERLINE;
        done->items[done->count++] = underlined;
        return NULL;
    }
    add_all(done, above.row);
    if (is_brace(bar))
        done->items[done->count++] = bar;
    return NULL;
}

/* Adds what a bar makes to `done`, and returns how many of the nodes to come it has used. A side
 * that is not used has still been folded, and so is put back in that state. */
static size_t fold_bar(Parser *parser, Nodes *done, Node *bar, Nodes coming)
{
    Side below = side_below(parser, node_is(bar, U"⏟") ? (Nodes){0} : coming, bar);
    const Node *next = below.used < coming.count ? coming.items[below.used] : NULL;
    bool is_root = below.row.count && is_radical_of(done->count ? *VEC_LAST(done) : NULL, bar);
    Node *made = is_root ? new_root(parser, done, bar, below.row)
                         : fold_between(parser, done, bar, below, next);
    if (made)
        done->items[done->count++] = made;
    else
        add_all(done, below.row);
    add_all(done, below.rest);
    return below.used;
}

Nodes bars_fold(Parser *parser, Nodes nodes)
{
    Nodes done = {nodes.items};
    for (size_t i = 0; i < nodes.count; i++) {
        Node *node = nodes.items[i];
        if (node->kind == NODE_BAR || is_brace(node))
            i += fold_bar(parser, &done, node, nodes_slice(nodes, i + 1, nodes.count));
        else
            done.items[done.count++] = node;
    }
    return done;
}
