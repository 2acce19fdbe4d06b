/* The link between slow work and whoever waits for it: progress goes one way, cancellation the
 * other. Work that blocks looks at `task_check` about every TASK_POLL_MS. Every function here
 * accepts NULL, for work that nobody watches. */
#ifndef LECTERN_BASE_TASK_H
#define LECTERN_BASE_TASK_H

#include "base/error.h"

#include <stdatomic.h>

enum {
    TASK_POLL_MS = 50
};

typedef struct {
    atomic_bool cancelled;
    void (*on_progress)(void *listener, const char *message); /* may be NULL */
    void *listener;
} Task;

/* Asks the work to stop. Any thread may call it. */
void task_cancel(Task *task);

/* False, with ERROR_CANCELLED, once the task is cancelled. */
bool task_check(const Task *task, Error *err);

/* Says what the work is doing now, in a few words. */
void task_progress(const Task *task, const char *format, ...) PRINTF_LIKE(2);

/* Waits, unless the task is cancelled first. */
bool task_sleep(const Task *task, int64_t milliseconds, Error *err);

#endif
