/* A MuPDF device that draws nothing, and notes what would be drawn. */
#ifndef LECTERN_PDF_WORKER_DEVICE_H
#define LECTERN_PDF_WORKER_DEVICE_H

#include "pdf/worker/fonts/font.h"
#include "pdf/worker/graphics.h"
#include "pdf/worker/visible.h"

typedef struct {
    Arena *arena;
    int page; /* from 1 */
    Glyphs glyphs;
    Fonts *all_fonts;
    VEC(Font *) fonts; /* of this page, by Glyph.font */
    Graphics graphics;
    Paints paints;
    bool after_space; /* a space was drawn since the last glyph, at `space_start` */
    float space_start;
} PageContent;

/* Adds to `content` whatever is run through it. */
fz_device *device_new(fz_context *context, PageContent *content);

#endif
