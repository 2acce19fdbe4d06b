/* The LaTeX of a formula that is set on lines of its own. */
#ifndef LECTERN_LAYOUT_MATHS_DISPLAY_H
#define LECTERN_LAYOUT_MATHS_DISPLAY_H

#include "layout/placed.h"

/* Makes a block of the lines, which are on one page and no longer have their number. */
PlacedBlock display_read(const Layout *layout, const LineList *lines);

#endif
