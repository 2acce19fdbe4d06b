/* A thread for each processor takes the next page that is wanted, and stores its scan as it would a
 * service's answer. A caller that must answer takes the scans that are ready and leaves the job,
 * which a later call for the same file joins, or finds in the store. */
#include "ingest/jobs/ocr_job.h"

#include "base/clock.h"
#include "pdf/ocr/ocr.h"
#include "readers/pdf/survey.h"
#include "store/answers.h"

#include <pthread.h>

#define OPENING "OCR "
#define STILL_WORKING OPENING "is still working"
#define IS_MISSING OPENING "needs Tesseract. " OCR_INSTALL_ADVICE
#define IS_OFF OPENING "is off, since LECTERN_OCR_LANGUAGES is empty."

static const int64_t KEEP_MS = INT64_C(90) * 24 * 60 * 60 * SECOND_MS;

typedef struct {
    bool is_wanted;
    float width;
    Str scan;
    atomic_bool is_ready; /* and `scan` will not change again */
} OcrPage;

typedef struct {
    Library *library;
    Str sha256, pdf;
    size_t page_count, wanted;
    OcrPage *pages;

    Arena *arena; /* for the scans; it and `failure` are under the lock */
    pthread_mutex_t lock;
    Error failure;
    atomic_size_t next, done;
    atomic_bool is_hopeless;
    const Task *task;
} Errand;

static Str key_of(Arena *arena, const Errand *errand, size_t index)
{
    return str_format(arena, "ocr:%.*s:%zu:%.*s", STR_ARG(errand->sha256), index + 1,
                      STR_ARG(errand->library->settings->ocr_languages));
}

static void scan_page(Arena *scratch, Errand *errand, size_t index)
{
    OcrPage *page = &errand->pages[index];
    OcrRequest request = {errand->pdf, (int)index + 1, page->width,
                          errand->library->settings->ocr_languages};
    Error err;
    Str scan = {0};
    Store *store = NULL;
    bool ok = ocr_scan(scratch, &request, errand->task, &scan, &err);
    if (ok && library_store(scratch, errand->library, &store, &err) && store)
        store_keep_answer(store, key_of(scratch, errand, index), scan, clock_wall_ms(), KEEP_MS);
    pthread_mutex_lock(&errand->lock);
    page->scan = str_copy(errand->arena, scan);
    page->is_ready = true;
    errand->failure = ok ? errand->failure : err;
    errand->is_hopeless |=
        !ok && (err.kind == ERROR_CANCELLED || (err.kind == ERROR_SYSTEM && !errand->done));
    errand->done += ok;
    task_progress(errand->task, "OCR: %zu of %zu pages", (size_t)errand->done, errand->wanted);
    pthread_mutex_unlock(&errand->lock);
}

static void *scan_pages(void *argument)
{
    Errand *errand = argument;
    for (size_t index = errand->next++; index < errand->page_count && !errand->is_hopeless;
         index = errand->next++) {
        if (!errand->pages[index].is_wanted)
            continue;
        Arena *scratch = arena_new();
        scan_page(scratch, errand, index);
        arena_free(scratch);
    }
    return NULL;
}

static bool run_errand(Arena *arena, void *state, const Task *task, Error *err)
{
    Errand *errand = state;
    size_t most = MIN(errand->wanted, errand->library->cpu_count), helpers = 0;
    pthread_t *threads = NEW_ARRAY(arena, pthread_t, most);
    errand->arena = arena;
    errand->task = task;
    pthread_mutex_init(&errand->lock, NULL);
    while (helpers + 1 < most && pthread_create(&threads[helpers], NULL, scan_pages, errand) == 0)
        helpers++;
    scan_pages(errand);
    while (helpers > 0)
        pthread_join(threads[--helpers], NULL);
    pthread_mutex_destroy(&errand->lock);
    *err = errand->failure;
    return errand->done == errand->wanted;
}

/* The work may use its parent's PDF. The pages are its own, since another job that joins it reads
 * them after the parent has gone. */
static void *share_errand(Arena *arena, const void *input)
{
    Errand *errand = NEW(arena, Errand);
    const Errand *given = input;
    *errand =
        (Errand){given->library,    given->sha256, given->pdf,
                 given->page_count, given->wanted, NEW_ARRAY(arena, OcrPage, given->page_count)};
    for (size_t i = 0; i < given->page_count; i++)
        errand->pages[i] = (OcrPage){given->pages[i].is_wanted, given->pages[i].width};
    return errand;
}

