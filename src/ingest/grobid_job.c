/* Without a deadline the request is made in the caller's thread. With one it is a job, keyed by the
 * file's digest, so a later call for the same file waits for the same request. */
#include "ingest/grobid_job.h"

#include "base/clock.h"
#include "readers/tei.h"

enum {
    /* The caller's deadline and the job's end may cross; within this margin both store the answer.
     */
    CROSSING_MS = 1000
};

typedef struct {
    Library *library;
    Str sha256;
    Str pdf;
    int64_t deadline;
    GrobidAnswer answer;
} Errand;

static bool ask(Arena *arena, Errand *errand, const Task *task, Error *err)
{
    if (grobid_process_pdf(arena, errand->library->grobid, errand->pdf, task, &errand->answer.tei,
                           err))
        return true;
    if (err->kind != ERROR_BAD_INPUT)
        return false;
    errand->answer = (GrobidAnswer){.refusal = str_copy(arena, str_from(err->message))};
    return true;
}

static void *copy_errand(Arena *arena, const void *input)
{
    Errand *errand = NEW(arena, Errand);
    *errand = *(const Errand *)input;
    errand->sha256 = str_copy(arena, errand->sha256);
    errand->pdf = str_copy(arena, errand->pdf);
    return errand;
}

static bool run_errand(Arena *arena, void *state, const Task *task, Error *err)
{
    Errand *errand = state;
    if (!ask(arena, errand, task, err))
        return false;
    bool caller_has_left = clock_steady_ms() + CROSSING_MS >= errand->deadline;
    if (!caller_has_left || (errand->answer.tei.len && !tei_read(arena, errand->answer.tei, err)))
        return true;
    Store *store = NULL;
    return library_store(arena, errand->library, &store, err) &&
           (!store || store_save_grobid_answer(store, errand->sha256, &errand->answer, err));
}

static bool ask_as_job(Arena *arena, Errand *errand, const Task *task, Error *err)
{
    JobOrder order = {str_format(arena, "grobid %.*s", STR_ARG(errand->sha256)), copy_errand,
                      run_errand, errand};
    Job *job = jobs_start(arena, errand->library->jobs, &order, err);
    const void *state = NULL;
    JobOutcome outcome = job ? job_wait(job, errand->deadline, task, &state, err) : JOB_FAILED;
    if (outcome == JOB_PENDING)
        return FAIL(err, ERROR_TIMEOUT,
                    "GROBID is still working on this file; a later read will have its result.");
    if (outcome == JOB_DONE)
        errand->answer = ((const Errand *)state)->answer;
    return outcome == JOB_DONE;
}

bool grobid_job_stored_answer(Arena *arena, const ParseRequest *request, GrobidAnswer *answer,
                              Error *err)
{
    *answer = (GrobidAnswer){0};
    Store *store = NULL;
    if (!library_store(arena, request->library, &store, err))
        return false;
    return !store || request->force ||
           store_load_grobid_answer(arena, store, request->file->sha256, answer, err);
}

bool grobid_job_answer(Arena *arena, const ParseRequest *request, GrobidAnswer *answer,
                       bool *is_new, Error *err)
{
    if (!grobid_job_stored_answer(arena, request, answer, err))
        return false;
    *is_new = answer->tei.len == 0 && answer->refusal.len == 0;
    if (!*is_new)
        return true;
    Errand errand = {request->library, request->file->sha256, request->bytes, request->deadline};
    gate_leave(request->cpu);
    bool ok = request->deadline ? ask_as_job(arena, &errand, request->task, err)
                                : ask(arena, &errand, request->task, err);
    *answer = errand.answer;
    return gate_enter(request->cpu, request->task, err) && ok;
}
