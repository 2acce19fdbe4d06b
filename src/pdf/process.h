/* The worker as a child process, with a pipe at each end. */
#ifndef LECTERN_PDF_PROCESS_H
#define LECTERN_PDF_PROCESS_H

#include "base/buf.h"
#include "base/error.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    int input; /* -1 once everything is sent */
    int output;
    Str unsent;
} PdfProcess;

/* Starts the program at `path`, which will be fed `bytes`. The caller must ignore SIGPIPE. */
bool pdf_process_start(Arena *arena, Str path, const Strs *arguments, Str bytes,
                       PdfProcess *process, Error *err);

/* Sends what it can without waiting. */
void pdf_process_feed(PdfProcess *process);

/* Sends and receives what it can within TASK_POLL_MS. False once the output has ended. */
bool pdf_process_exchange(PdfProcess *process, Buf *received);

/* Ends the process, whatever it is doing, and releases everything. */
void pdf_process_stop(PdfProcess *process);

#endif
