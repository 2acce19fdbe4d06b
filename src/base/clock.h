/* Time, in milliseconds. */
#ifndef LECTERN_BASE_CLOCK_H
#define LECTERN_BASE_CLOCK_H

#include "base/str.h"

#define NANOSECONDS_PER_MS 1000000
#define SECOND_MS INT64_C(1000)
#define DAY_MS (SECOND_MS * 60 * 60 * 24)

/* Since an arbitrary start, and never going back: for deadlines. */
int64_t clock_steady_ms(void);

/* Since 1970: for what is stored. */
int64_t clock_wall_ms(void);

void clock_sleep_ms(int64_t milliseconds);

/* The UTC day of a wall-clock time, as 2024-01-31. */
Str clock_date(Arena *arena, int64_t wall_ms);

#endif
