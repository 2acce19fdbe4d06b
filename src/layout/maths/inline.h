/* The first step of the engine: a page's words, with each formula made one word. */
#ifndef LECTERN_LAYOUT_MATHS_INLINE_H
#define LECTERN_LAYOUT_MATHS_INLINE_H

#include "layout/layout.h"
#include "layout/maths/parse.h"

/* What a Word keeps of the formula that it stands for. Its own text is the LaTeX. */
typedef struct Formula {
    PrintedWords sources; /* in the order they are drawn */
    bool states_relation;
    bool is_continued; /* it is the rest of a formula that the line before broke off */
} Formula;

/* Adds the lines of a page to Layout.lines, in the order they are drawn. */
void inline_read_page(Layout *layout, int number);

/* Gives a line's formulas as plain text, as names, titles and references have them. */
void inline_make_plain(const Layout *layout, Line *line);

#endif
