/* A page's graphics, reduced to boxes. */
#ifndef LECTERN_PDF_WORKER_GRAPHICS_H
#define LECTERN_PDF_WORKER_GRAPHICS_H

#include "base/box.h"

#include <mupdf/fitz.h>

typedef struct {
    Arena *arena;
    fz_rect page;
    Boxes images, rules, drawings;
} Graphics;

/* Each keeps only the part inside `clip`. */
void graphics_add_image(Graphics *graphics, fz_rect area, fz_rect clip);
void graphics_add_area(Graphics *graphics, fz_rect area, fz_rect clip);

/* Whether a path is one upright rectangle, and so fills its box. */
bool graphics_is_rectangle(fz_context *context, const fz_path *path, fz_matrix matrix);

/* `stroke` is NULL for a path that is filled. */
void graphics_add_path(fz_context *context, Graphics *graphics, const fz_path *path,
                       const fz_stroke_state *stroke, fz_matrix matrix, fz_rect clip);

#endif
