/* A request is a chain of transfers. Redirects are followed here, not by libcurl, so that each hop
 * gets its own route, its own judgement by the guard, and only the headers meant for its origin. */
#include "net/http.h"

#include "base/clock.h"
#include "base/gate.h"
#include "base/limits.h"
#include "net/transfer.h"

#include <pthread.h>

enum {
    MAX_RETRIES = 2,
    FIRST_BACKOFF_MS = 250,
    MIN_ATTEMPT_MS = 250, /* a retry with less time than this could only time out */
    REQUESTS_A_HOST = 4,
};

/* Multi handles at rest, each with the connections it has open. */
typedef VEC(CURLM *) MultiPool;

struct Http {
    Arena *arena;
    const Settings *settings;
    Pacer *pacer;
    Gate *hosts;          /* with a lane for each */
    pthread_mutex_t lock; /* over what follows, and the arena */
    bool curl_started;
    /* The guard sees only new connections, so a guarded request must never find an exempt one. */
    MultiPool guarded, exempt;
};

/* One call of http_send. */
typedef struct {
    Arena *arena;
    Http *http;
    CURLSH *cookies;
    HttpRequest request; /* as it stands after the redirects so far */
    int64_t deadline;
    int retries;
} Sending;

static const struct {
    int status;
    const char *meaning;
} STATUS_MEANINGS[] = {
    {400, "the server did not accept the request. Check the URL."},
    {401, "it needs a login. Look for an open copy, or download it yourself and read the file."},
    {402, "it needs payment. Look for an open copy."},
    {403, "access is forbidden, perhaps by a paywall or a check for robots. Look for an open copy, "
          "or download it yourself and read the file."},
    {404, "not found. Check the URL or identifier."},
    {407, "the proxy needs a login. Put user:password@ in the proxy's URL."},
    {410, "it has been removed. Look for another copy."},
    {429, "too many requests."},
    {451, "it is blocked for legal reasons. Look for another copy."},
    {503, "the server is unavailable."},
};

/* Sites whose terms ask for one request at a time, to all their hosts together. */
static const Str SERIAL_SITES[] = {STR_INIT("arxiv.org")};

Http *http_new(const Settings *settings, HostMemory memory)
{
    Arena *arena = arena_new();
    Http *http = NEW(arena, Http);
    http->arena = arena;
    http->settings = settings;
    http->pacer = pacer_new(arena, memory);
    http->hosts = gate_new(arena);
    pthread_mutex_init(&http->lock, NULL);
    return http;
}

void http_free(Http *http)
{
    if (!http)
        return;
    VEC_EACH (CURLM *, multi, &http->guarded)
        curl_multi_cleanup(*multi);
    VEC_EACH (CURLM *, multi, &http->exempt)
        curl_multi_cleanup(*multi);
    if (http->curl_started)
        curl_global_cleanup();
    pthread_mutex_destroy(&http->lock);
    arena_free(http->arena);
}

/* Starting libcurl starts TLS, which takes milliseconds that a stored read should not pay. */
static bool start_curl(Http *http)
{
    pthread_mutex_lock(&http->lock);
    if (!http->curl_started)
        http->curl_started = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
    bool started = http->curl_started;
    pthread_mutex_unlock(&http->lock);
    return started;
}

static bool run_pooled(Http *http, Transfer *transfer, Error *err)
{
    MultiPool *pool = transfer->route->guarded ? &http->guarded : &http->exempt;
    pthread_mutex_lock(&http->lock);
    transfer->multi = pool->count ? pool->items[--pool->count] : curl_multi_init();
    pthread_mutex_unlock(&http->lock);
    if (!transfer->multi)
        return FAIL(err, ERROR_SYSTEM, "libcurl could not be started.");

    bool answered = transfer_run(transfer, err);
    pthread_mutex_lock(&http->lock);
    VEC_PUSH(http->arena, pool, transfer->multi);
    pthread_mutex_unlock(&http->lock);
    return answered;
}

static Host host_of(Arena *arena, const Route *route)
{
    return pace_host(arena, route->url, route->mirror ? route->name : S(""));
}

