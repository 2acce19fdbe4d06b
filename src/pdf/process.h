/* The worker as a child process, with a pipe at each end. */
#ifndef LECTERN_PDF_PROCESS_H
#define LECTERN_PDF_PROCESS_H

#include "base/buf.h"
#include "base/task.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    int input; /* -1 once everything is sent */
    int output;
    Str unsent;
} PdfProcess;

bool pdf_find_on_path(Arena *arena, const char *name, Str *path);

/* Starts the program at `path`, which will be fed `bytes`. The caller must ignore SIGPIPE. */
bool pdf_process_start(Arena *arena, Str path, const Strs *arguments, Str bytes,
                       PdfProcess *process, Error *err);

/* Runs a program to its end, or until it has written more than `most` bytes. False if it cannot be
 * started, the steady clock reaches `deadline` (ERROR_TIMEOUT) or the task is cancelled. */
typedef struct {
    Str path;
    Strs arguments;
    Str input;
    size_t most;
    int64_t deadline;
} PdfRun;

bool pdf_process_run(Arena *arena, const PdfRun *run, const Task *task, Str *output, Error *err);

/* Sends what it can without waiting. */
void pdf_process_feed(PdfProcess *process);

/* Sends and receives what it can within TASK_POLL_MS. False once the output has ended. */
bool pdf_process_exchange(PdfProcess *process, Buf *received);

/* Ends the process, whatever it is doing, and releases everything. */
void pdf_process_stop(PdfProcess *process);

#endif
