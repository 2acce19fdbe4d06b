/* A rectangle on a page, in PDF points from the top left corner. A zeroed one is empty. */
#ifndef LECTERN_BASE_BOX_H
#define LECTERN_BASE_BOX_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    float left, top, right, bottom;
} Box;

typedef VEC(Box) Boxes;

static inline float box_width(Box box)
{
    return box.right - box.left;
}

static inline float box_height(Box box)
{
    return box.bottom - box.top;
}

static inline float box_middle_x(Box box)
{
    return (box.left + box.right) / 2;
}

static inline float box_middle_y(Box box)
{
    return (box.top + box.bottom) / 2;
}

static inline bool box_is_empty(Box box)
{
    return box.right <= box.left && box.bottom <= box.top;
}

/* The smallest box that holds both. */
static inline Box box_union(Box a, Box b)
{
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (Box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                 MAX(a.bottom, b.bottom)};
}

/* How far two boxes overlap along one axis; a negative value is the gap between them. */
static inline float box_overlap_x(Box a, Box b)
{
    return MIN(a.right, b.right) - MAX(a.left, b.left);
}

static inline float box_overlap_y(Box a, Box b)
{
    return MIN(a.bottom, b.bottom) - MAX(a.top, b.top);
}

static inline bool box_holds_centre(Box outer, Box inner)
{
    float x = (inner.left + inner.right) / 2;
    float y = (inner.top + inner.bottom) / 2;
    return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

#endif
