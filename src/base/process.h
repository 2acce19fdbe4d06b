/* Another program as a child process, with a pipe at each end. */
#ifndef LECTERN_BASE_PROCESS_H
#define LECTERN_BASE_PROCESS_H

#include "base/buf.h"
#include "base/task.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    int input; /* -1 once everything is sent */
    int output;
    Str unsent;
} Process;

bool process_find_on_path(Arena *arena, const char *name, Str *path);

/* Finds one of lectern's own helper programs. When it is missing, `err` says where it was sought.
 */
bool process_find_helper(Arena *arena, const char *name, Str *path, Error *err);

/* Starts the program at `path`, which will be fed `bytes`. The caller must ignore SIGPIPE. */
bool process_start(Arena *arena, Str path, const Strs *arguments, Str bytes, Process *process,
                   Error *err);

/* Runs a program to its end, or until it has written more than `most` bytes. False if it cannot be
 * started, the steady clock reaches `deadline` (ERROR_TIMEOUT) or the task is cancelled. */
typedef struct {
    Str path;
    Strs arguments;
    Str input;
    size_t most;
    int64_t deadline;
} ProcessRun;

bool process_run(Arena *arena, const ProcessRun *run, const Task *task, Str *output, Error *err);

/* Sends what it can without waiting. */
void process_feed(Process *process);

/* Sends and receives what it can within TASK_POLL_MS. False once the output has ended. */
bool process_exchange(Process *process, Buf *received);

/* Ends the process, whatever it is doing, and releases everything. */
void process_stop(Process *process);

#endif
