/* Telling the text that a reader can see from the text that is only in the file. */
#ifndef LECTERN_PDF_WORKER_VISIBLE_H
#define LECTERN_PDF_WORKER_VISIBLE_H

#include "pdf/worker/glyph.h"

#include <mupdf/fitz.h>

/* An area that is painted, and so may be the ground of later text, or cover earlier text. */
typedef struct {
    fz_rect area;
    size_t order; /* how many glyphs were drawn before it */
    uint32_t color;
    bool is_picture; /* it has many colours */
    bool is_image;
    bool is_solid; /* it is opaque, and fills all of `area` */
} Paint;

typedef VEC(Paint) Paints;

void visible_add_paint(Arena *arena, Paints *paints, Paint paint);

/* Sets `is_hidden` on the glyphs that nobody can see, except those that spell out a scanned image,
 * which get PDF_OCR. */
void visible_mark(Arena *arena, Glyphs *glyphs, const Paints *paints, fz_rect page);

/* The solid rectangles of colour, except those that only paint a part of another again. */
Boxes visible_shades(Arena *arena, const Paints *paints);

#endif
