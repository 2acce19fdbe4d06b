/* A row goes on while nodes stand on its axis, or are scripts of those that do. A script is a run
 * of nodes on one side of the axis, and is a row in its turn. */
#include "layout/maths/parse.h"

#include <math.h>

enum {
    MAX_PRESCRIPT_NODES = 8,
    MAX_SCRIPT_DEPTH = 24,
};

static const float LARGEST_SMALLEST_POINTS = 7.7F; /* type whose scripts may be no smaller */
static const float SMALLEST_DROP_CAP_POINTS = 18;

/* In ems. */
static const float MAX_SCRIPT_SHIFT = 0.52F; /* of an axis, in type of full size */
static const float SCRIPT_RISE = 0.6F;       /* of a script's axis, beyond the box of its base */
static const float SCRIPT_DROP = 0.4F;
static const float EXACTLY_LEVEL = 0.03F;
static const float SCRIPT_GAP = 0.7F;
static const float LARGER = 1.07F; /* the fonts of one row may differ a little */
static const float SMALLEST_SCRIPT = 0.48F;
static const float OVERPRINT = 0.36F;

/* Where a row lies. */
typedef struct {
    float axis, em;
} Level;

/* The parts of a slanted fraction are small, and draw the level a little off the row. No script is
 * larger than its base, so what follows in larger type is on the row again. */
static bool outgrows(Level level, const Node *node)
{
    return !node->is_tall && level.em < MATH_SMALLER * node->size &&
           fabsf(node->axis - level.axis) < 2 * MATH_LEVEL * node->size;
}

static bool is_on(Level level, const Node *node)
{
    return fabsf(node->axis - level.axis) < MATH_LEVEL * MAX(level.em, node->size) ||
           outgrows(level, node);
}

/* Where scripts can get no smaller, a script's own script may be nearly level with the row. */
static bool ends_script(Level level, const Node *node, const Node *before)
{
    if (node->is_tall || outgrows(level, node))
        return is_on(level, node);
    bool is_smallest = before->size > MATH_SMALLER * level.em && !before->is_tall;
    return fabsf(node->axis - level.axis) < (is_smallest ? EXACTLY_LEVEL : MATH_LEVEL) * level.em &&
           node->size > MATH_SMALLER * level.em && node->box.left > before->box.left;
}

static bool is_full_size(Level level, const Node *node)
{
    return node->is_tall || node->size > MATH_SMALLER * level.em;
}

/* That of the first node, unless it is a script of nothing, as in ¹⁴C. */
static Level level_of(Nodes nodes)
{
    const Node *first = nodes.items[0];
    for (size_t i = 1; i < MIN(nodes.count, (size_t)MAX_PRESCRIPT_NODES) && !first->is_tall; i++) {
        const Node *node = nodes.items[i];
        if (node->box.left < first->box.left - SCRIPT_GAP * node->size ||
            fabsf(node->axis - first->axis) > MAX_SCRIPT_SHIFT * node->size)
            break;
        if (!node->is_tall && node->size > LARGER * first->size)
            return (Level){node->axis, node->size};
    }
    return (Level){first->axis, first->size};
}

static bool is_drop_cap(const Node *base, const Node *beside)
{
    return base->kind == NODE_WORD && base->size > SMALLEST_DROP_CAP_POINTS &&
           beside->size < SMALLEST_SCRIPT * base->size;
}

/* `reach` is the box of the base with its scripts so far. */
static bool is_script_of(const Node *base, const Node *node, Level level, Box reach)
{
    if (is_drop_cap(base, node) ||
        node->box.left < base->box.left + MIN(box_width(base->box), level.em) / 4 ||
        node->box.left > reach.right + SCRIPT_GAP * level.em)
        return false;
    if (!node->is_tall && is_full_size(level, node) && level.em > LARGEST_SMALLEST_POINTS)
        return fabsf(node->axis - level.axis) < MAX_SCRIPT_SHIFT * level.em;
    return node->axis > reach.top - SCRIPT_RISE * level.em &&
           node->axis < reach.bottom + SCRIPT_DROP * level.em;
}

size_t rows_end(Nodes folded, size_t first)
{
    Level level = level_of(nodes_slice(folded, first, folded.count));
    const Node *base = NULL;
    Box reach = folded.items[first]->box;
    for (size_t i = first; i < folded.count; i++) {
        const Node *node = folded.items[i];
        bool goes_back = base && node->box.right < base->box.left - level.em;
        bool is_apart = node->box.left > reach.right + SCRIPT_GAP * level.em;
        bool is_after_script = base && folded.items[i - 1] != base && !is_apart;
        bool is_base =
            is_after_script ? ends_script(level, node, folded.items[i - 1]) : is_on(level, node);
        if (is_base && !goes_back) {
            level = node->is_tall ? level : (Level){node->axis, node->size};
            base = node;
            reach = node->box;
        } else if (base && !is_script_of(base, node, level, reach)) {
            return i;
        }
        reach = box_union(reach, node->box);
    }
    return folded.count;
}

