/* TeX has no glyph for some signs, and prints two over or against each other: a bar and an arrow
 * for ↦, a minus and an arrow for ⟶. Three dots make one sign too. */
#include "layout/maths/parse.h"

#include <math.h>

/* In ems. */
static const float TOUCHING = 0.02F;
static const float STACKED = 0.2F; /* between the centres of two signs, one over the other */
static const float STACK_RISE = 0.45F;
static const float DOT_GAP = 0.3F;
static const float DOT_STEP = 0.65F;

/* The first two characters of each overlap, and make the third. */
static const char32_t *const JOINED[] = {
    U"↦→↦", U"↦−↦", U"↦⟶⟼", U"−→⟶", U"−⟶⟶", U"←−⟵", U"⟵−⟵", U"←→⟷", U"⟵→⟷", U"=⇒⟹", U"⇐=⟸", U"⇐⇒⟺",
    U"⟸⇒⟺", U"↪→↪", U"←↩↩", U"|=⊨", U"▷◁⋈", U"−−−", U"[[⟦", U"]]⟧", U"⊥⊥⫫", U"∫∫∬", U"∬∫∭",
};
/* The first is printed over the second. */
static const char32_t *const STACKS[] = {U"∼=≅", U"/∈∉", U"∈/∉", U"/=≠", U".=≐", U"⇀↽⇌",
                                         U"<∼≲", U">∼≳", U"∼<≲", U"∼>≳", U"¯hℏ"};

static Rune compound_of(const char32_t *const *table, size_t count, const Node *a, const Node *b)
{
    for (size_t i = 0; i < count; i++)
        if ((Rune)table[i][0] == a->rune && (Rune)table[i][1] == b->rune)
            return (Rune)table[i][2];
    return 0;
}

static Rune pair_of(const Node *a, const Node *b)
{
    if (a->kind != NODE_SYMBOL || b->kind != NODE_SYMBOL || nodes_gap(a, b) > TOUCHING ||
        fabsf(a->axis - b->axis) > STACK_RISE * a->size || b->size < MATH_SMALLER * a->size)
        return 0;
    if (fabsf(node_centre(a) - node_centre(b)) < STACKED * a->size) {
        Rune stack = compound_of(STACKS, COUNT_OF(STACKS), a, b);
        if (stack)
            return stack;
    }
    /* The tail of an arrow has no width, or only touches the rest. */
    bool is_tail = node_is(a, U"↦↪") || node_is(b, U"↩");
    bool overlaps = nodes_gap(a, b) < -TOUCHING || is_tail;
    return overlaps && nodes_are_level(a, b) ? compound_of(JOINED, COUNT_OF(JOINED), a, b) : 0;
}

static Rune dots_of(Nodes nodes, size_t first)
{
    Node *const *dots = nodes.items + first;
    if (first + 2 >= nodes.count || !node_is(dots[0], U".⋅·"))
        return 0;
    float em = dots[0]->size;
    float across = dots[1]->box.left - dots[0]->box.left, down = dots[1]->axis - dots[0]->axis;
    bool is_even = fabsf(dots[2]->box.left - dots[1]->box.left - across) < STACKED * em &&
                   fabsf(dots[2]->axis - dots[1]->axis - down) < STACKED * em;
    if (dots[1]->rune != dots[0]->rune || dots[2]->rune != dots[0]->rune || !is_even ||
        fabsf(down) > DOT_STEP * em || nodes_gap(dots[0], dots[1]) > DOT_GAP)
        return 0;
    if (nodes_are_level(dots[0], dots[1]))
        return dots[0]->rune == '.' ? U'…' : U'⋯';
    return across < STACKED * em ? U'⋮' : U'⋱';
}

/* The lowest of slanting dots stands on the baseline, or a tenth of an em above. */
static void become(Node *node, Rune rune, Nodes rest)
{
    const Node *last = *VEC_LAST(&rest);
    node_cover(node, rest);
    node->axis = MAX(node->axis, last->axis) + (rune == (Rune)U'⋱' ? MATH_LEVEL * node->size : 0);
    node->rune = rune;
    node->text = (Str){0};
    node->in_formula_font |= last->in_formula_font;
    if (node_is(node, U"…⋯⋮⋱ℏ"))
        node->sign = SIGN_ORDINARY;
    else if (node->sign != SIGN_OPENING && node->sign != SIGN_CLOSING && node->sign != SIGN_LARGE)
        node->sign = SIGN_RELATION;
}

Nodes compounds_join(Nodes nodes)
{
    size_t kept = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        Node *node = nodes.items[i];
        Rune pair = kept ? pair_of(nodes.items[kept - 1], node) : 0, dots = dots_of(nodes, i);
        if (pair) {
            become(nodes.items[kept - 1], pair, nodes_slice(nodes, i, i + 1));
            continue;
        }
        if (dots) {
            become(node, dots, nodes_slice(nodes, i + 1, i + 3));
            i += 2;
        }
        nodes.items[kept++] = node;
    }
    return nodes_slice(nodes, 0, kept);
}
