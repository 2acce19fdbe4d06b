/* A glyph is drawn into a small square, and the edges of that picture are counted. */
#include "pdf/worker/fonts/shapes.h"

#include <math.h>

enum {
    SIDE = 30, /* pixels */
    MARGIN = 2,
    MAX_SHIFT = 500,
    SMOOTHING_BITS = 8,
};

fz_rect shapes_ink(fz_context *context, Typeface typeface, int glyph)
{
    fz_font *font = typeface.font;
    fz_matrix upright = fz_scale(1, typeface.is_flipped ? -1 : 1);
    fz_rect ink = fz_empty_rect;
    fz_path *outline = NULL;
    fz_var(ink);
    fz_var(outline);
    fz_try (context) {
        outline = fz_outline_glyph(context, font, glyph, upright);
        if (outline)
            ink = fz_bound_path(context, outline, NULL, fz_identity);
        else if (fz_font_t3_procs(context, font))
            ink = fz_bound_glyph(context, font, glyph, upright);
    }
    fz_always(context) fz_drop_path(context, outline);
    fz_catch (context)
        ink = fz_empty_rect;
    return fz_is_empty_rect(ink) || fz_is_infinite_rect(ink) ? (fz_rect){0} : ink;
}

typedef struct {
    float pixels[SIDE][SIDE];
} Picture;

/* MuPDF leaves the whole pixels of the shift in `fit`. */
static void copy_pixels(Picture *picture, const fz_pixmap *drawn, fz_matrix fit)
{
    int left = drawn->x + (int)floorf(fit.e), top = drawn->y + (int)floorf(fit.f);
    for (int y = MAX(top, 0); y < MIN(top + drawn->h, SIDE); y++)
        for (int x = MAX(left, 0); x < MIN(left + drawn->w, SIDE); x++)
            picture->pixels[y][x] =
                drawn
                    ->samples[(y - top) * drawn->stride + (ptrdiff_t)(x - left + 1) * drawn->n - 1];
}

/* An edge is shared between the nearest zones and directions, so that it may be a little off. */
static void add_edge(float *edges, int x, int y, float across, float up)
{
    float turn = (atan2f(up, across) / (2 * (float)M_PI) + 1) * SHAPE_DIRECTIONS;
    float column = ((float)x + 0.5F) * (SHAPE_ZONES - 1) / SIDE;
    float row = ((float)y + 0.5F) * (SHAPE_ZONES - 1) / SIDE;
    float length = sqrtf(across * across + up * up);
    for (int corner = 0; corner < 8; corner++) {
        int i = (int)column + (corner & 1), j = (int)row + (corner >> 1 & 1);
        int k = (int)turn + (corner >> 2);
        edges[(j * SHAPE_ZONES + i) * SHAPE_DIRECTIONS + k % SHAPE_DIRECTIONS] +=
            length * (1 - fabsf((float)i - column)) * (1 - fabsf((float)j - row)) *
            (1 - fabsf((float)k - turn));
    }
}

static void find_edges(Shape *shape, const Picture *picture)
{
    float edges[SHAPE_FEATURES] = {0};
    for (int y = 1; y + 1 < SIDE; y++) {
        const float *above = picture->pixels[y + 1], *here = picture->pixels[y],
                    *below = picture->pixels[y - 1];
        for (int x = 1; x + 1 < SIDE; x++) {
            float across = above[x + 1] + 2 * here[x + 1] + below[x + 1] - above[x - 1] -
                           2 * here[x - 1] - below[x - 1];
            float up = above[x - 1] + 2 * above[x] + above[x + 1] - below[x - 1] - 2 * below[x] -
                       below[x + 1];
            if (across != 0 || up != 0)
                add_edge(edges, x, y, across, up);
        }
    }
    float total = 0;
    for (size_t i = 0; i < SHAPE_FEATURES; i++)
        total += edges[i];
    for (size_t i = 0; total > 0 && i < SHAPE_FEATURES; i++)
        shape->edges[i] = (uint16_t)lroundf(SHAPE_UNIT * sqrtf(edges[i] / total));
}

/* The longer side of the ink fills the square, and the shorter goes half way to doing so. */
static fz_matrix fit_into_square(fz_rect ink)
{
    float width = ink.x1 - ink.x0, height = ink.y1 - ink.y0, longer = MAX(width, height);
    float across = (SIDE - 2 * MARGIN) / sqrtf(width * longer);
    float up = (SIDE - 2 * MARGIN) / sqrtf(height * longer);
    return (fz_matrix){across,
                       0,
                       0,
                       up,
                       (SIDE - across * (ink.x0 + ink.x1)) / 2,
                       (SIDE - up * (ink.y0 + ink.y1)) / 2};
}

Shape shapes_draw(fz_context *context, Typeface typeface, int glyph)
{
    Shape shape = {.ink = shapes_ink(context, typeface, glyph)};
    if (fz_is_empty_rect(shape.ink))
        return shape;
    fz_matrix fit = fz_pre_scale(fit_into_square(shape.ink), 1, typeface.is_flipped ? -1 : 1);
    fz_irect anywhere = {-MAX_SHIFT, -MAX_SHIFT, MAX_SHIFT, MAX_SHIFT};
    fz_pixmap *drawn = NULL;
    fz_var(drawn);
    fz_try (context)
        drawn =
            fz_render_glyph_pixmap(context, typeface.font, glyph, &fit, &anywhere, SMOOTHING_BITS);
    fz_catch (context)
        drawn = NULL;
    Picture picture = {0};
    if (drawn)
        copy_pixels(&picture, drawn, fit);
    fz_drop_pixmap(context, drawn);
    find_edges(&shape, &picture);
    return shape;
}
