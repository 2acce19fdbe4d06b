/* A request goes to the replica that the pool chooses, and back to the pool for another if that one
 * is busy or lost. A fault on the server's side gets one more try.
 *
 * Each sending runs in a thread of its own, so that the caller's can send a copy elsewhere while
 * it is silent, and stop those that lose. */
#include "services/grobid/upload.h"

#include "base/clock.h"

enum {
    CONNECT_TIMEOUT_MS = 2 * SECOND_MS,
    PARSE_TIMEOUT_MS = 240 * SECOND_MS, /* GROBID allows 120 s for converting the PDF alone */
    MAX_FAULTS = 2,
    MAX_RIVALS = 4, /* a sending and its copies */
};

/* The codes that GROBID puts in the body of an error. */
static const struct {
    const char *code;
    ErrorKind kind;
    const char *meaning;
} FAILURES[] = {
    {"BAD_INPUT_DATA", ERROR_BAD_INPUT, "cannot read this PDF"},
    {"NO_BLOCKS", ERROR_BAD_INPUT, "found no text in this PDF, which needs OCR"},
    {"TOO_MANY_BLOCKS", ERROR_BAD_INPUT, "finds this PDF too long"},
    {"TOO_MANY_TOKENS", ERROR_BAD_INPUT, "finds this PDF too long"},
    {"TIMEOUT", ERROR_TIMEOUT, "ran out of time converting this PDF"},
    {"PDFALTO_CONVERSION_FAILURE", ERROR_SERVICE, "failed to convert this PDF"},
    {"PARSING_ERROR", ERROR_SERVICE, "failed on this PDF"},
    {"TAGGING_ERROR", ERROR_SERVICE, "failed on this PDF"},
    {"GENERAL", ERROR_SERVICE, "failed on this PDF"},
};

/* One try on one replica. Its thread owns what follows `has_ended`, until it sets that. */
typedef struct {
    ReplicaPool *pool;
    const Upload *upload;
    Lease lease;
    Task task;
    pthread_t thread;
    bool is_started;
    atomic_bool is_overtaken;
    atomic_bool has_ended;

    Arena *arena;
    Outcome outcome;
    HttpResponse response;
    Error failure; /* of kind ERROR_NONE if the response is TEI */
} Sending;

typedef struct {
    Sending *items; /* oldest first, with room for MAX_RIVALS */
    size_t count;
} Rivals;

/* The code may come as "[CODE] text" with a 500, or inside JSON with a 400 or 409. */
static bool check_answer(const HttpResponse *response, const char *subject, Error *err)
{
    int status = response->status;
    if (status == HTTP_OK)
        return response->body.len || FAIL(err, ERROR_SERVICE, "GROBID sent an empty answer.");
    if (status == HTTP_NO_CONTENT)
        return FAIL(err, ERROR_BAD_INPUT, "GROBID found nothing to extract in %s.", subject);
    for (size_t i = 0; i < COUNT_OF(FAILURES); i++)
        if (str_contains(response->body, str_from(FAILURES[i].code)))
            return FAIL(err, FAILURES[i].kind, "GROBID %s (HTTP %d, %s).", FAILURES[i].meaning,
                        status, FAILURES[i].code);
    if (status >= 500)
        return FAIL(err, ERROR_SERVICE, "GROBID failed on %s (HTTP %d).", subject, status);
    return FAIL(err, ERROR_SERVICE,
                "GROBID did not accept the request (HTTP %d); check GROBID_URL.", status);
}

static Outcome explain_no_answer(Error *err)
{
    switch (err->kind) {
    case ERROR_UNREACHABLE:
        return OUTCOME_LOST;
    case ERROR_TIMEOUT:
        error_set(err, ERROR_TIMEOUT, "GROBID did not finish within %d s.",
                  (int)(PARSE_TIMEOUT_MS / SECOND_MS));
        return OUTCOME_OVERDUE;
    case ERROR_CANCELLED:
        return OUTCOME_ABANDONED;
    default:
        error_set(err, err->kind, "GROBID's answer is of no use. %s", err->message);
        return OUTCOME_ABANDONED;
    }
}

