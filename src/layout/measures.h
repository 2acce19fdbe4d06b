/* Lengths that are gathered to find the usual one. */
#ifndef LECTERN_LAYOUT_MEASURES_H
#define LECTERN_LAYOUT_MEASURES_H

#include <stddef.h>

/* As qsort wants it: -1, 0 or 1. */
static inline int measures_compare(float a, float b)
{
    return (a > b) - (a < b);
}

/* From the least up. */
void measures_sort(float *measures, size_t count);

#endif
