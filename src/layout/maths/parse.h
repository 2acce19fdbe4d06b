/* From words and rules to a tree. TeX draws a formula's parts in a fixed order, a numerator before
 * its denominator and an accent before its letter, so each step looks for runs of neighbours in the
 * order of drawing, and folds them into one node. What is left is rows of nodes and their scripts.
 */
#ifndef LECTERN_LAYOUT_MATHS_PARSE_H
#define LECTERN_LAYOUT_MATHS_PARSE_H

#include "layout/maths/habits.h"
#include "layout/maths/node.h"

typedef VEC(const PdfWord *) PrintedWords;

/* Words of one page in the order they are drawn, and what is needed to read them. */
typedef struct {
    const Pdf *pdf;
    const MathHabits *habits;
    PrintedWords words;
    Boxes bars;
} Passage;

/* symbols.c: a node for each symbol, word and number. */
Nodes symbols_read(const Parser *parser, const Passage *passage);

/* compounds.c: makes one symbol of those that are printed as several, such as ↦ and …. */
Nodes compounds_join(Nodes nodes);

/* bars.c: the rules of a page, within a box, that may be part of a formula. */
Boxes bars_select(Arena *arena, const PdfPage *page, Box within);

/* Puts a NODE_BAR before the nodes that each bar lies over. */
Nodes bars_place(const Parser *parser, Nodes nodes, const Boxes *bars);

/* The steps of folding, in order, each in the file of its prefix. They reuse the list's memory. */
Nodes bars_fold(Parser *parser, Nodes nodes);
Nodes accents_fold(Parser *parser, Nodes nodes);
Nodes limits_fold(Parser *parser, Nodes nodes);
Nodes matrices_fold(Parser *parser, Nodes nodes);

/* rows.c: the index after the row that starts at `first`, and the start of the last row. */
size_t rows_end(Nodes folded, size_t first);
size_t rows_last_start(Nodes folded);

/* One row of folded nodes, with each script given to its base. */
Nodes rows_attach_scripts(Parser *parser, Nodes folded);

/* parse.c: all steps of folding, on a copy of the list. */
Nodes parse_fold(Parser *parser, Nodes nodes);

/* Folds nodes and attaches their scripts. Several rows become a matrix without brackets. */
Nodes parse_row(Parser *parser, Nodes nodes);

/* The folded nodes of a passage. */
Nodes parse_passage(Parser *parser, const Passage *passage);

#endif
