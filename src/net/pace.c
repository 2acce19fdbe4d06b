/* A refusal is an answer that is meant for the caller, whatever URL it asks for: 429, or 503 with
 * Retry-After. A 403 is mostly the paywall of one URL, and is a refusal only where a site's rules
 * say so. The first refusals cost the rest that they name, or a moment. A host that goes on
 * refusing after those is left alone for at least a minute.
 *
 * Each change is made to the process's own record and to the shared one, so that a library that
 * cannot be written loses nothing within the process. */
#include "net/pace.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/regex.h"
#include "net/http.h"
#include "text/url.h"

#include <pthread.h>

enum {
    MINUTE_MS = 60 * SECOND_MS,
    FIRST_REST_MS = 250,
    LONGEST_AWAITED_MS = 5 * SECOND_MS, /* a longer rest is reported */
    STUBBORN_REFUSALS = 3,
    STUBBORN_REST_MS = MINUTE_MS,
    LONGEST_REST_MS = 60 * MINUTE_MS, /* so that a wrong Retry-After locks no one out for long */
};

struct SiteRules {
    const char *name;
    const char *urls; /* a pattern */
    int burst;
    int64_t pause_ms;
    int64_t least_rest_ms;
};

/* From arXiv's pages on its API and on bulk access. It takes going on after a 403 for an attack.
 * The API throttles even those who keep its pace, so it rests apart from the downloads. */
static const SiteRules SITES[] = {
    {"export.arxiv.org", "^https?://(export\\.)?arxiv\\.org\\.?/api/", 1, 3 * SECOND_MS, 0},
    {"arxiv.org", "^https?://(www\\.|export\\.)?arxiv\\.org\\.?/", 4, SECOND_MS, MINUTE_MS},
};

struct Pacer {
    HostMemory memory;
    pthread_mutex_t lock; /* over what follows */
    Arena *arena;
    Map places; /* from a host's name to its place in `records` */
    VEC(HostRecord) records;
};

/* Records */

static void close_pacer(void *resource)
{
    Pacer *pacer = resource;
    pthread_mutex_destroy(&pacer->lock);
    arena_free(pacer->arena);
}

Pacer *pacer_new(Arena *arena, HostMemory memory)
{
    Pacer *pacer = NEW(arena, Pacer);
    *pacer = (Pacer){memory, .arena = arena_new()};
    pthread_mutex_init(&pacer->lock, NULL);
    arena_defer(arena, close_pacer, pacer);
    return pacer;
}

Host pace_host(Arena *arena, Str url, Str mirror)
{
    Host host = {url_origin(arena, url)};
    host.name = str_skip(host.name, str_find_last(host.name, '/') + 1);
    Str bare = url_without_credentials(arena, url);
    for (size_t i = 0; i < COUNT_OF(SITES) && !host.rules; i++)
        if (regex_test(arena, SITES[i].urls, bare))
            host = (Host){str_from(SITES[i].name), &SITES[i]};
    if (mirror.len)
        host.name = str_format(arena, "%.*s (at %.*s)", STR_ARG(host.name), STR_ARG(mirror));
    return host;
}

/* The later request and the later refusal, from the process's record and the shared one. */
static HostRecord recall(Pacer *pacer, Host host)
{
    pthread_mutex_lock(&pacer->lock);
    const size_t *place = map_find(&pacer->places, host.name);
    HostRecord own = place ? pacer->records.items[*place] : (HostRecord){0};
    pthread_mutex_unlock(&pacer->lock);

    const HostMemory *memory = &pacer->memory;
    HostRecord shared;
    if (!memory->find || !memory->find(memory->context, host.name, &shared))
        return own;
    HostRecord record = own.refused_at > shared.refused_at ? own : shared;
    const HostRecord *last_asked = own.asked_at > shared.asked_at ? &own : &shared;
    record.asked_at = last_asked->asked_at;
    record.burst = last_asked->burst;
    return record;
}

/* The shared record is changed last, so what `change` leaves in `argument` is its outcome. */
static void revise(Pacer *pacer, Host host, HostChange *change, void *argument)
{
    pthread_mutex_lock(&pacer->lock);
    if (!map_find(&pacer->places, host.name)) {
        Str name = str_copy(pacer->arena, host.name);
        *map_slot(pacer->arena, &pacer->places, name) = pacer->records.count;
        VEC_PUSH(pacer->arena, &pacer->records, (HostRecord){0});
    }
    change(&pacer->records.items[*map_find(&pacer->places, host.name)], argument);
    pthread_mutex_unlock(&pacer->lock);
    if (pacer->memory.revise)
        (void)pacer->memory.revise(pacer->memory.context, host.name, change, argument);
}

/* What is left of a span. One that starts in the future, as the clock was set back, is over. */
static int64_t time_left(int64_t start, int64_t span_ms)
{
    int64_t now = clock_wall_ms();
    return start <= now && start > now - span_ms ? span_ms - (now - start) : 0;
}

static int64_t rest_left(const HostRecord *record)
{
    return time_left(record->refused_at, MIN(MAX(record->rest_ms, 0), LONGEST_REST_MS));
}

