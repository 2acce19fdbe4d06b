/* Two shapes differ by the angle between their edges, taken as vectors, and by where their ink
 * lies. The edges tell α from a, whatever the weight of the strokes. The place tells a degree sign
 * from o. */
#include "pdf/worker/fonts/shapes.h"

#include <math.h>

enum {
    SIDE = 30, /* pixels */
    MARGIN = 2,
    MAX_SHIFT = 500,
    SMOOTHING_BITS = 8,
};

/* What an em of difference adds to a distance. */
static const float HEIGHT_WEIGHT = 0.2F;
static const float WIDTH_WEIGHT = 0.1F;

static const char *const FACE_NAMES[FACE_COUNT] = {"Times-Roman", "Times-Italic", "Times-Bold",
                                                   "Helvetica",   "Symbol",       "ZapfDingbats"};

/* The characters that the built-in fonts know under another code. */
static const char32_t OURS[] = U"μΔΩ⋅∘⟨⟩ϵ⊤";
static const char32_t THEIRS[] = U"µ∆\u2126·°\u2329\u232AεT";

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
static void add_edge(Shape *shape, int x, int y, float across, float up)
{
    float turn = (atan2f(up, across) / (2 * (float)M_PI) + 1) * SHAPE_DIRECTIONS;
    float column = ((float)x + 0.5F) * (SHAPE_ZONES - 1) / SIDE;
    float row = ((float)y + 0.5F) * (SHAPE_ZONES - 1) / SIDE;
    float length = sqrtf(across * across + up * up);
    for (int corner = 0; corner < 8; corner++) {
        int i = (int)column + (corner & 1), j = (int)row + (corner >> 1 & 1);
        int k = (int)turn + (corner >> 2);
        shape->edges[(j * SHAPE_ZONES + i) * SHAPE_DIRECTIONS + k % SHAPE_DIRECTIONS] +=
            length * (1 - fabsf((float)i - column)) * (1 - fabsf((float)j - row)) *
            (1 - fabsf((float)k - turn));
    }
}

static void find_edges(Shape *shape, const Picture *picture)
{
    for (int y = 1; y + 1 < SIDE; y++) {
        const float *above = picture->pixels[y + 1], *here = picture->pixels[y],
                    *below = picture->pixels[y - 1];
        for (int x = 1; x + 1 < SIDE; x++) {
            float across = above[x + 1] + 2 * here[x + 1] + below[x + 1] - above[x - 1] -
                           2 * here[x - 1] - below[x - 1];
            float up = above[x - 1] + 2 * above[x] + above[x + 1] - below[x - 1] - 2 * below[x] -
                       below[x + 1];
            if (across != 0 || up != 0)
                add_edge(shape, x, y, across, up);
        }
    }
    float total = 0;
    for (size_t i = 0; i < SHAPE_FEATURES; i++)
        total += shape->edges[i];
    for (size_t i = 0; total > 0 && i < SHAPE_FEATURES; i++)
        shape->edges[i] = sqrtf(shape->edges[i] / total);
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

static Shape draw_specimen(fz_context *context, Specimens *specimens, Face face, Rune rune)
{
    if (!specimens->faces[face]) {
        fz_try (context)
            specimens->faces[face] = fz_new_base14_font(context, FACE_NAMES[face]);
        fz_catch (context)
            return (Shape){0};
    }
    int glyph = fz_encode_character(context, specimens->faces[face], rune);
    int alias = rune_index(rune, OURS);
    if (glyph <= 0 && alias >= 0)
        glyph = fz_encode_character(context, specimens->faces[face], (int)THEIRS[alias]);
    return glyph > 0 ? shapes_draw(context, (Typeface){specimens->faces[face]}, glyph) : (Shape){0};
}

static const Shape *specimens_of(fz_context *context, Specimens *specimens, Rune rune)
{
    Str key = {(const char *)&rune, sizeof rune};
    const size_t *place = map_find(&specimens->places, key);
    if (place)
        return specimens->shapes.items[*place - 1];
    Shape *shapes = NEW_ARRAY(specimens->arena, Shape, FACE_COUNT);
    for (Face face = 0; face < FACE_COUNT; face++)
        shapes[face] = draw_specimen(context, specimens, face, rune);
    VEC_PUSH(specimens->arena, &specimens->shapes, shapes);
    *map_slot(specimens->arena, &specimens->places, str_copy(specimens->arena, key)) =
        specimens->shapes.count;
    return shapes;
}

static float distance_between(const Shape *shape, float em, const Shape *known)
{
    float cosine = 0;
    for (size_t i = 0; i < SHAPE_FEATURES; i++)
        cosine += shape->edges[i] * known->edges[i];
    fz_rect a = shape->ink, b = known->ink;
    return 1 - cosine + HEIGHT_WEIGHT * (fabsf(a.y0 / em - b.y0) + fabsf(a.y1 / em - b.y1)) +
           WIDTH_WEIGHT * fabsf((a.x1 - a.x0) / em - (b.x1 - b.x0));
}

Likeness shapes_compare(fz_context *context, Specimens *specimens, const Shape *shape, float em,
                        Rune rune)
{
    const Shape *known = specimens_of(context, specimens, rune);
    Likeness best = {.distance = INFINITY};
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (fz_is_empty_rect(known[face].ink))
            continue;
        float distance = distance_between(shape, em, &known[face]);
        if (distance < best.distance)
            best = (Likeness){rune, distance, face, known[face].ink};
    }
    return best;
}
