/* A MuPDF device that draws nothing, and notes what would be drawn. */
#ifndef LECTERN_PDF_WORKER_DEVICE_H
#define LECTERN_PDF_WORKER_DEVICE_H

#include "base/map.h"
#include "pdf/worker/font.h"
#include "pdf/worker/glyph.h"
#include "pdf/worker/graphics.h"

typedef struct {
    Arena *arena;
    Glyphs glyphs;
    VEC(Font) fonts;
    Map font_numbers; /* the address of an fz_font to its index in `fonts`, plus 1 */
    Graphics graphics;
    bool after_space; /* a space was drawn since the last glyph, at `space_start` */
    float space_start;
} PageContent;

/* Adds to `marks` whatever is run through it. Drop it only when done with `marks->fonts`. */
fz_device *device_new(fz_context *context, PageContent *content);

#endif
