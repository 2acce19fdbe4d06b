/* Tables: the one place that knows how their cells lie in a block's text.
 *
 * A table is a grid of places. A cell covers one place or a rectangle of them, and its words are in
 * the first. In the text, each row is a line and its places have tabs between them:
 *
 *     +-------+-----------+
 *     | Site  |   Mass    |        Site ⇥ Mass ⇥         spans: rows 0-1 of column 0,
 *     |       +-----+-----+             ⇥ wet  ⇥ dry            columns 1-2 of row 0
 *     |       | wet | dry |        North ⇥ 1.2 ⇥ 0.4     header_rows: 2
 *     +-------+-----+-----+
 *     | North | 1.2 | 0.4 |
 *
 * So the words are kept once, and spans, search and cursors treat a table like any other block. */
#ifndef LECTERN_DOC_TABLE_H
#define LECTERN_DOC_TABLE_H

#include "base/buf.h"
#include "doc/document.h"

enum {
    /* A spanning cell's words are repeated in each of its places if they are no longer than this.
     */
    TABLE_REPEATED_BYTES = 200
};

/* Reading */

typedef struct {
    size_t start, end; /* of its words, in the block's text */
    size_t row, column;
    size_t rows, columns;
} Cell;

/*     for (TableRow row = table_rows(block); table_next_row(arena, &row);)
 *         VEC_EACH (const Cell, cell, &row.places) ... */
typedef struct {
    const Block *table;
    size_t index;      /* from 0 */
    size_t start, end; /* of its line */
    VEC(Cell) places;  /* for each column, the cell that covers it; a short row has fewer */
    Str unread;
    size_t rows_read, spans_read;
} TableRow;

TableRow table_rows(const Block *table);
bool table_next_row(Arena *arena, TableRow *row);

/* Whether the cell in this column of the row starts there. */
bool table_cell_starts(const TableRow *row, size_t column);

/* The lines of the rows, and those of the notes. */
Str table_row_text(const Block *table);
Str table_note_text(const Block *table);

/* The number of places in its widest row. */
size_t table_width(const Block *table);

/* Where its head ends in the text. A table with no header rows has its first row for a head. */
size_t table_head_end(const Block *table);

/* The bytes that it gains when it is written as a full grid, with spanning cells repeated. */
size_t table_added_size(const Block *table);

/* Building. Cells come as in HTML: each takes the next place that no earlier cell covers. Most
 * readers do this through doc/compose.h. A zeroed builder is ready. */

typedef struct {
    TableShape shape;          /* whose spans count dropped rows too, until it is finished */
    VEC(size_t) covered_until; /* for each column, the first row that no cell from above reaches */
    VEC(uint32_t) kept_before; /* for each row, how many of those before it were kept */
    size_t kept;
    size_t column;     /* the next place of this row */
    size_t tabs;       /* written in this row */
    size_t header_end; /* the first row below the header */
} TableBuilder;

/* The caller starts the row's line. Only rows at the top can be header rows. */
void table_start_row(TableBuilder *builder, Buf *text, bool is_header);

/* The caller then adds the cell's words to `text`. */
void table_start_cell(TableBuilder *builder, Buf *text, size_t rows, size_t columns);

/* The caller removes the line of a row that is not kept. */
void table_end_row(TableBuilder *builder, Buf *text, bool is_kept);

TableShape table_finish(const TableBuilder *builder);

#endif
