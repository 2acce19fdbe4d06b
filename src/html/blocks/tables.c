/* Tables and figures. A table that only lays out a page is unwrapped; one of data becomes a grid.
 */
#include "base/utf8.h"
#include "doc/label.h"
#include "html/blocks/walker.h"

enum {
    MAX_CELL_BYTES = 1000, /* a longer cell, under no header, is a column of the page */
    MAX_CELL_BLOCKS = 6,   /* and so is one with more paragraphs */
};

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

/* A <tfoot> may come before the body, and is shown after it. */
static void collect_rows(Arena *arena, const DomNode *parent, Elements *rows)
{
    DOM_CHILDREN (const DomNode, child, parent) {
        if (child->dropped)
            continue;
        if (child->tag == GUMBO_TAG_TR)
            VEC_PUSH(arena, rows, child);
        else if (child->tag == GUMBO_TAG_THEAD || child->tag == GUMBO_TAG_TBODY ||
                 child->tag == GUMBO_TAG_TABLE)
            collect_rows(arena, child, rows);
    }
    DOM_CHILDREN (const DomNode, child, parent)
        if (child->tag == GUMBO_TAG_TFOOT && !child->dropped)
            collect_rows(arena, child, rows);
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

static bool holds_data(const DomNode *table, const Elements *rows)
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

/* 0 means as far as the span can go. */
static size_t span_of(const DomNode *cell, Str name, size_t most)
{
    int64_t span = 1;
    if (!str_to_int(str_trim(dom_attribute(cell, name)), &span) || span < 0)
        return 1;
    return span ? MIN((size_t)span, most) : most;
}

/* Without a <thead>, a header row is one whose words are all in <th>. A lone one below the first
 * row names a group of rows. */
static bool is_header_row(Arena *arena, const DomNode *row, bool is_first)
{
    size_t heads = 0;
    DOM_CHILDREN (const DomNode, cell, row) {
        if (cell->tag == GUMBO_TAG_TD && dom_text_start(arena, cell, UTF8_MAX_BYTES).len)
            return false;
        heads += cell->tag == GUMBO_TAG_TH;
    }
    return heads > (is_first ? 0 : 1);
}

/* `rows_left` are those of its group, from this one on. */
static void walk_cells(Walker *walker, const DomNode *row, size_t rows_left)
{
    walk_note_anchor(walker, row);
    DOM_CHILDREN (const DomNode, cell, row) {
        if (!is_cell(cell))
            continue;
        size_t columns = span_of(cell, S("colspan"), SIZE_MAX);
        compose_cell(&walker->composer, span_of(cell, S("rowspan"), rows_left),
                     columns == SIZE_MAX ? 1 : columns);
        walker->flat++;
        walk_node(walker, cell);
        walker->flat--;
    }
}

/* A footer that is one cell across the table is a note. One of several cells has the totals. */
static bool is_note_row(const DomNode *row)
{
    size_t cells = 0;
    DOM_CHILDREN (const DomNode, cell, row)
        cells += is_cell(cell);
    return row->parent->tag == GUMBO_TAG_TFOOT && cells == 1;
}

void walk_rows(Walker *walker, const DomNode *table, Elements *notes)
{
    Elements rows = {0};
    collect_rows(walker->arena, table, &rows);
    bool has_thead = rows.count && rows.items[0]->parent->tag == GUMBO_TAG_THEAD;
    bool in_header = true;
    for (size_t i = 0, group_end = 0; i < rows.count; i++) {
        const DomNode *row = rows.items[i];
        while (group_end < rows.count && rows.items[group_end]->parent == row->parent)
            group_end++;
        if (is_note_row(row)) {
            VEC_PUSH(walker->arena, notes, row);
            continue;
        }
        in_header = in_header && (has_thead ? row->parent->tag == GUMBO_TAG_THEAD
                                            : is_header_row(walker->arena, row, i == 0));
        compose_row(&walker->composer, in_header);
        walk_cells(walker, row, group_end - i);
    }
}

void walk_table_notes(Walker *walker, const Elements *notes)
{
    for (size_t i = 0; i < notes->count; i++) {
        compose_note(&walker->composer);
        walk_flat(walker, notes->items[i]);
    }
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
    Elements rows = {0};
    collect_rows(walker->arena, table, &rows);
    if (!holds_data(table, &rows))
        return false;
    walk_caption(walker, caption);
    Elements notes = {0};
    walk_rows(walker, table, &notes);
    walk_table_notes(walker, &notes);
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
