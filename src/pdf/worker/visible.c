/* A glyph is hidden if it is unpainted, too small to read, covered by later paint, or of the colour
 * of its ground. Where the ground is in doubt, as inside a curved shape or on a picture, the glyph
 * counts as seen: to lose words that are printed would be the worse fault. */
#include "pdf/worker/visible.h"

#include <stdlib.h>

enum {
    MAX_PAINTS = 4000,     /* a scatter plot can have millions */
    MAX_OUTER_PAINTS = 40, /* that are looked back over for one that holds a shade */
    WHITE = 0xFFFFFF,
    MIN_CONTRAST = 20, /* of 255, in any of red, green and blue */
};

/* In points. */
static const float MIN_READABLE_SIZE = 2.05F;
static const float MIN_PAINT_SIDE = 2;
static const float MIN_SHADE_SIDE = 5;

/* In ems: the body of a letter, which paint must cover to hide it. */
static const float LETTER_MIDDLE = 0.3F;
static const float LETTER_TOP = 0.5F;

static const float MIN_SCAN_SHARE = 0.4F; /* of the page, under images */

typedef enum {
    SEEN,
    HIDDEN,
    IN_IMAGE, /* hidden, but where an image may show the same words */
} Sight;

typedef VEC(const Paint *) Nearby;

void visible_add_paint(Arena *arena, Paints *paints, Paint paint)
{
    fz_rect area = paint.area;
    if (!(area.x1 - area.x0 >= MIN_PAINT_SIDE && area.y1 - area.y0 >= MIN_PAINT_SIDE))
        return;
    if (paints->count < MAX_PAINTS) {
        VEC_PUSH(arena, paints, paint);
        return;
    }
    Paint *rest = VEC_LAST(paints);
    *rest = (Paint){fz_union_rect(rest->area, area), rest->order, .is_picture = true};
}

static bool holds(fz_rect area, PdfTarget point)
{
    return point.x >= area.x0 && point.x <= area.x1 && point.y >= area.y0 && point.y <= area.y1;
}

static bool contrast(uint32_t a, uint32_t b)
{
    for (int shift = 0; shift <= 16; shift += 8)
        if (abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)) >= MIN_CONTRAST)
            return true;
    return false;
}

static Sight sight_of(const Glyph *glyph, size_t order, const Nearby *nearby)
{
    float along = (glyph->start + glyph->end) / 2;
    PdfTarget middle = glyph_point(glyph, along, LETTER_MIDDLE);
    bool is_seen = !glyph->is_unpainted && glyph->size >= MIN_READABLE_SIZE;
    for (size_t i = nearby->count; i-- > 0;) {
        const Paint *paint = nearby->items[i];
        if (!holds(paint->area, middle))
            continue;
        bool is_later = paint->order > order;
        bool covers = is_later && paint->is_solid &&
                      holds(paint->area, glyph_point(glyph, along, LETTER_TOP)) &&
                      holds(paint->area, glyph_point(glyph, along, 0));
        is_seen &= !covers;
        if (!is_seen && paint->is_image)
            return IN_IMAGE;
        if (!is_seen || is_later)
            continue;
        if (paint->is_picture || contrast(glyph->color, paint->color))
            return SEEN;
        is_seen = !paint->is_solid || glyph->is_stencil;
    }
    return is_seen && (glyph->is_stencil || contrast(glyph->color, WHITE)) ? SEEN : HIDDEN;
}

/* Gathers the paint near the glyphs of one baseline from `first` on, and returns their end. */
static size_t find_nearby(const Glyphs *glyphs, size_t first, const Paints *paints, Nearby *nearby)
{
    const Glyph *glyph = &glyphs->items[first];
    float start = glyph->start, end = glyph->end, size = glyph->size;
    size_t last = first;
    for (; last < glyphs->count && glyphs->items[last].baseline == glyph->baseline &&
           glyphs->items[last].dx == glyph->dx && glyphs->items[last].dy == glyph->dy;
         last++) {
        start = MIN(start, glyphs->items[last].start);
        end = MAX(end, glyphs->items[last].end);
        size = MAX(size, glyphs->items[last].size);
    }
    PdfTarget a = glyph_point(glyph, start, 0), b = glyph_point(glyph, end, 0);
    fz_rect reach = {MIN(a.x, b.x) - size, MIN(a.y, b.y) - size, MAX(a.x, b.x) + size,
                     MAX(a.y, b.y) + size};
    nearby->count = 0;
    VEC_EACH (const Paint, paint, paints)
        if (paint->area.y0 < reach.y1 && paint->area.y1 > reach.y0 && paint->area.x0 < reach.x1 &&
            paint->area.x1 > reach.x0)
            nearby->items[nearby->count++] = paint;
    return MAX(last, first + 1);
}

static bool is_mostly_images(const Paints *paints, fz_rect page)
{
    float area = 0;
    VEC_EACH (const Paint, paint, paints)
        if (paint->is_image)
            area += (paint->area.x1 - paint->area.x0) * (paint->area.y1 - paint->area.y0);
    return area > MIN_SCAN_SHARE * (page.x1 - page.x0) * (page.y1 - page.y0);
}

void visible_mark(Arena *arena, Glyphs *glyphs, const Paints *paints, fz_rect page)
{
    Nearby nearby = {NEW_ARRAY(arena, const Paint *, paints->count)};
    size_t seen = 0, in_images = 0;
    for (size_t i = 0, end = 0; i < glyphs->count; i++) {
        if (i == end)
            end = find_nearby(glyphs, i, paints, &nearby);
        Glyph *glyph = &glyphs->items[i];
        Sight sight = sight_of(glyph, i, &nearby);
        glyph->is_hidden = sight != SEEN;
        glyph->traits |= sight == IN_IMAGE ? PDF_OCR : 0;
        seen += sight == SEEN;
        in_images += sight == IN_IMAGE;
    }
    /* A scan has its words in images, and at most a stamp or a running head beside them. */
    if (in_images > seen && (seen == 0 || is_mostly_images(paints, page)))
        VEC_EACH (Glyph, glyph, glyphs)
            glyph->is_hidden &= !(glyph->traits & PDF_OCR);
}

/* Word shades a cell, and then each of its lines. */
static bool repaints(const Paints *paints, const Paint *paint)
{
    fz_rect inner = fz_expand_rect(paint->area, -1);
    for (const Paint *outer = paint; outer > paints->items && paint - outer < MAX_OUTER_PAINTS;) {
        outer--;
        if (outer->is_solid && fz_contains_rect(outer->area, inner))
            return outer->color == paint->color;
    }
    return paint->color == WHITE;
}

Boxes visible_shades(Arena *arena, const Paints *paints)
{
    Boxes shades = {0};
    VEC_EACH (const Paint, paint, paints) {
        Box box = {paint->area.x0, paint->area.y0, paint->area.x1, paint->area.y1};
        if (paint->is_solid && !paint->is_picture && !repaints(paints, paint) &&
            MIN(box_width(box), box_height(box)) >= MIN_SHADE_SIDE)
            VEC_PUSH(arena, &shades, box);
    }
    return shades;
}