int64_t http_delay(Arena *arena, Http *http, Str url)
{
    Route route;
    Error ignored;
    bool is_valid = url_normalize(arena, url, &url, NULL, &ignored) &&
                    route_plan(arena, http->settings, url, false, &route, &ignored);
    return is_valid ? pace_delay(http->pacer, host_of(arena, &route)) : 0;
}

/* The user's own servers have no pace, and their clients have their own ways with a busy one. */
static bool run_paced(Sending *call, Transfer *transfer, Error *err)
{
    Http *http = call->http;
    if (call->request.trusted)
        return run_pooled(http, transfer, err);
    Host host = host_of(call->arena, transfer->route);
    if (!pace_wait(http->pacer, host, &call->deadline, call->request.task, err))
        return false;
    transfer->deadline = call->deadline;
    bool answered = run_pooled(http, transfer, err);
    HttpResponse *response = &transfer->response;
    if (!response->status)
        return answered;
    int64_t rest_ms = pace_heed(http->pacer, host, response->status, response->retry_after_ms);
    if (rest_ms >= SECOND_MS)
        response->retry_after_ms = rest_ms;
    return answered;
}

static bool is_passing_status(int status)
{
    return status == HTTP_TOO_MANY_REQUESTS || (status >= 502 && status <= 504);
}

/* How long to wait before trying again, or 0 to give up. */
static int64_t retry_delay(const Sending *call, const Transfer *transfer, bool answered)
{
    const HttpRequest *request = &call->request;
    bool may_pass = answered ? is_passing_status(transfer->response.status) : transfer->may_pass;
    bool is_post = request->body.len || request->parts.count;
    if (!may_pass || is_post || request->no_retry || call->retries == MAX_RETRIES)
        return 0;
    int64_t backoff = (int64_t)FIRST_BACKOFF_MS << call->retries;
    int64_t delay = MAX(transfer->response.retry_after_ms, backoff);
    return clock_steady_ms() + delay + MIN_ATTEMPT_MS <= call->deadline ? delay : 0;
}

static bool run_with_retries(Sending *call, const Route *route, Transfer *transfer, Error *err)
{
    for (;; call->retries++) {
        *transfer = (Transfer){.arena = call->arena,
                               .cookies = call->cookies,
                               .request = &call->request,
                               .route = route,
                               .deadline = call->deadline};
        bool answered = task_check(call->request.task, err) && run_paced(call, transfer, err);
        int64_t delay = retry_delay(call, transfer, answered);
        if (!delay)
            return answered;
        task_progress(call->request.task, "Waiting to ask %.*s again", STR_ARG(route->name));
        if (!task_sleep(call->request.task, delay, err))
            return false;
    }
}

/* The serial site that `url` is on, or else its host. */
static Str site_of(Arena *arena, Str url, bool *is_serial)
{
    UrlParts parts;
    (void)url_split(arena, url, &parts);
    Str host = str_trim_end(parts.host, ".");
    for (size_t i = 0; i < COUNT_OF(SERIAL_SITES); i++) {
        *is_serial = url_host_is_within(host, SERIAL_SITES[i]);
        if (*is_serial)
            return SERIAL_SITES[i];
    }
    return host;
}

bool http_is_serial(Arena *arena, Str url)
{
    bool is_serial = false;
    (void)site_of(arena, url, &is_serial);
    return is_serial;
}

/* The host is the one asked for, even if a mirror answers. The user's own servers need no turn. */
static Turn host_turn(const Sending *call)
{
    if (call->request.trusted)
        return (Turn){0};
    bool is_serial = false;
    Str site = site_of(call->arena, call->request.url, &is_serial);
    return (Turn){call->http->hosts, is_serial ? 1 : REQUESTS_A_HOST, .weight = 1, str_hash(site)};
}

/* The turn is kept through the pauses between retries: a host that asks for rest gets it. */
static bool run_in_turn(Sending *call, const Route *route, Transfer *transfer, Error *err)
{
    Turn turn = host_turn(call);
    int64_t arrival = clock_steady_ms();
    if (!gate_enter(&turn, call->request.task, err))
        return false;
    call->deadline += clock_steady_ms() - arrival;
    bool answered = run_with_retries(call, route, transfer, err);
    gate_leave(&turn);
    return answered;
}

