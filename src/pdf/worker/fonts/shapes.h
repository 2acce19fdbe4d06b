/* Telling a glyph by what it looks like, beside the glyphs of the fonts that MuPDF has built in. */
#ifndef LECTERN_PDF_WORKER_FONTS_SHAPES_H
#define LECTERN_PDF_WORKER_FONTS_SHAPES_H

#include "base/map.h"
#include "base/utf8.h"

#include <mupdf/fitz.h>

enum {
    SHAPE_ZONES = 5, /* across, and up */
    SHAPE_DIRECTIONS = 8,
    SHAPE_FEATURES = SHAPE_ZONES * SHAPE_ZONES * SHAPE_DIRECTIONS,
};

/* How much of a glyph's outline faces each direction, in each zone of a square that it fills. */
typedef struct {
    fz_rect ink; /* in ems from its origin, with y upward; empty for a blank glyph */
    float edges[SHAPE_FEATURES];
} Shape;

typedef enum {
    FACE_ROMAN,
    FACE_ITALIC,
    FACE_BOLD,
    FACE_SANS,
    FACE_SYMBOL,
    FACE_DINGBATS,
    FACE_COUNT,
} Face;

/* The known shapes, each drawn when it is first wanted. A zeroed one with an arena is ready. */
typedef struct {
    Arena *arena;
    fz_font *faces[FACE_COUNT];
    Map places;          /* a character, to 1 + its index in `shapes` */
    VEC(Shape *) shapes; /* one for each Face */
} Specimens;

/* How a shape compares with a character. */
typedef struct {
    Rune rune;      /* 0 if no face has the character */
    float distance; /* 0 for the very same shape; over 0.2 there is little likeness */
    Face face;
    fz_rect ink;
} Likeness;

/* A font as it is used. Some Type 3 fonts are drawn upside down, and turned over by the page. */
typedef struct {
    fz_font *font;
    bool is_flipped;
} Typeface;

/* Neither throws. */
fz_rect shapes_ink(fz_context *context, Typeface typeface, int glyph);
Shape shapes_draw(fz_context *context, Typeface typeface, int glyph);

/* Compares a shape, whose ink is `em` times too large, with the face that suits it best. */
Likeness shapes_compare(fz_context *context, Specimens *specimens, const Shape *shape, float em,
                        Rune rune);

#endif
