/* Limits are small rows centred over and under a base, as on ∑, "max" or a brace. The upper one is
 * drawn before the base and the lower after it, so the pen steps back each time. */
#include "layout/maths/parse.h"

#include <math.h>

enum {
    MAX_BASE_NODES = 4, /* as in "arg max" */
    MAX_LIMIT_NODES = 120,
};

/* In ems. */
static const float MIN_SHIFT = 0.4F; /* of a limit's axis; a script's is less */
static const float MAX_GAP = 0.55F;  /* between the boxes of a limit and its base */
static const float OFF_CENTRE = 0.17F;
static const float MAX_SCRIPTS_APART = 1.2F;
static const float BASE_GAP = 0.35F;

static bool has_small_size(const Node *node, const Node *base)
{
    return node->size < MATH_SMALLER * base->size;
}

static bool is_small(const Node *node, const Node *base)
{
    return has_small_size(node, base) || node->is_tall;
}

/* The label of a brace stands further off. */
static float widest_gap(const Node *base)
{
    return (base->kind == NODE_ACCENT ? 2 * MAX_GAP : MAX_GAP) * base->size;
}

static float miss_of(Box a, Box b)
{
    return fabsf(a.left + a.right - b.left - b.right) / 2;
}

static bool continues_base(const Node *before, const Node *after)
{
    return nodes_are_level(before, after) && fabsf(nodes_gap(before, after)) < BASE_GAP;
}

/* The last nodes of `done` that are an upper limit of the base in `box`; perhaps none. */
static size_t count_upper(Nodes done, const Node *base, Box box)
{
    float em = base->size, least = OFF_CENTRE * em;
    size_t best = 0;
    Box limit = {0};
    for (size_t count = 1; count <= MIN(done.count, (size_t)MAX_LIMIT_NODES); count++) {
        const Node *node = done.items[done.count - count];
        if (!is_small(node, base) || node->axis > base->axis - 2 * MATH_LEVEL * em ||
            (count > 1 && node->box.right < limit.left - em))
            break;
        limit = box_union(limit, node->box);
        bool is_placed = node->axis < base->axis - MIN_SHIFT * em &&
                         -box_overlap_y(limit, box) < widest_gap(base);
        if (is_placed && miss_of(limit, box) <= least) {
            least = miss_of(limit, box) + MATH_LEVEL * MATH_LEVEL * em;
            best = count;
        }
    }
    return best;
}

/* The first nodes of `coming` that lie under a base, whether or not they are centred. */
static size_t count_lower(Nodes coming, const Node *base)
{
    float em = base->size;
    Box limit = {0};
    size_t count = 0;
    for (; count < MIN(coming.count, (size_t)MAX_LIMIT_NODES); count++) {
        const Node *node = coming.items[count];
        Box above = count ? limit : base->box;
        if (!is_small(node, base) || (count == 0 && !has_small_size(node, base)) ||
            node->axis < base->axis + (count ? MATH_LEVEL : MIN_SHIFT) * em ||
            node->box.top > above.bottom + widest_gap(base) ||
            node->box.left > above.right + (count ? em : -MATH_LEVEL * em))
            break;
        limit = box_union(limit, node->box);
    }
    return count;
}

/* Where in `done` the base starts over which `limit` is centred; `done.count` if there is none. */
static size_t find_base(Nodes done, Box limit)
{
    const Node *last = *VEC_LAST(&done);
    size_t best = done.count;
    float least = OFF_CENTRE * last->size;
    for (size_t first = done.count; first-- > 0 && done.count - first <= MAX_BASE_NODES;) {
        if (first + 1 < done.count && !continues_base(done.items[first], done.items[first + 1]))
            break;
        float miss = miss_of(nodes_box(nodes_slice(done, first, done.count)), limit);
        if (miss < least) {
            least = miss;
            best = first;
        }
    }
    return best;
}

/* Puts one node in the place of the upper limit, if any, and the base that `done` ends with. */
static void fold_base(Parser *parser, Nodes *done, size_t first, Nodes lower)
{
    Nodes base = nodes_slice(*done, first, done->count);
    const Node *last = *VEC_LAST(done);
    size_t uppers = count_upper(nodes_slice(*done, 0, first), last, nodes_box(base));
    /* The end of a superscript may happen to lie over the subscript that follows it. */
    const Node *before = first > uppers ? done->items[first - uppers - 1] : NULL;
    if (uppers && !lower.count && before && before->axis < last->axis - MATH_LEVEL * last->size &&
        before->axis > last->axis - MAX_SCRIPTS_APART * last->size &&
        box_overlap_x(before->box, nodes_box(base)) > 0)
        return;
    if (!uppers && !lower.count)
        return;
    Node *node = node_new(parser, NODE_GROUP, last);
    node->sign = last->sign;
    node->is_tall = last->is_tall;
    node->has_limits = true;
    node->body = parse_row(parser, base);
    node->above = parse_row(parser, nodes_slice(*done, first - uppers, first));
    node->below = parse_row(parser, lower);
    node_cover(node, node->body);
    node_cover(node, node->above);
    node_cover(node, node->below);
    done->count = first - uppers;
    done->items[done->count++] = node;
}

/* The pen has stepped back under what may be an upper limit. */
static size_t find_base_under_limit(Nodes done)
{
    const Node *last = *VEC_LAST(&done);
    size_t first = done.count - 1;
    while (first > 0 && done.count - first < MAX_BASE_NODES &&
           continues_base(done.items[first - 1], done.items[first]))
        first--;
    const Node *before = first ? done.items[first - 1] : NULL;
    bool is_under = before && before->axis < last->axis && has_small_size(before, last) &&
                    done.items[first]->box.left < before->box.right;
    return is_under ? first : done.count;
}

/* A centred heading over smaller text looks like a base with a limit, but its row does not go on.
 */
static bool may_have_limits(const Node *base, const Node *next)
{
    bool is_operator = base->sign == SIGN_LARGE || base->sign == SIGN_RELATION ||
                       base->kind == NODE_ACCENT || latex_is_function(base->text);
    return is_operator ||
           (next && nodes_are_level(base, next) && next->box.left > base->box.left &&
            (base->in_formula_font || next->in_formula_font || next->may_be_variable));
}

Nodes limits_fold(Parser *parser, Nodes nodes)
{
    Nodes done = {nodes.items};
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = done.items[done.count++] = nodes.items[i];
        if (node->has_limits)
            continue;
        Nodes coming = nodes_slice(nodes, i + 1, nodes.count);
        Nodes lower = nodes_slice(coming, 0, count_lower(coming, node));
        size_t first = lower.count ? find_base(done, nodes_box(lower)) : done.count;
        if (first == done.count) {
            lower = (Nodes){0};
            first = find_base_under_limit(done);
        }
        if (first < done.count &&
            may_have_limits(node, lower.count < coming.count ? coming.items[lower.count] : NULL)) {
            i += lower.count;
            fold_base(parser, &done, first, lower);
        }
    }
    return done;
}
