/* Tables as blocks. One that goes on over pages or columns is printed in several parts. */
#ifndef LECTERN_LAYOUT_TABLES_TABLES_H
#define LECTERN_LAYOUT_TABLES_TABLES_H

#include "layout/placed.h"
#include "layout/tables/grid.h"

typedef struct {
    PlacedBlock caption; /* its text is empty if there is none, but it still has the part's place */
    Grid grid;
    LineList notes;
    Box box; /* on the sheet */
    PdfDirection direction;
    bool starts_column, ends_column; /* nothing but floats and notes is above it, or below */
} TablePart;

typedef VEC(TablePart) TableParts;

/* parts.c: claims the marks of a table, and the notes under them. */
TablePart table_parts_read(const Sheet *sheet, const SheetMarks *marks, PlacedBlock caption,
                           const Boxes *columns);

/* Reads the rows at the head of a column of this sheet that go on from a part on `from_page`. */
void table_parts_continue(const Sheet *sheet, TableParts *parts, int from_page);

/* Makes a block of each table. */
void table_parts_join(Layout *layout, const TableParts *parts);

/* search.c: adds the tables of a sheet that have no caption. */
void tables_search(const Sheet *sheet, TableParts *parts);

/* write.c: the block of some parts, with one head. */
PlacedBlock tables_write(const Layout *layout, const TablePart *parts, size_t count);

#endif
