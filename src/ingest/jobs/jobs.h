/* Work that may outlast the call that asked for it.
 *
 * A job runs in a thread and an arena of its own, and has a key, so that a second call for the same
 * work joins the first. Callers wait up to a deadline; the job goes on without them. It is
 * cancelled only if every caller is. */
#ifndef LECTERN_INGEST_JOBS_JOBS_H
#define LECTERN_INGEST_JOBS_JOBS_H

#include "base/task.h"

typedef struct Jobs Jobs;
typedef struct Job Job;

typedef struct {
    Str key;

    /* Copies what the work needs from `input` into the job's arena, and returns the copy. */
    void *(*prepare)(Arena *arena, const void *input);

    /* The work. It leaves its result in the state that `prepare` made. */
    bool (*run)(Arena *arena, void *state, const Task *task, Error *err);

    const void *input;
    bool is_quiet; /* its progress is not passed on */
    Job *parent; /* the job that orders it, if any, whose memory the work may use without a copy */
} JobOrder;

typedef enum {
    JOB_DONE,
    JOB_FAILED,
    JOB_PENDING,
} JobOutcome;

Jobs *jobs_new(void);

/* Cancels the jobs that still run, and waits for them to stop. */
void jobs_free(Jobs *jobs);

/* Starts a job, or joins the running one with the same key. The job, and so its result, lives at
 * least as long as `arena`. */
Job *jobs_start(Arena *arena, Jobs *jobs, const JobOrder *order, Error *err);

/* The job whose work was given `task`, or NULL. */
Job *jobs_find(Jobs *jobs, const Task *task);

/* What `prepare` made. While the job runs, read only what the work guards for that purpose. */
const void *job_state(const Job *job);

/* Waits until the job ends or the steady clock reaches `deadline` (0 for none), and passes its
 * progress on to `task`. With JOB_DONE, `*state` is its result, which other callers may be reading
 * too. */
JobOutcome job_wait(Job *job, int64_t deadline, const Task *task, const void **state, Error *err);

/* The same for a job that waits for another. It gives up shortly before the first of its own
 * callers must, whenever that one joined, so that it has time to do without the result. */
JobOutcome job_wait_as(Job *parent, Job *job, const void **state, Error *err);

#endif
