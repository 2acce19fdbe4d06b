/* The text of a table or an algorithm, line by line as it is seen. */
#ifndef LECTERN_LAYOUT_LINES_BASELINES_H
#define LECTERN_LAYOUT_LINES_BASELINES_H

#include "layout/floats/sheet.h"

/* The words of `marks` as one line for each baseline, from the top down. */
Lines baselines_read(const Sheet *sheet, const SheetMarks *marks);

#endif
