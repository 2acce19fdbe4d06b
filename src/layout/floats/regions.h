/* Finding what a caption is the caption of. */
#ifndef LECTERN_LAYOUT_FLOATS_REGIONS_H
#define LECTERN_LAYOUT_FLOATS_REGIONS_H

#include "layout/floats/captions.h"

typedef enum {
    SIDE_ABOVE,
    SIDE_BELOW,
} Side;

/* Given the marks on one side of a caption, nearest first, keeps those that make its float. */
typedef void Trim(const Sheet *sheet, Box caption, Side side, SheetMarks *marks);

/* The marks that `trim` keeps, from the top down. */
SheetMarks regions_search(const Sheet *sheet, const Caption *caption, Side side, Trim *trim);

/* How far `box` lies beyond `from` on that side; negative where they overlap. */
float regions_gap(Box from, Side side, Box box);

/* The marks that are not walls and have their centre in a box, from the top down. */
SheetMarks regions_within(const Sheet *sheet, Box box);

/* Each is in the file of its name, and gives no marks where it finds nothing. */
SheetMarks figures_region(const Sheet *sheet, const Caption *caption);
SheetMarks tables_region(const Sheet *sheet, const Caption *caption);
SheetMarks tables_code_region(const Sheet *sheet, const Caption *caption);

/* The rule that opens a figure of text whose only other rule is above its caption; else an empty
 * box. Prose between the two stays running text, but belongs in the figure's box. */
Box figures_frame(const Sheet *sheet, const Caption *caption, const SheetMarks *figure);

/* tables/frames.c: the boxes of the sheet that rules divide into cells, and what one holds. */
Boxes tables_frames(const Sheet *sheet);
SheetMarks tables_within(const Sheet *sheet, Box frame);

/* The lines of notes under a table. */
SheetMarks tables_notes(const Sheet *sheet, const SheetMarks *table);

/* The table without a caption that opens with the rule at `index` of the sheet. */
SheetMarks tables_uncaptioned(const Sheet *sheet, size_t index);

#endif
