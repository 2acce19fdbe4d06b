/* The POSIX clocks. */
#include "base/clock.h"

#include <time.h>

enum {
    FIRST_TM_YEAR = 1900
};

static int64_t read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND_MS + now.tv_nsec / NANOSECONDS_PER_MS;
}

int64_t clock_steady_ms(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

int64_t clock_wall_ms(void)
{
    return read_clock(CLOCK_REALTIME);
}

void clock_sleep_ms(int64_t milliseconds)
{
    struct timespec span = {milliseconds / SECOND_MS,
                            milliseconds % SECOND_MS * NANOSECONDS_PER_MS};
    nanosleep(&span, NULL);
}

Str clock_date(Arena *arena, int64_t wall_ms)
{
    time_t seconds = wall_ms / SECOND_MS;
    struct tm day = {0};
    gmtime_r(&seconds, &day);
    return str_format(arena, "%04d-%02d-%02d", day.tm_year + FIRST_TM_YEAR, day.tm_mon + 1,
                      day.tm_mday);
}
