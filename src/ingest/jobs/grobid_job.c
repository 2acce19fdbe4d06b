/* Work that is no job makes the request in its own thread. A job hands it to another, keyed by the
 * file's digest, which it can leave behind, and which a later call for the same file joins. */
#include "ingest/jobs/grobid_job.h"

#include "readers/tei/tei.h"

#define STILL_WORKING "GROBID is still working on this file; a later read will have its result."

/* Of a caller that leaves and the answer that comes, the second sees to it that it is stored. */
typedef enum {
    HANDOVER_AWAITED,
    HANDOVER_LEFT,
    HANDOVER_ANSWERED,
} Handover;

typedef struct {
    Library *library;
    Str sha256;
    Str pdf;
    _Atomic Handover *handover;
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
    errand->handover = NEW(arena, _Atomic Handover);
    return errand;
}

static bool run_errand(Arena *arena, void *state, const Task *task, Error *err)
{
    Errand *errand = state;
    if (!ask(arena, errand, task, err))
        return false;
    bool caller_has_left = atomic_exchange(errand->handover, HANDOVER_ANSWERED) == HANDOVER_LEFT;
    if (!caller_has_left || (errand->answer.tei.len && !tei_read(arena, errand->answer.tei, err)))
        return true;
    Store *store = NULL;
    return library_store(arena, errand->library, &store, err) &&
           (!store || store_save_grobid_answer(store, errand->sha256, &errand->answer, err));
}

/* False if the answer came first. */
static bool leave(const Job *job)
{
    const Errand *errand = job_state(job);
    Handover seen = HANDOVER_AWAITED;
    return atomic_compare_exchange_strong(errand->handover, &seen, HANDOVER_LEFT) ||
           seen == HANDOVER_LEFT;
}

static bool ask_as_job(Arena *arena, Job *parent, Errand *errand, const Task *task, Error *err)
{
    JobOrder order = {str_format(arena, "grobid %.*s", STR_ARG(errand->sha256)), copy_errand,
                      run_errand, errand, .parent = parent};
    Job *job = jobs_start(arena, errand->library->jobs, &order, err);
    const void *state = NULL;
    JobOutcome outcome = job ? job_wait_as(parent, job, &state, err) : JOB_FAILED;
    if (outcome == JOB_PENDING && leave(job))
        return FAIL(err, ERROR_TIMEOUT, STILL_WORKING);
    if (outcome == JOB_PENDING)
        outcome = job_wait(job, 0, task, &state, err);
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
    Errand errand = {request->library, request->file->sha256, request->bytes};
    Job *parent = jobs_find(request->library->jobs, request->task);
    gate_leave(request->cpu);
    bool ok = parent ? ask_as_job(arena, parent, &errand, request->task, err)
                     : ask(arena, &errand, request->task, err);
    *answer = errand.answer;
    return gate_enter(request->cpu, request->task, err) && ok;
}

bool grobid_job_was_left(Str note)
{
    return str_equal(note, S(STILL_WORKING));
}
