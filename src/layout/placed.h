/* Making a block out of lines, and finding the way back from its text to the page. */
#ifndef LECTERN_LAYOUT_PLACED_H
#define LECTERN_LAYOUT_PLACED_H

#include "layout/layout.h"

/* Lines of Layout.lines, in the order they are read; they need not be neighbours. */
typedef VEC(const Line *) LineList;

/* The unclaimed text of one or more lines as running text, with broken words mended, and with the
 * block's pages and box set. */
PlacedBlock placed_from_lines(const Layout *layout, BlockType type, const LineList *lines);

/* The same for a formula or a listing, whose lines stay lines. A listing keeps its indents. */
PlacedBlock placed_from_rows(const Layout *layout, BlockType type, const LineList *lines);

/* Adds the unclaimed text of a line to `text`, which is to be the block's, with spans for its
 * formulas and for what is struck out or unsure; and, if asked, bold or underlined. */
void placed_add_line(const Layout *layout, Block *block, Buf *text, const Line *line,
                     bool with_emphasis);

/* Where in its block's text a word of an origin's line starts. */
size_t placed_offset(const Origin *origin, const Word *word);

/* The line that a block starts with. */
const Line *placed_first_line(const PlacedBlock *placed);

void placed_sort(PlacedBlocks *blocks);

/* Takes out those from `first` up to `end`. */
void placed_remove(PlacedBlocks *blocks, size_t first, size_t end);

#endif
