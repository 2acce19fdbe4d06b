/* The accents that the worker has not joined to a letter: wide ones, and those over other accents.
 * Each is drawn before what it covers, and centred over it. */
#include "layout/maths/parse.h"

#include <math.h>

enum {
    MAX_COVERED = 24,
    VECTOR_ARROW = 0x20D7,
};

/* In ems. */
static const float HIGHEST = 2;
static const float ARROW_RISE = 0.4F;
static const float OFF_CENTRE = 0.45F; /* an accent follows the slant of its letter */
static const float WIDE = 0.53F;
static const float SLANT = 0.05F;

static bool is_accent_of(const Node *accent, const Node *base)
{
    float rise = (base->axis - accent->axis) / base->size;
    if (node_is(accent, U"→⟶"))
        return rise > ARROW_RISE && rise < HIGHEST / 2 &&
               base->size > MATH_SMALLER * accent->size &&
               fabsf(base->box.left - accent->box.left) < OFF_CENTRE * base->size;
    return accent->kind == NODE_SYMBOL && accent->sign == SIGN_ACCENT && !node_is(accent, U"⏟⏞") &&
           rise > -ARROW_RISE && rise < HIGHEST && base->box.left < node_centre(accent);
}

/* How many of the nodes an accent covers: as many as put it most nearly in their middle. */
static size_t count_covered(const Node *accent, Nodes nodes)
{
    if (box_width(accent->box) < WIDE * accent->size)
        return nodes.items[0]->box.right > accent->box.left;
    size_t best = 0;
    float least = OFF_CENTRE * accent->size, left = nodes.items[0]->box.left, right = left;
    for (size_t i = 0; i < MIN(nodes.count, (size_t)MAX_COVERED); i++) {
        const Node *node = nodes.items[i];
        if (node->box.left < left - SLANT * node->size ||
            node->axis - nodes.items[0]->axis > HIGHEST / 3 * accent->size)
            break;
        right = MAX(right, node->box.right);
        float miss = fabsf((left + right) / 2 + SLANT * accent->size - node_centre(accent));
        if (miss < least) {
            least = miss;
            best = i + 1;
        }
    }
    return best;
}

/* From the right, so that an inner accent is folded before the one over it. */
Nodes accents_fold(Parser *parser, Nodes nodes)
{
    size_t first = nodes.count;
    for (size_t i = nodes.count; i-- > 0;) {
        Node *node = nodes.items[i];
        Nodes after = nodes_slice(nodes, first, nodes.count);
        size_t count =
            after.count && is_accent_of(node, after.items[0]) ? count_covered(node, after) : 0;
        if (count) {
            Node *accented = node_new(parser, NODE_ACCENT, after.items[0]);
            accented->rune = node->sign == SIGN_ACCENT ? node->rune : VECTOR_ARROW;
            accented->from = node->from;
            accented->body = parse_row(parser, nodes_slice(after, 0, count));
            node_cover(accented, accented->body);
            accented->box.top = MIN(accented->box.top, node->box.top);
            node = accented;
            first += count;
        }
        nodes.items[--first] = node;
    }
    return nodes_slice(nodes, first, nodes.count);
}
