/* No measure is NaN, since the decoder lets none in. */
#include "layout/measures.h"

#include <stdlib.h>

static int compare(const void *left, const void *right)
{
    return measures_compare(*(const float *)left, *(const float *)right);
}

void measures_sort(float *measures, size_t count)
{
    if (count > 0)
        qsort(measures, count, sizeof *measures, compare);
}
