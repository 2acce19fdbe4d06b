/* One lock guards the list of running jobs and the shared fields of each. A job is freed by whoever
 * lets go of it last: its thread, or the arena of a caller. A thread that has ended is joined by
 * the next one to end, or by jobs_free, so none is left running at exit. */
#include "ingest/jobs/jobs.h"

#include "base/clock.h"
#include "base/system.h"

#include <pthread.h>
#include <stdio.h>

enum {
    MOST_JOBS = 512,
    MESSAGE_SIZE = 256,
    /* A job stops waiting this long before its caller does, or halfway there if that is later. */
    RESERVE_MS = 6000,
};

struct Job {
    Jobs *jobs;
    Arena *arena;
    JobOrder order;
    void *state;
    Task task;
    Error error;

    /* Under the lock. */
    Job *next;
    JobOutcome outcome;
    size_t holders;        /* the thread, each caller's arena, and each child that runs */
    size_t interested;     /* the callers that have not been cancelled */
    int64_t patience_ends; /* for its own waits; 0 while no caller has a deadline */
    size_t message_count;
    char message[MESSAGE_SIZE];
};

struct Jobs {
    Arena *arena;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *running;
    size_t threads;
    bool has_ended;
    pthread_t ended;
};

Jobs *jobs_new(void)
{
    Arena *arena = arena_new();
    Jobs *jobs = NEW(arena, Jobs);
    jobs->arena = arena;
    pthread_mutex_init(&jobs->lock, NULL);
    system_condition_init(&jobs->changed);
    return jobs;
}

static void wait_for_change(Jobs *jobs)
{
    (void)system_condition_wait(&jobs->changed, &jobs->lock, clock_steady_ms() + TASK_POLL_MS);
}

void jobs_free(Jobs *jobs)
{
    pthread_mutex_lock(&jobs->lock);
    while (jobs->threads > 0) {
        for (Job *job = jobs->running; job; job = job->next)
            task_cancel(&job->task);
        wait_for_change(jobs);
    }
    pthread_mutex_unlock(&jobs->lock);
    if (jobs->has_ended)
        pthread_join(jobs->ended, NULL);
    pthread_cond_destroy(&jobs->changed);
    pthread_mutex_destroy(&jobs->lock);
    arena_free(jobs->arena);
}

static void let_go(void *resource)
{
    Job *job = resource;
    pthread_mutex_lock(&job->jobs->lock);
    bool last = --job->holders == 0;
    pthread_mutex_unlock(&job->jobs->lock);
    if (last)
        arena_free(job->arena);
}

static void note_progress(void *listener, const char *message)
{
    Job *job = listener;
    pthread_mutex_lock(&job->jobs->lock);
    (void)snprintf(job->message, sizeof job->message, "%s", message);
    job->message_count++;
    pthread_cond_broadcast(&job->jobs->changed);
    pthread_mutex_unlock(&job->jobs->lock);
}

static void announce_outcome(Job *job, JobOutcome outcome)
{
    Jobs *jobs = job->jobs;
    pthread_mutex_lock(&jobs->lock);
    Job **link = &jobs->running;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    job->outcome = outcome;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
}

static void end_thread(Jobs *jobs)
{
    pthread_mutex_lock(&jobs->lock);
    bool has_earlier = jobs->has_ended;
    pthread_t earlier = jobs->ended;
    jobs->ended = pthread_self();
    jobs->has_ended = true;
    jobs->threads--;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    if (has_earlier)
        pthread_join(earlier, NULL);
}

static void *work(void *argument)
{
    Job *job = argument;
    Jobs *jobs = job->jobs;
    bool ok = job->order.run(job->arena, job->state, &job->task, &job->error);
    announce_outcome(job, ok ? JOB_DONE : JOB_FAILED);
    if (job->order.parent)
        let_go(job->order.parent);
    let_go(job);
    end_thread(jobs);
    return NULL;
}

/* The lock is held. */
static Job *find_running(const Jobs *jobs, Str key)
{
    for (Job *job = jobs->running; job; job = job->next)
        if (job->interested > 0 && str_equal(job->order.key, key))
            return job;
    return NULL;
}

