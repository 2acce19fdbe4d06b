/* Condition variables that wait by the steady clock, so that setting the time disturbs no one. */
#ifndef LECTERN_BASE_CONDITION_H
#define LECTERN_BASE_CONDITION_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

void condition_init(pthread_cond_t *condition);

/* Waits, with `lock` held, for a signal or until `deadline`; false if that has passed. */
bool condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t deadline);

#endif
