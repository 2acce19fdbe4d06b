/* The clock is the one that clock_steady_ms reads. */
#include "base/condition.h"

#include "base/clock.h"

#include <time.h>

void condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &steady);
    pthread_condattr_destroy(&steady);
}

bool condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline)
{
    struct timespec time = {deadline / SECOND_MS, deadline % SECOND_MS * NANOSECONDS_PER_MS};
    return pthread_cond_timedwait(condition, lock, &time) == 0;
}