/* Returns the errand whose pages have the scans. A forced parse is never improved, so it waits. */
static const Errand *run(Arena *arena, const ParseRequest *request, Errand *errand,
                         JobOutcome *outcome, Error *err)
{
    Job *parent =
        request->engine == ENGINE_AUTO ? jobs_find(request->library->jobs, request->task) : NULL;
    if (!parent) {
        *outcome = run_errand(arena, errand, request->task, err) ? JOB_DONE : JOB_FAILED;
        return errand;
    }
    JobOrder order = {str_format(arena, "ocr %.*s", STR_ARG(errand->sha256)), share_errand,
                      run_errand, errand, .parent = parent};
    Job *job = jobs_start(arena, request->library->jobs, &order, err);
    const void *state = NULL;
    *outcome = job ? job_wait_as(parent, job, &state, err) : JOB_FAILED;
    return job ? job_state(job) : errand;
}

/* Fills in the scans that are stored, and marks the other pages as wanted. */
static size_t plan(Arena *arena, const ParseRequest *request, const Pdf *pdf, Errand *errand,
                   Str *scans)
{
    const bool *needs = pdf_pages_for_ocr(arena, pdf);
    Store *store = NULL;
    Error ignored;
    size_t needed = 0;
    for (size_t i = 0; i < pdf->pages.count; i++) {
        if (needs[i] && !needed++ && !request->force)
            (void)library_store(arena, request->library, &store, &ignored);
        if (!needs[i] || (store && store_find_answer(arena, store, key_of(arena, errand, i),
                                                     clock_wall_ms(), &scans[i])))
            continue;
        errand->pages[i].is_wanted = true;
        errand->pages[i].width = pdf->pages.items[i].width;
        errand->wanted++;
    }
    return needed;
}

static bool scan_wanted(Arena *arena, const ParseRequest *request, Errand *errand, Str *scans,
                        Str *note, Error *err)
{
    Str path;
    if (!request->library->settings->ocr_languages.len || !ocr_find_tesseract(arena, &path)) {
        *note = request->library->settings->ocr_languages.len ? S(IS_MISSING) : S(IS_OFF);
        return true;
    }
    JobOutcome outcome = JOB_FAILED;
    const Errand *shared = run(arena, request, errand, &outcome, err);
    size_t left = 0;
    for (size_t i = 0; i < errand->page_count; i++) {
        if (shared->pages[i].is_ready)
            scans[i] = shared->pages[i].scan;
        left += errand->pages[i].is_wanted && !scans[i].len;
    }
    if (left && outcome == JOB_FAILED)
        *note = str_format(arena, OPENING "failed on %zu of its pages. %s", left, err->message);
    else if (left)
        *note = str_format(
            arena, STILL_WORKING " on %zu of its pages; a later read will have them.", left);
    return task_check(request->task, err);
}

bool ocr_job_read(Arena *arena, const ParseRequest *request, Pdf *pdf, Str *note, Error *err)
{
    size_t count = pdf->pages.count;
    Errand *errand = NEW(arena, Errand);
    *errand = (Errand){request->library,
                       request->file->sha256,
                       request->bytes,
                       count,
                       0,
                       NEW_ARRAY(arena, OcrPage, count)};
    Str *scans = NEW_ARRAY(arena, Str, count);
    *note = (Str){0};
    if (!plan(arena, request, pdf, errand, scans))
        return true;
    if (errand->wanted && !scan_wanted(arena, request, errand, scans, note, err))
        return false;
    ocr_replace_pages(arena, pdf, scans);
    return true;
}

bool ocr_job_wrote(Str note)
{
    return str_starts(note, S(OPENING));
}

bool ocr_job_was_left(Str note)
{
    return str_starts(note, S(STILL_WORKING));
}

/* A failure is not tried again at every read; `--force` does that. */
bool ocr_job_can_improve(Arena *arena, const Settings *settings, Str note)
{
    Str path;
    bool may_pass =
        ocr_job_was_left(note) || str_equal(note, S(IS_MISSING)) || str_equal(note, S(IS_OFF));
    return may_pass && settings->ocr_languages.len && ocr_find_tesseract(arena, &path);
}