/* The lock is held. */
static Job *launch(Jobs *jobs, const JobOrder *order)
{
    if (jobs->threads >= MOST_JOBS)
        return NULL;
    Arena *arena = arena_new();
    Job *job = NEW(arena, Job);
    *job =
        (Job){.jobs = jobs, .arena = arena, .order = *order, .outcome = JOB_PENDING, .holders = 1};
    job->order.key = str_copy(arena, order->key);
    job->state = order->prepare(arena, order->input);
    job->task.on_progress = order->is_quiet ? NULL : note_progress;
    job->task.listener = job;

    pthread_t thread;
    if (pthread_create(&thread, NULL, work, job) != 0) {
        arena_free(arena);
        return NULL;
    }
    if (order->parent)
        order->parent->holders++;
    job->next = jobs->running;
    jobs->running = job;
    jobs->threads++;
    return job;
}

Job *jobs_start(Arena *arena, Jobs *jobs, const JobOrder *order, Error *err)
{
    pthread_mutex_lock(&jobs->lock);
    Job *job = find_running(jobs, order->key);
    if (!job)
        job = launch(jobs, order);
    if (job) {
        job->holders++;
        job->interested++;
        arena_defer(arena, let_go, job);
    }
    pthread_mutex_unlock(&jobs->lock);
    if (!job)
        error_set(err, ERROR_SYSTEM,
                  "Too many documents are being read at once. Try again shortly.");
    return job;
}

Job *jobs_find(Jobs *jobs, const Task *task)
{
    pthread_mutex_lock(&jobs->lock);
    Job *job = jobs->running;
    while (job && &job->task != task)
        job = job->next;
    pthread_mutex_unlock(&jobs->lock);
    return job;
}

const void *job_state(const Job *job)
{
    return job->state;
}

/* The lock is held, but not while the caller's listener runs. */
static void relay_progress(Job *job, const Task *task)
{
    char message[MESSAGE_SIZE];
    (void)snprintf(message, sizeof message, "%s", job->message);
    pthread_mutex_unlock(&job->jobs->lock);
    task_progress(task, "%s", message);
    pthread_mutex_lock(&job->jobs->lock);
}

/* `*deadline` is read under the lock, and may change meanwhile. */
static JobOutcome wait_until(Job *job, const int64_t *deadline, const Task *task,
                             const void **state, Error *err)
{
    bool cancelled = false;
    pthread_mutex_lock(&job->jobs->lock);
    for (size_t relayed = 0; !cancelled;) {
        if (relayed != job->message_count) {
            relayed = job->message_count;
            relay_progress(job, task);
        }
        if (job->outcome != JOB_PENDING || (*deadline && clock_steady_ms() >= *deadline))
            break;
        wait_for_change(job->jobs);
        cancelled = !task_check(task, err);
    }
    if (cancelled && --job->interested == 0)
        task_cancel(&job->task);
    JobOutcome outcome = cancelled ? JOB_FAILED : job->outcome;
    pthread_mutex_unlock(&job->jobs->lock);

    if (outcome == JOB_FAILED && !cancelled)
        *err = job->error;
    *state = outcome == JOB_DONE ? job->state : NULL;
    return outcome;
}

static void hurry(Job *job, int64_t deadline)
{
    int64_t half_left = (deadline - clock_steady_ms()) / 2;
    int64_t end = deadline - MIN(half_left, RESERVE_MS);
    pthread_mutex_lock(&job->jobs->lock);
    if (!job->patience_ends || end < job->patience_ends)
        job->patience_ends = end;
    pthread_mutex_unlock(&job->jobs->lock);
}

JobOutcome job_wait(Job *job, int64_t deadline, const Task *task, const void **state, Error *err)
{
    if (deadline)
        hurry(job, deadline);
    return wait_until(job, &deadline, task, state, err);
}

JobOutcome job_wait_as(Job *parent, Job *job, const void **state, Error *err)
{
    return wait_until(job, &parent->patience_ends, &parent->task, state, err);
}