size_t rows_last_start(Nodes folded)
{
    size_t start = 0;
    for (size_t end = 0; end < folded.count; end = rows_end(folded, start))
        start = end;
    return start;
}

/* The index after the script that starts at `first`. */
static size_t script_end(Nodes nodes, size_t first, Level level)
{
    const Node *opening = nodes.items[first];
    size_t end = first + 1;
    for (; end < nodes.count; end++) {
        const Node *node = nodes.items[end];
        bool changes_side =
            (node->axis < level.axis) != (opening->axis < level.axis) &&
            (node->size > MATH_SMALLER * opening->size || opening->is_tall) &&
            (opening->size < MATH_SMALLER * level.em || node->box.left < node_centre(opening));
        if (ends_script(level, node, nodes.items[end - 1]) || (changes_side && !is_on(level, node)))
            break;
    }
    return end;
}

static bool has_room_for(const Node *base, bool is_above, const Node *script)
{
    return !base->has_limits && !(is_above ? base->above : base->below).count &&
           nodes_gap(base, script) < SCRIPT_GAP;
}

/* Whether a script of `count` nodes at the start of `rest` is the 1 of ¹/₂, and no power. */
static bool is_numerator(const Nodes *row, Nodes rest, size_t count)
{
    const Node *first = rest.items[0], *last = row->count ? *VEC_LAST(row) : NULL;
    const Node *stroke = count < rest.count ? rest.items[count] : NULL;
    bool has_base = last && last->sign != SIGN_OPENING && nodes_gap(last, first) < 2 * MATH_LEVEL;
    return !has_base && stroke && node_is(stroke, U"/⁄") &&
           first->size < MATH_SMALLER * stroke->size && first->axis < stroke->axis;
}

/* A numerator takes the level of its stroke. */
static Node *as_one_base(Parser *parser, Nodes numerator, const Node *stroke)
{
    Nodes terms = rows_attach_scripts(parser, numerator);
    Node *base = terms.items[0];
    if (terms.count > 1) {
        base = node_new(parser, NODE_GROUP, base);
        base->body = terms;
        base->rune = '(';
        node_cover(base, terms);
    }
    base->axis = stroke->axis;
    base->size = stroke->size;
    return base;
}

/* A script with no base gets an empty one. */
static void attach(Parser *parser, Nodes *row, Nodes script, Level level)
{
    const Node *first = script.items[0];
    bool is_above = first->axis < level.axis;
    Node *base = node_new(parser, NODE_GROUP, first);
    if (row->count && has_room_for(*VEC_LAST(row), is_above, first)) {
        *base = *row->items[--row->count];
    } else {
        base->box.right = base->box.left;
        base->axis = level.axis;
        base->size = level.em;
    }
    Box box = base->box;
    Nodes *scripts = is_above ? &base->above : &base->below;
    *scripts = rows_attach_scripts(parser, script);
    node_cover(base, script);
    base->box = box;
    row->items[row->count++] = base;
}

/* In brackets that are not tall, its two parts have been taken for scripts. */
static void make_binomial(Node *opening, Node *closing)
{
    node_cover(opening, (Nodes){&closing, 1});
    opening->kind = NODE_BINOMIAL;
    opening->sign = SIGN_ORDINARY;
    opening->body = opening->above;
    opening->other = opening->below;
    opening->above = opening->below = (Nodes){0};
}

/* Two things in one place are a sign or a layout that is not known. */
static void add_base(Nodes *row, Node *node)
{
    Node *last = row->count ? *VEC_LAST(row) : NULL;
    if (last && node_is(last, U"(") && last->above.count && last->below.count &&
        node_is(node, U")")) {
        make_binomial(last, node);
        return;
    }
    if (last && !last->has_limits && !node->has_limits && last->sign != SIGN_LARGE &&
        box_overlap_x(last->box, node->box) > OVERPRINT * node->size)
        node->is_unsure = true;
    row->items[row->count++] = node;
}

Nodes rows_attach_scripts(Parser *parser, Nodes folded)
{
    if (!folded.count)
        return folded;
    if (parser->depth >= MAX_SCRIPT_DEPTH) {
        folded.items[0]->is_unsure = true;
        return nodes_copy(parser, folded);
    }
    parser->depth++;
    Level level = level_of(folded);
    Nodes row = {NEW_ARRAY(parser->arena, Node *, folded.count), 0, folded.count};
    for (size_t i = 0, end = 0; i < folded.count; i = end) {
        Node *node = folded.items[i];
        end = is_on(level, node) ? i + 1 : script_end(folded, i, level);
        if (is_numerator(&row, nodes_slice(folded, i, folded.count), end - i)) {
            node = as_one_base(parser, nodes_slice(folded, i, end), folded.items[end]);
        } else if (!is_on(level, node)) {
            attach(parser, &row, nodes_slice(folded, i, end), level);
            continue;
        }
        level = node->is_tall ? level : (Level){node->axis, node->size};
        add_base(&row, node);
    }
    parser->depth--;
    return row;
}
