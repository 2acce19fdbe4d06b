/* Two shapes differ by the angle between their edges, taken as vectors, and by where their ink
 * lies. The edges tell α from a, whatever the weight of the strokes. The place tells a degree sign
 * from o. */
#include "pdf/worker/fonts/specimens.h"

#include <math.h>

/* What an em of difference adds to a distance. */
static const float HEIGHT_WEIGHT = 0.2F;
static const float WIDTH_WEIGHT = 0.1F;

static float distance_between(const Shape *shape, float em, const Shape *known)
{
    int32_t product = 0;
    for (size_t i = 0; i < SHAPE_FEATURES; i++)
        product += shape->edges[i] * known->edges[i];
    float cosine = (float)product / (float)(SHAPE_UNIT * SHAPE_UNIT);
    fz_rect a = shape->ink, b = known->ink;
    return 1 - cosine + HEIGHT_WEIGHT * (fabsf(a.y0 / em - b.y0) + fabsf(a.y1 / em - b.y1)) +
           WIDTH_WEIGHT * fabsf((a.x1 - a.x0) / em - (b.x1 - b.x0));
}

static size_t first_from(Rune rune)
{
    size_t low = 0;
    for (size_t high = SPECIMEN_COUNT; low < high;) {
        size_t middle = (low + high) / 2;
        if (SPECIMEN_NAMES[middle].rune < rune)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Likeness specimens_compare(const Shape *shape, float em, Rune rune)
{
    Likeness best = {.distance = INFINITY};
    for (size_t i = first_from(rune); i < SPECIMEN_COUNT && SPECIMEN_NAMES[i].rune == rune; i++) {
        float distance = distance_between(shape, em, &SPECIMEN_SHAPES[i]);
        if (distance < best.distance)
            best = (Likeness){rune, distance, SPECIMEN_NAMES[i].face, SPECIMEN_SHAPES[i].ink};
    }
    return best;
}
