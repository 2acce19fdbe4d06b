/* A formula as a tree. A node is a symbol, a word, or a structure such as a fraction, with its
 * scripts; a row is a list of nodes side by side.
 *
 * The axis of a row is the height of its minus signs and fraction bars. Whatever is on the row has
 * its own axis there, however tall it is, and a script has its axis above or below. */
#ifndef LECTERN_LAYOUT_MATHS_NODE_H
#define LECTERN_LAYOUT_MATHS_NODE_H

#include "pdf/pdf.h"
#include "text/latex/signs.h"

/* In ems. */
static const float MATH_AXIS = 0.25F;    /* above the baseline */
static const float MATH_LEVEL = 0.1F;    /* axes this close are one */
static const float MATH_SMALLER = 0.86F; /* the size under which a node may be a script */

typedef enum {
    NODE_SYMBOL, /* one character, with any accents */
    NODE_WORD,   /* letters that are not known to be variables */
    NODE_NUMBER,
    NODE_BAR,      /* a rule that is not yet understood */
    NODE_FRACTION, /* `body` over `other` */
    NODE_BINOMIAL, /* the same, with brackets for a bar */
    NODE_ROOT,     /* of `body`, with the index `other` */
    NODE_ACCENT,   /* `rune` over or under `body` */
    NODE_GROUP,    /* `body`, which has limits as a whole, or brackets if `rune` is one */
    NODE_MATRIX,   /* `body` has a NODE_GROUP for each cell, row by row; `other` its brackets */
} NodeKind;

/* A place among the words that were read: before a byte of one. */
typedef struct {
    uint32_t word, byte;
} WordPlace;

typedef struct Node Node;
typedef VEC(Node *) Nodes;

struct Node {
    NodeKind kind;
    Rune rune; /* of a symbol, without its accents or alphabet; the first of a word or number */
    Str text;  /* of a symbol, word or number */
    SignKind sign;
    Alphabet alphabet;
    uint16_t font; /* index in Pdf.fonts */
    bool bold, italic;
    bool in_formula_font; /* one that the document's running text does not use */
    bool may_be_variable; /* in the text's italic, in a document whose variables are so too */
    bool is_tall;         /* its size says nothing of the size of its row */
    bool has_limits;      /* its scripts stand over and under it */
    bool is_unsure;
    int nesting; /* of the structures in it */
    Box box;     /* without the scripts beside it */
    float reach; /* the right edge with them */
    float axis, size;
    WordPlace from, to;
    Nodes body, other;
    Nodes above, below; /* its scripts */
    size_t columns;     /* of a matrix */
};

/* What every part of the parser is handed. */
typedef struct {
    Arena *arena; /* for the tree, which is soon thrown away */
    int depth;
} Parser;

/* A view of some of the nodes, which must not be pushed to. */
static inline Nodes nodes_slice(Nodes nodes, size_t first, size_t end)
{
    return (Nodes){first ? nodes.items + first : nodes.items, end - first, end - first};
}

static inline float node_centre(const Node *node)
{
    return (node->box.left + node->box.right) / 2;
}

static inline bool node_is(const Node *node, const char32_t *runes)
{
    return node->kind == NODE_SYMBOL && rune_is_any(node->rune, runes);
}

/* How many ems lie between a node, with its scripts, and the next. */
static inline float nodes_gap(const Node *before, const Node *after)
{
    return (after->box.left - before->reach) / MAX(before->size, after->size);
}

static inline bool nodes_are_level(const Node *a, const Node *b)
{
    float shift = a->axis - b->axis;
    return MAX(shift, -shift) < MATH_LEVEL * MAX(a->size, b->size);
}

/* Rows are folded in place, so a node must not keep a view of the row that it will stand in. */
Nodes nodes_copy(const Parser *parser, Nodes nodes);

Box nodes_box(Nodes nodes);

/* A structure in the place of `model`, that is still to be given its parts. */
Node *node_new(const Parser *parser, NodeKind kind, const Node *model);

/* Makes a node's box and place take in more nodes. */
void node_cover(Node *node, Nodes nodes);

/* Whether any of the nodes, or of those inside them, passes a test. */
bool nodes_any(Nodes nodes, bool (*test)(const Node *));

#endif