static Outcome exchange(Sending *sending)
{
    const Upload *upload = sending->upload;
    const Replica *replica = sending->lease.replica;
    HttpRequest request = grobid_request(sending->arena, replica->site->url,
                                         str_from(replica->address), upload->route, &sending->task);
    request.timeout_ms = PARSE_TIMEOUT_MS;
    request.connect_timeout_ms = CONNECT_TIMEOUT_MS;
    request.accept = S("application/xml");
    request.parts = upload->form;
    request.body = upload->fields;
    if (upload->fields.len)
        request.body_type = S("application/x-www-form-urlencoded");
    Error *err = &sending->failure;
    if (!http_send(sending->arena, sending->pool->roster->http, &request, &sending->response, err))
        return atomic_load(&sending->is_overtaken) ? OUTCOME_OVERDUE : explain_no_answer(err);
    int status = sending->response.status;
    (void)check_answer(&sending->response, upload->subject, err);
    if (status == HTTP_UNAVAILABLE || status == HTTP_TOO_MANY_REQUESTS)
        return OUTCOME_BUSY;
    return status >= 500 && err->kind == ERROR_SERVICE ? OUTCOME_FAULT : OUTCOME_ANSWERED;
}

/* Giving back the lease wakes the caller. */
static void *run(void *argument)
{
    Sending *sending = argument;
    sending->outcome = exchange(sending);
    atomic_store(&sending->has_ended, true);
    lease_give_back(sending->pool, &sending->lease, sending->outcome,
                    sending->response.retry_after_ms);
    return NULL;
}

static void start(Arena *arena, Rivals *rivals, ReplicaPool *pool, const Upload *upload,
                  Lease lease)
{
    Sending *sending = &rivals->items[rivals->count++];
    *sending = (Sending){pool, upload, lease, .arena = arena_new()};
    arena_adopt(arena, sending->arena);
    sending->is_started = pthread_create(&sending->thread, NULL, run, sending) == 0;
    if (!sending->is_started)
        run(sending);
}

/* Stops those that are still under way. A winner, if there is one, has overtaken the older ones. */
static void stop(Rivals *rivals, const Sending *winner)
{
    VEC_EACH (Sending, sending, rivals) {
        atomic_store(&sending->is_overtaken, winner && sending < winner);
        task_cancel(&sending->task);
    }
    VEC_EACH (Sending, sending, rivals)
        if (sending->is_started)
            pthread_join(sending->thread, NULL);
}

/* One that has brought TEI, or a refusal that any replica would give. */
static const Sending *find_winner(const Rivals *rivals)
{
    VEC_EACH (const Sending, each, rivals)
        if (atomic_load(&each->has_ended) &&
            (each->failure.kind == ERROR_NONE || each->failure.kind == ERROR_BAD_INPUT))
            return each;
    return NULL;
}

static const Sending *newest_under_way(const Rivals *rivals)
{
    for (size_t i = rivals->count; i > 0; i--)
        if (!atomic_load(&rivals->items[i - 1].has_ended))
            return &rivals->items[i - 1];
    return NULL;
}

/* Waits until one has won or all have failed, and returns the winner or else the first. NULL if the
 * task is cancelled. */
static const Sending *race(Arena *arena, Rivals *rivals, const Task *task, Error *err)
{
    const Sending *first = rivals->items;
    Roster *roster = first->pool->roster;
    bool is_wanted = true;
    pthread_mutex_lock(&roster->lock);
    while (is_wanted && !find_winner(rivals)) {
        const Sending *newest = newest_under_way(rivals);
        Lease lease = {0};
        if (!newest)
            break;
        if (rivals->count < MAX_RIVALS && lease_take_rival(roster, &newest->lease, &lease)) {
            pthread_mutex_unlock(&roster->lock);
            start(arena, rivals, first->pool, first->upload, lease);
            pthread_mutex_lock(&roster->lock);
        } else {
            is_wanted = roster_wait(roster, task, err);
        }
    }
    pthread_mutex_unlock(&roster->lock);
    const Sending *winner = find_winner(rivals);
    stop(rivals, winner);
    if (!is_wanted)
        return NULL;
    return winner ? winner : first;
}

static bool deserves_another_try(Outcome outcome, int *faults)
{
    if (outcome == OUTCOME_FAULT)
        return ++*faults < MAX_FAULTS;
    return outcome == OUTCOME_BUSY || outcome == OUTCOME_LOST;
}

bool upload_send(Arena *arena, ReplicaPool *pool, const Upload *upload, const Task *task, Str *tei,
                 Error *err)
{
    Lease lease = {0};
    for (int faults = 0; lease_take(arena, pool, &lease, task, err);) {
        task_progress(task, "Parsing with GROBID");
        Rivals rivals = {NEW_ARRAY(arena, Sending, MAX_RIVALS)};
        start(arena, &rivals, pool, upload, lease);
        const Sending *result = race(arena, &rivals, task, err);
        if (!result)
            return false;
        if (result->failure.kind == ERROR_NONE) {
            *tei = result->response.body;
            return true;
        }
        *err = result->failure;
        lease = result->lease;
        if (!deserves_another_try(result->outcome, &faults))
            return false;
        if (result->outcome == OUTCOME_BUSY)
            task_progress(task, "Waiting for GROBID, which is busy");
    }
    return false;
}
