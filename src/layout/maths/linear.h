/* Reading a page's words with its fractions, roots and limits written on one line. */
#ifndef LECTERN_LAYOUT_MATHS_LINEAR_H
#define LECTERN_LAYOUT_MATHS_LINEAR_H

#include "layout/layout.h"

/* Appends the pieces of lines on a page, counted from 1, to Layout.lines as they are drawn. */
void maths_read_page(Layout *layout, int number);

#endif
