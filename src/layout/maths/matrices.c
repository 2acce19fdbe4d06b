/* Several rows beside a tall bracket are a matrix, a binomial coefficient or a list of cases. Its
 * columns lie between the gaps that run through all rows. */
#include "layout/maths/parse.h"

#include "layout/measures.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_NODES = 4000,
    MAX_COLUMNS = 40,
};

/* In ems. */
static const float COLUMN_GAP = 0.62F;
static const float SMALL_COLUMN_GAP = 0.3F; /* of a matrix in small type, which has no spaces */
static const float LONE_ROW_GAP = 0.85F;
static const float BINOMIAL_STEP = 1.36F; /* between the rows; a matrix has those of the text */
static const float BINOMIAL_SLACK = 0.07F;
static const float SCRIPT_SIZE = 0.72F; /* scripts may stick out above and below */
static const float TWIN = 0.15F;

typedef VEC(Nodes) Rows;

static bool is_bracket(const Node *node, SignKind hand)
{
    return node->kind == NODE_SYMBOL && node->is_tall &&
           (node->sign == hand || node_is(node, U"|‖∣∥"));
}

static bool closes(const Node *node, const Node *opening)
{
    return is_bracket(node, SIGN_CLOSING) && nodes_are_level(node, opening) &&
           fabsf(box_height(node->box) - box_height(opening->box)) < TWIN * node->size;
}

static bool is_beside(const Node *node, const Node *bracket)
{
    float slack = node->size < SCRIPT_SIZE * bracket->size ? node->size : 0;
    return node->axis > bracket->box.top - slack && node->axis < bracket->box.bottom + slack;
}

/* The rows after a bracket, each lower than the last. `*end` is the index after them. */
static Rows rows_after(const Parser *parser, const Node *opening, Nodes nodes, size_t *end)
{
    bool has_scripts = opening->sign != SIGN_OPENING && nodes.count &&
                       nodes.items[0]->size < MATH_SMALLER * opening->size;
    size_t count = 0;
    while (!has_scripts && count < MIN(nodes.count, (size_t)MAX_NODES) &&
           !closes(nodes.items[count], opening) && is_beside(nodes.items[count], opening) &&
           nodes.items[count]->box.left > node_centre(opening))
        count++;
    Rows rows = {0};
    nodes = nodes_slice(nodes, 0, count);
    for (*end = 0; *end < count;) {
        if (rows.count && nodes.items[*end]->axis < VEC_LAST(&rows)->items[0]->axis)
            break;
        size_t first = *end;
        *end = rows_end(nodes, first);
        VEC_PUSH(parser->arena, &rows, nodes_slice(nodes, first, *end));
    }
    return rows;
}

static int compare_lefts(const void *left, const void *right)
{
    return measures_compare((*(Node *const *)left)->box.left, (*(Node *const *)right)->box.left);
}

/* Finds where each column but the first starts, and returns the number of columns. */
static size_t find_columns(const Parser *parser, const Rows *rows, float gap, float *starts)
{
    Nodes all = {0};
    VEC_EACH (const Nodes, row, rows)
        for (size_t i = 0; i < row->count; i++)
            VEC_PUSH(parser->arena, &all, row->items[i]);
    if (!all.items)
        return 1;
    qsort((void *)all.items, all.count, sizeof(Node *), compare_lefts);
    size_t columns = 1;
    float reach = all.items[0]->box.right;
    for (size_t i = 1; i < all.count; i++) {
        if (all.items[i]->box.left - reach > gap && columns < MAX_COLUMNS)
            starts[columns++] = all.items[i]->box.left;
        reach = MAX(reach, all.items[i]->box.right);
    }
    return columns;
}

static void add_cells(Parser *parser, Node *matrix, Nodes row, const float *starts)
{
    for (size_t column = 1, first = 0, end = 0; column <= matrix->columns; column++, first = end) {
        while (end < row.count &&
               (column == matrix->columns || row.items[end]->box.left < starts[column]))
            end++;
        Node *cell = node_new(parser, NODE_GROUP, row.items[MIN(first, row.count - 1)]);
        cell->body = rows_attach_scripts(parser, nodes_slice(row, first, end));
        VEC_PUSH(parser->arena, &matrix->body, cell);
    }
    node_cover(matrix, row);
}

