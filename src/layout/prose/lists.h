/* The bullets and numbers that open the items of a list. */
#ifndef LECTERN_LAYOUT_PROSE_LISTS_H
#define LECTERN_LAYOUT_PROSE_LISTS_H

#include "layout/lines/line.h"

typedef enum {
    MARKER_NONE,
    MARKER_BULLET,
    MARKER_DASH,    /* which may also be punctuation */
    MARKER_COUNTER, /* "2.", "(b)", "iv)"; which may also be part of a sentence */
} Marker;

Marker lists_marker(const Line *line);

#endif
