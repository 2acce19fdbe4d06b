/* What a glyph looks like, as numbers that can be compared. */
#ifndef LECTERN_PDF_WORKER_FONTS_SHAPES_H
#define LECTERN_PDF_WORKER_FONTS_SHAPES_H

#include "base/map.h"
#include "base/utf8.h"

#include <mupdf/fitz.h>

enum {
    SHAPE_ZONES = 5, /* across, and up */
    SHAPE_DIRECTIONS = 8,
    SHAPE_FEATURES = SHAPE_ZONES * SHAPE_ZONES * SHAPE_DIRECTIONS,
    SHAPE_UNIT = 9999, /* the length of `edges` as a vector */
};

/* How much of a glyph's outline faces each direction, in each zone of a square that it fills. */
typedef struct {
    fz_rect ink; /* in ems from its origin, with y upward; empty for a blank glyph */
    uint16_t edges[SHAPE_FEATURES];
} Shape;

/* A font as it is used. Some Type 3 fonts are drawn upside down, and turned over by the page. */
typedef struct {
    fz_font *font;
    bool is_flipped;
} Typeface;

/* Neither throws. */
fz_rect shapes_ink(fz_context *context, Typeface typeface, int glyph);
Shape shapes_draw(fz_context *context, Typeface typeface, int glyph);

#endif