/* Keys, trust and an address were given to one origin, and end when the chain leaves it. */
static bool redirect(Sending *call, const Transfer *transfer, Error *err)
{
    HttpRequest *request = &call->request;
    Str next = route_redirect(call->arena, transfer->route, transfer->location);
    if (!next.len)
        return FAIL(err, ERROR_REFUSED,
                    "%.*s redirects to something that is no http or https URL, so it was not "
                    "followed.",
                    STR_ARG(transfer->route->name));
    if (!str_equal(url_origin(call->arena, next), url_origin(call->arena, request->url))) {
        request->headers = (Strs){0};
        request->trusted = false;
        request->address = S("");
    }
    if (transfer->response.status != 307 && transfer->response.status != 308) {
        request->body = request->body_type = S("");
        request->parts = (HttpParts){0};
    }
    request->url = next;
    return true;
}

static bool is_final(const Sending *call, const Transfer *transfer)
{
    if (!transfer->location.len || !call->request.stays_on_origin)
        return !transfer->location.len;
    Str next = route_redirect(call->arena, transfer->route, transfer->location);
    return !str_equal(url_origin(call->arena, next), url_origin(call->arena, call->request.url));
}

static bool follow_redirects(Sending *call, HttpResponse *response, Error *err)
{
    const HttpRequest *request = &call->request;
    for (int redirects = 0;; redirects++) {
        Route route;
        Transfer transfer;
        if (!route_plan(call->arena, call->http->settings, request->url, request->trusted, &route,
                        err) ||
            !run_in_turn(call, &route, &transfer, err))
            return false;
        if (is_final(call, &transfer)) {
            *response = transfer.response;
            response->url = url_without_credentials(call->arena, request->url);
            return true;
        }
        if (redirects == LIMIT_REDIRECTS)
            return FAIL(err, ERROR_LIMIT,
                        "%.*s still redirects after the limit of %d redirects. Look for a direct "
                        "link.",
                        STR_ARG(route.name), LIMIT_REDIRECTS);
        if (!redirect(call, &transfer, err))
            return false;
    }
}

bool http_send(Arena *arena, Http *http, const HttpRequest *request, HttpResponse *response,
               Error *err)
{
    *response = (HttpResponse){0};
    Sending call = {.arena = arena, .http = http, .request = *request};
    if (request->timeout_ms <= 0)
        call.request.timeout_ms = HTTP_DEFAULT_TIMEOUT_MS;
    call.deadline = clock_steady_ms() + call.request.timeout_ms;
    if (!url_normalize(arena, request->url, &call.request.url, NULL, err))
        return false;
    if (!start_curl(http))
        return FAIL(err, ERROR_SYSTEM, "libcurl could not be started.");
    /* Publishers redirect in circles until their cookie comes back. None outlives the call. */
    call.cookies = curl_share_init();
    curl_share_setopt(call.cookies, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE);
    bool answered = follow_redirects(&call, response, err);
    curl_share_cleanup(call.cookies);
    return answered;
}

static const char *status_meaning(int status)
{
    for (size_t i = 0; i < COUNT_OF(STATUS_MEANINGS); i++)
        if (STATUS_MEANINGS[i].status == status)
            return STATUS_MEANINGS[i].meaning;
    return status >= 500 ? "the server failed." : "no document came. Check the URL.";
}

bool http_check_status(const HttpRequest *request, const HttpResponse *response, Error *err)
{
    int status = response->status;
    bool is_conditional = request->etag.len || request->last_modified.len;
    if (status / 100 == 2 || (status == HTTP_NOT_MODIFIED && is_conditional))
        return true;

    /* The query is left out: it may hold a key. */
    Str shown = str_slice(response->url, 0, str_find(response->url, S("?")));
    ErrorKind kind = status == HTTP_NOT_FOUND || status == 410 ? ERROR_NOT_FOUND : ERROR_SERVICE;
    error_set(err, kind, "%.*s answered HTTP %d: %s", STR_ARG(shown), status,
              status_meaning(status));
    if (response->retry_after_ms) {
        pace_add_advice(err, response->retry_after_ms);
        return false;
    }
    if (status == HTTP_TOO_MANY_REQUESTS || status >= 500)
        return FAIL(err, kind, "%s Try again later.", err->message);
    return false;
}
