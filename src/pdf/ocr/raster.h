/* A page in shades of grey, and what it shows of the type. All measures are in pixels. */
#ifndef LECTERN_PDF_OCR_RASTER_H
#define LECTERN_PDF_OCR_RASTER_H

#include "base/box.h"

#include <stdint.h>

typedef struct {
    size_t width, height;
    const uint8_t *pixels; /* 0 is black */
} Raster;

/* The usual thickness of the upright strokes in a box. */
float raster_stem(const Raster *raster, Box box);

/* Whether the strokes in a box lean as italics do. */
bool raster_leans(const Raster *raster, Box box);

/* Whitens, in a copy of the pixels, the coloured frames that are printed around links. Tesseract
 * drops the citations in them, or takes the frames for letters. `point` is the pixels in one. */
void raster_erase_frames(const Raster *raster, size_t point, uint8_t *copy);

/* The level lines of at least a length. */
Boxes raster_rules(Arena *arena, const Raster *raster, size_t length);

#endif
