/* From the marks of a table to its rows and cells. */
#ifndef LECTERN_LAYOUT_TABLES_GRID_H
#define LECTERN_LAYOUT_TABLES_GRID_H

#include "base/buf.h"
#include "layout/floats/sheet.h"

/* Adds a line for each row, with a tab between cells. `marks` are from the top down. */
void table_grid_write(const Sheet *sheet, const SheetMarks *marks, Buf *out);

#endif
