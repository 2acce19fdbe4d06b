/* Cancellation is one atomic flag that the work polls. */
#include "base/task.h"

#include "base/clock.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    PROGRESS_MESSAGE_SIZE = 256
};

void task_cancel(Task *task)
{
    if (task)
        atomic_store(&task->cancelled, true);
}

bool task_check(const Task *task, Error *err)
{
    if (task && atomic_load(&task->cancelled))
        return FAIL(err, ERROR_CANCELLED, "The call was cancelled.");
    return true;
}

void task_progress(const Task *task, const char *format, ...)
{
    if (!task || !task->on_progress)
        return;
    char message[PROGRESS_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(message, sizeof message, format, args);
    va_end(args);
    task->on_progress(task->listener, message);
}

bool task_sleep(const Task *task, int64_t milliseconds, Error *err)
{
    int64_t end = clock_steady_ms() + milliseconds;
    while (task_check(task, err)) {
        int64_t left = end - clock_steady_ms();
        if (left <= 0)
            return true;
        clock_sleep_ms(MIN(left, TASK_POLL_MS));
    }
    return false;
}
