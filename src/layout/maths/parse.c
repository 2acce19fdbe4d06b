/* The steps in order. They call back here for what lies inside a structure, to a bounded depth. */
#include "layout/maths/parse.h"

enum {
    MAX_DEPTH = 16,
    MAX_NESTING = 40,
};

/* One step may also wrap a structure in another, again and again, with no call deeper than the
 * last. No formula is like that, and walking such a tree would overflow the stack. */
static void give_up_deep_nodes(const Parser *parser, Nodes nodes)
{
    for (size_t i = 0; i < nodes.count; i++) {
        if (nodes.items[i]->nesting <= MAX_NESTING)
            continue;
        Node *unknown = nodes.items[i] = node_new(parser, NODE_SYMBOL, nodes.items[i]);
        unknown->rune = RUNE_REPLACEMENT;
        unknown->text = S("�");
        unknown->is_unsure = unknown->in_formula_font = true;
    }
}

Nodes parse_fold(Parser *parser, Nodes nodes)
{
    if (!nodes.count)
        return nodes;
    Nodes copy = nodes_copy(parser, nodes);
    if (parser->depth >= MAX_DEPTH) {
        copy.items[0]->is_unsure = true;
        return copy;
    }
    parser->depth++;
    copy = bars_fold(parser, copy);
    copy = accents_fold(parser, copy);
    copy = limits_fold(parser, copy);
    copy = matrices_fold(parser, copy);
    give_up_deep_nodes(parser, copy);
    parser->depth--;
    return copy;
}

Nodes parse_row(Parser *parser, Nodes nodes)
{
    Nodes folded = parse_fold(parser, nodes);
    if (!folded.count || rows_end(folded, 0) == folded.count)
        return rows_attach_scripts(parser, folded);
    Node *stack = node_new(parser, NODE_MATRIX, folded.items[0]);
    node_cover(stack, folded);
    stack->columns = 1;
    for (size_t first = 0, end = 0; first < folded.count; first = end) {
        end = rows_end(folded, first);
        Node *cell = node_new(parser, NODE_GROUP, folded.items[first]);
        cell->body = rows_attach_scripts(parser, nodes_slice(folded, first, end));
        VEC_PUSH(parser->arena, &stack->body, cell);
    }
    Nodes row = {0};
    VEC_PUSH(parser->arena, &row, stack);
    return row;
}

Nodes parse_passage(Parser *parser, const Passage *passage)
{
    Nodes symbols = compounds_join(symbols_read(parser, passage));
    return parse_fold(parser, bars_place(parser, symbols, &passage->bars));
}