static bool is_binomial(const Node *opening, const Rows *rows, size_t columns)
{
    if (opening->rune != '(' || rows->count != 2 || columns != 1)
        return false;
    const Node *upper = rows->items[0].items[0], *lower = rows->items[1].items[0];
    float step = (lower->axis - upper->axis) / upper->size;
    return upper->size < MATH_SMALLER * opening->size ||
           fabsf(step - BINOMIAL_STEP) < BINOMIAL_SLACK;
}

/* In a single row, a wide gap after a comma or beside a relation is only spacing. */
static bool has_cells(Nodes row)
{
    bool found = false;
    for (size_t i = 1; i < row.count; i++) {
        const Node *before = row.items[i - 1], *node = row.items[i];
        if (nodes_gap(before, node) < LONE_ROW_GAP || !nodes_are_level(node, row.items[0]))
            continue;
        if (before->sign == SIGN_PUNCTUATION || before->sign == SIGN_RELATION ||
            node->sign == SIGN_RELATION)
            return false;
        found |= i < 2 || node->box.left - row.items[i - 2]->reach > LONE_ROW_GAP * node->size;
    }
    return found;
}

/* Either bracket may be NULL. */
static Node *new_matrix(Parser *parser, Node *opening, const Rows *rows, Node *closing)
{
    const Node *bracket = opening ? opening : closing;
    float em = rows->items[0].items[0]->size, starts[MAX_COLUMNS] = {0};
    bool is_small = em < MATH_SMALLER * bracket->size;
    Node *matrix = node_new(parser, NODE_MATRIX, bracket);
    matrix->is_tall = true;
    matrix->columns =
        find_columns(parser, rows, (is_small ? SMALL_COLUMN_GAP : COLUMN_GAP) * em, starts);
    VEC_EACH (const Nodes, row, rows)
        add_cells(parser, matrix, *row, starts);
    if (opening)
        VEC_PUSH(parser->arena, &matrix->other, opening);
    if (closing)
        VEC_PUSH(parser->arena, &matrix->other, closing);
    node_cover(matrix, matrix->other);
    if (opening && closing && is_binomial(opening, rows, matrix->columns)) {
        matrix->kind = NODE_BINOMIAL;
        matrix->other = matrix->body.items[1]->body;
        matrix->body = matrix->body.items[0]->body;
    }
    return matrix;
}

/* From the right, so that an inner matrix is folded before the one around it. */
static Nodes fold_opened(Parser *parser, Nodes nodes)
{
    size_t first = nodes.count;
    for (size_t i = nodes.count; i-- > 0;) {
        Node *node = nodes.items[i];
        Nodes after = nodes_slice(nodes, first, nodes.count);
        size_t end = 0;
        Rows rows =
            is_bracket(node, SIGN_OPENING) ? rows_after(parser, node, after, &end) : (Rows){0};
        Node *closing = rows.count && end < after.count && closes(after.items[end], node)
                            ? after.items[end]
                            : NULL;
        if (rows.count > 1 || (closing && node_is(node, U"([") && has_cells(rows.items[0]))) {
            node = new_matrix(parser, node, &rows, closing);
            first += end + (closing != NULL);
        }
        nodes.items[--first] = node;
    }
    return nodes_slice(nodes, first, nodes.count);
}

/* The rows before a brace that has no partner, as long as they stay on its left. */
static Node *fold_closed(Parser *parser, Nodes *done, Node *brace)
{
    size_t first = done->count;
    while (first > 0 && done->count - first < MAX_NODES &&
           is_beside(done->items[first - 1], brace) &&
           done->items[first - 1]->box.right < node_centre(brace) &&
           !is_bracket(done->items[first - 1], SIGN_OPENING))
        first--;
    Rows rows = {0};
    for (size_t start = first, end = 0; start < done->count; start = end) {
        end = rows_end(*done, start);
        if (!rows.count && nodes_are_level(done->items[start], brace))
            first = end;
        else
            VEC_PUSH(parser->arena, &rows, nodes_slice(*done, start, end));
    }
    if (rows.count < 2)
        return brace;
    Node *matrix = new_matrix(parser, NULL, &rows, brace);
    done->count = first;
    return matrix;
}

Nodes matrices_fold(Parser *parser, Nodes nodes)
{
    nodes = fold_opened(parser, nodes);
    Nodes done = {nodes.items};
    for (size_t i = 0; i < nodes.count; i++) {
        Node *node = nodes.items[i];
        if (node->is_tall && node_is(node, U"}"))
            node = fold_closed(parser, &done, node);
        done.items[done.count++] = node;
    }
    return done;
}