static int64_t pause_left(const HostRecord *record, const SiteRules *rules)
{
    bool burst_is_full = rules && record->burst >= rules->burst;
    return burst_is_full ? time_left(record->asked_at, rules->pause_ms) : 0;
}

/* Before a request */

typedef struct {
    const SiteRules *rules;
    bool is_granted;
} Claim;

static void claim_place_in_burst(HostRecord *record, void *argument)
{
    Claim *claim = argument;
    claim->is_granted = pause_left(record, claim->rules) == 0;
    if (!claim->is_granted)
        return;
    bool has_paused = time_left(record->asked_at, claim->rules->pause_ms) == 0;
    record->burst = has_paused ? 1 : record->burst + 1;
    record->asked_at = clock_wall_ms();
}

/* False if another process was quicker. */
static bool count_request(Pacer *pacer, Host host)
{
    Claim claim = {host.rules, .is_granted = true};
    if (host.rules)
        revise(pacer, host, claim_place_in_burst, &claim);
    return claim.is_granted;
}

int64_t pace_delay(Pacer *pacer, Host host)
{
    HostRecord record = recall(pacer, host);
    return MAX(rest_left(&record), pause_left(&record, host.rules));
}

void pace_add_advice(Error *err, int64_t wait_ms)
{
    bool is_long = wait_ms > (int64_t)2 * MINUTE_MS;
    int64_t unit_ms = is_long ? MINUTE_MS : SECOND_MS;
    error_set(err, err->kind, "%s Try again in %d %s.", err->message,
              (int)((wait_ms + unit_ms - 1) / unit_ms), is_long ? "min" : "s");
}

/* The time comes early in the message, which a list of many sources may cut short. */
static bool fail_as_resting(Host host, int status, int64_t rest_ms, Error *err)
{
    error_set(err, ERROR_NOT_TRIED, "Not tried.");
    pace_add_advice(err, rest_ms);
    return FAIL(err, ERROR_NOT_TRIED, "%s %.*s refused an earlier request (HTTP %d).", err->message,
                STR_ARG(host.name), status);
}

bool pace_wait(Pacer *pacer, Host host, int64_t *deadline, const Task *task, Error *err)
{
    for (;;) {
        HostRecord record = recall(pacer, host);
        int64_t rest_ms = rest_left(&record);
        int64_t pause_ms = pause_left(&record, host.rules);
        if (rest_ms && rest_ms > MIN(LONGEST_AWAITED_MS, *deadline - clock_steady_ms()))
            return fail_as_resting(host, record.status, rest_ms, err);
        if (!rest_ms && !pause_ms && count_request(pacer, host))
            return true;
        int64_t wait_ms = MAX(MAX(rest_ms, pause_ms), TASK_POLL_MS);
        if (!task_sleep(task, wait_ms, err))
            return false;
        *deadline += wait_ms - rest_ms;
    }
}

/* After an answer */

typedef struct {
    int status;
    int64_t asked_ms; /* the rest that it calls for by itself */
    int64_t rest_ms;  /* the outcome */
} Refusal;

static bool is_refusal(Host host, int status, int64_t retry_after_ms)
{
    if (status == HTTP_UNAVAILABLE)
        return retry_after_ms || host.rules;
    if (status == HTTP_FORBIDDEN || status == HTTP_NOT_ACCEPTABLE)
        return host.rules != NULL;
    return status == HTTP_TOO_MANY_REQUESTS;
}

static int64_t rest_asked(Host host, int status, int64_t retry_after_ms)
{
    if (status == HTTP_FORBIDDEN)
        return LONGEST_REST_MS;
    if (retry_after_ms)
        return MIN(retry_after_ms, LONGEST_REST_MS);
    return MAX(host.rules ? host.rules->least_rest_ms : 0, FIRST_REST_MS);
}

/* Requests that were under way together are refused together, and count as one. */
static void begin_rest(HostRecord *record, void *argument)
{
    Refusal *refusal = argument;
    int64_t running_ms = rest_left(record);
    if (!running_ms && record->refusals < STUBBORN_REFUSALS)
        record->refusals++;
    int64_t least_ms = record->refusals >= STUBBORN_REFUSALS ? STUBBORN_REST_MS : 0;
    refusal->rest_ms = MAX(MAX(refusal->asked_ms, running_ms), least_ms);
    record->refused_at = clock_wall_ms();
    record->rest_ms = refusal->rest_ms;
    record->status = refusal->status;
}

/* An answer that was on its way when the rest began does not end it. */
static void forget_refusals(HostRecord *record, void *argument)
{
    (void)argument;
    if (!rest_left(record))
        record->refusals = 0;
}

int64_t pace_heed(Pacer *pacer, Host host, int status, int64_t retry_after_ms)
{
    if (!is_refusal(host, status, retry_after_ms)) {
        if (recall(pacer, host).refusals)
            revise(pacer, host, forget_refusals, NULL);
        return 0;
    }
    Refusal refusal = {status, rest_asked(host, status, retry_after_ms)};
    revise(pacer, host, begin_rest, &refusal);
    return refusal.rest_ms;
}
