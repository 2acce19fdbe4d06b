/* From the words and rules of a table to its cells.
 *
 * A level is one baseline of the table, and a piece is a run of words on it with no wide gap. A
 * cell is one piece, or a stack of them where its text wraps. The steps, each in a file of its
 * name, cut the pieces, lay the columns, stack the cells and lay the rows. */
#ifndef LECTERN_LAYOUT_TABLES_GRID_H
#define LECTERN_LAYOUT_TABLES_GRID_H

#include "layout/floats/sheet.h"

enum {
    GRID_MAX_COLUMNS = 64,
    GRID_MAX_LEVELS = 400,
    GRID_MAX_PIECES = 6000,
};

/* The columns or rows from `first` up to `end`. */
typedef struct {
    size_t first, end;
} GridRange;

typedef struct GridPiece GridPiece;

struct GridPiece {
    Line line;
    size_t level;
    GridRange columns;
    GridPiece *above, *below; /* its neighbours in its cell */
    GridPiece *drawn_after;   /* the piece that is drawn next, if any */
    const GridPiece *drawn_before;
    GridRange rows; /* of the cell that it is the top of */
};

typedef VEC(GridPiece) GridLevel; /* from the left */

typedef struct {
    const Layout *layout;
    float em; /* of most of its text */
    Box bounds;
    Boxes rules, uprights; /* the edges of shading count too */
    VEC(GridLevel) levels; /* from the top */
    Boxes columns;         /* from the left, as wide as their text */
    size_t head_levels;
    size_t rows, head_rows;
} Grid;

/* It has no rows if the marks have no text, or too much. `columns` may be NULL; else they are those
 * of the part of the table that this continues. */
Grid grid_read(const Sheet *sheet, const SheetMarks *marks, const Boxes *columns);

/* The steps. */
void pieces_cut(Grid *grid, const Lines *lines);
void columns_lay(Grid *grid);
void columns_assign(Grid *grid);
void heads_find(Grid *grid);
void cells_stack(Grid *grid);
void rows_lay(Grid *grid);

/* pieces.c: a piece of some words of a line, and one of two neighbours. */
GridPiece piece_of(const Grid *grid, const GridPiece *whole, size_t first, size_t end);
GridPiece pieces_joined(const Grid *grid, const GridPiece *left, const GridPiece *right);

/* Digits, and hardly any letters: "12.5", "(0.3)", "65M". */
bool grid_is_number(Str text);

/* As "(continued on next page)" and "Table 2 Cont." are. */
bool grid_is_continuation_notice(Arena *arena, Str text);

/* Whether a rule runs between two baselines at some x, or between two x at some height. */
bool grid_has_rule(const Grid *grid, float x, float upper, float lower);
bool grid_has_upright(const Grid *grid, float y, float left, float right);

/* The share of the columns that have a rule between this level and the one above. */
float grid_ruled_share(const Grid *grid, size_t level);

/* cells.c: whether the wording shows a piece to be the next line of another. */
bool cells_reads_on(const Grid *grid, const GridPiece *upper, const GridPiece *lower);

static inline bool ranges_overlap(GridRange a, GridRange b)
{
    return a.first < b.end && b.first < a.end;
}

#endif
