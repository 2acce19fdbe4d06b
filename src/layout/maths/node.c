/* Making nodes, and asking about many at once. */
#include "layout/maths/node.h"

Nodes nodes_copy(const Parser *parser, Nodes nodes)
{
    Nodes copy = {NEW_ARRAY(parser->arena, Node *, nodes.count), nodes.count, nodes.count};
    for (size_t i = 0; i < nodes.count; i++)
        copy.items[i] = nodes.items[i];
    return copy;
}

Box nodes_box(Nodes nodes)
{
    Box box = {0};
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        box = box_union(box, node->box);
        box = box_union(box, box_union(nodes_box(node->above), nodes_box(node->below)));
    }
    return box;
}

Node *node_new(const Parser *parser, NodeKind kind, const Node *model)
{
    Node *node = NEW(parser->arena, Node);
    *node = (Node){.kind = kind,
                   .box = model->box,
                   .reach = model->box.right,
                   .axis = model->axis,
                   .size = model->size,
                   .from = model->from,
                   .to = model->to};
    return node;
}

static bool is_before(WordPlace a, WordPlace b)
{
    return a.word != b.word ? a.word < b.word : a.byte < b.byte;
}

void node_cover(Node *node, Nodes nodes)
{
    node->box = box_union(node->box, nodes_box(nodes));
    node->reach = MAX(node->reach, node->box.right);
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *part = nodes.items[i];
        node->nesting = MAX(node->nesting, part->nesting + 1);
        node->from = is_before(part->from, node->from) ? part->from : node->from;
        node->to = is_before(node->to, part->to) ? part->to : node->to;
    }
}

bool nodes_any(Nodes nodes, bool (*test)(const Node *))
{
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        if (test(node) || nodes_any(node->body, test) || nodes_any(node->other, test) ||
            nodes_any(node->above, test) || nodes_any(node->below, test))
            return true;
    }
    return false;
}
