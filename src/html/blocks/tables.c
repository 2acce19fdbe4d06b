/* Tables and figures. A table that only lays out a page is unwrapped; one of data becomes a grid,
 * in which a cell that spans rows or columns is followed by empty ones. */
#include "doc/label.h"
#include "html/blocks/walker.h"

enum {
    MAX_COLUMNS = 64,       /* that spans are followed over */
    MAX_CELL_BYTES = 1000,  /* a longer cell, under no header, is a column of the page */
    MAX_CELL_BLOCKS = 6,    /* and so is one with more paragraphs */
    MAX_SPANNED_ROWS = 500, /* bounds the empty cells that one cell can add */
};

typedef VEC(const DomNode *) TableRows;

typedef struct {
    size_t columns;     /* the most cells with text in any row */
    size_t rows;        /* that have text */
    bool has_header;    /* a <th> */
    bool has_structure; /* a cell holds a table, or a heading */
    bool has_long_cell; /* or a listing */
} Shape;

static bool is_cell(const DomNode *node)
{
    return node->tag == GUMBO_TAG_TD || node->tag == GUMBO_TAG_TH;
}

static void collect_rows(Arena *arena, const DomNode *parent, TableRows *rows)
{
    DOM_CHILDREN (const DomNode, child, parent) {
        if (child->dropped)
            continue;
        if (child->tag == GUMBO_TAG_TR)
            VEC_PUSH(arena, rows, child);
        else if (child->tag == GUMBO_TAG_THEAD || child->tag == GUMBO_TAG_TBODY ||
                 child->tag == GUMBO_TAG_TFOOT || child->tag == GUMBO_TAG_TABLE)
            collect_rows(arena, child, rows);
    }
}

/* Returns whether the cell has text. */
static bool measure_cell(const DomNode *cell, Shape *shape)
{
    size_t bytes = 0;
    size_t blocks = 0;
    for (const DomNode *node = cell; node < cell->end && !shape->has_structure;) {
        if (node->dropped || node->tag == GUMBO_TAG_SCRIPT || node->tag == GUMBO_TAG_STYLE) {
            node = node->end;
            continue;
        }
        bytes += str_trim(node->text).len;
        blocks += node->tag == GUMBO_TAG_P || node->tag == GUMBO_TAG_BR;
        shape->has_long_cell |= node->tag == GUMBO_TAG_PRE || node->tag == GUMBO_TAG_BLOCKQUOTE;
        shape->has_structure |= node->tag == GUMBO_TAG_TABLE || node->tag == GUMBO_TAG_H1 ||
                                (node->tag == GUMBO_TAG_H2 && cell->tag == GUMBO_TAG_TD);
        node++;
    }
    shape->has_header |= cell->tag == GUMBO_TAG_TH;
    shape->has_long_cell |= bytes > MAX_CELL_BYTES || blocks > MAX_CELL_BLOCKS;
    return bytes > 0;
}

static bool holds_data(const DomNode *table, const TableRows *rows)
{
    Shape shape = {0};
    for (size_t i = 0; i < rows->count; i++) {
        size_t filled = 0;
        DOM_CHILDREN (const DomNode, cell, rows->items[i])
            filled += is_cell(cell) && measure_cell(cell, &shape);
        shape.columns = MAX(shape.columns, filled);
        shape.rows += filled > 0;
    }
    if (str_equal(dom_attribute(table, S("role")), S("presentation")) || shape.has_structure)
        return false;
    return shape.columns > 1 && (shape.has_header || (shape.rows > 1 && !shape.has_long_cell));
}

static size_t span_of(const DomNode *cell, Str name, int64_t most)
{
    int64_t span = 1;
    if (!str_to_int(str_trim(dom_attribute(cell, name)), &span))
        return 1;
    return (size_t)MAX(1, MIN(span, most));
}

/* `covered[column]` is the first row that no cell from above reaches into. */
static void walk_row(Walker *walker, const DomNode *row, size_t index, size_t *covered)
{
    compose_row(&walker->composer);
    walk_note_anchor(walker, row);
    size_t column = 0;
    DOM_CHILDREN (const DomNode, cell, row) {
        if (!is_cell(cell))
            continue;
        for (; column < MAX_COLUMNS && covered[column] > index; column++)
            compose_cell(&walker->composer, 1);
        size_t width = span_of(cell, S("colspan"), MAX_COLUMNS);
        size_t height = span_of(cell, S("rowspan"), MAX_SPANNED_ROWS);
        compose_cell(&walker->composer, width);
        for (; width && column < MAX_COLUMNS; width--)
            covered[column++] = index + height;
        walker->flat++;
        walk_node(walker, cell);
        walker->flat--;
    }
}

void walk_rows(Walker *walker, const DomNode *table)
{
    TableRows rows = {0};
    collect_rows(walker->arena, table, &rows);
    size_t covered[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < rows.count; i++)
        walk_row(walker, rows.items[i], i, covered);
}

static const DomNode *child_with_tag(const DomNode *parent, GumboTag tag)
{
    DOM_CHILDREN (const DomNode, child, parent)
        if (child->tag == tag && !child->dropped)
            return child;
    return NULL;
}

static void walk_caption(Walker *walker, const DomNode *caption)
{
    if (!caption)
        return;
    walk_flat(walker, caption);
    compose_end_caption(&walker->composer);
}

static void add_float(Walker *walker, BlockType type)
{
    Block block = walk_take_block(walker, type);
    if (block.caption_len)
        block.label = label_at_start(walker->arena, block_caption(&block)).text;
    walk_add_block(walker, block);
}

/* Returns false, having added nothing, if the table is one for layout. */
static bool walk_grid(Walker *walker, const DomNode *table, const DomNode *caption)
{
    TableRows rows = {0};
    collect_rows(walker->arena, table, &rows);
    if (!holds_data(table, &rows))
        return false;
    walk_caption(walker, caption);
    walk_rows(walker, table);
    add_float(walker, BLOCK_TABLE);
    return true;
}

void walk_table(Walker *walker, const DomNode *table)
{
    walk_end_block(walker);
    if (!walk_grid(walker, table, child_with_tag(table, GUMBO_TAG_CAPTION)))
        walk_children(walker, table);
    walk_end_block(walker);
}

/* The table that is all of a figure but for its caption, through any wrappers; or NULL. */
static const DomNode *lone_table(const DomNode *parent)
{
    const DomNode *only = NULL;
    DOM_CHILDREN (const DomNode, child, parent) {
        if (child->dropped || child->tag == GUMBO_TAG_FIGCAPTION ||
            (dom_is_text(child) && !str_trim(child->text).len))
            continue;
        if (only)
            return NULL;
        only = child;
    }
    if (only && only->tag == GUMBO_TAG_TABLE)
        return child_with_tag(only, GUMBO_TAG_CAPTION) ? NULL : only;
    return only && only->tag == GUMBO_TAG_DIV ? lone_table(only) : NULL;
}

void walk_figure(Walker *walker, const DomNode *figure)
{
    walk_end_block(walker);
    const DomNode *caption = child_with_tag(figure, GUMBO_TAG_FIGCAPTION);
    const DomNode *table = caption ? lone_table(figure) : NULL;
    if (table && walk_grid(walker, table, caption))
        return;
    DOM_CHILDREN (const DomNode, child, figure)
        if (!caption || !dom_contains(caption, child))
            walk_node(walker, child);
    walk_end_block(walker);
    walk_caption(walker, caption);
    add_float(walker, BLOCK_FIGURE);
}
