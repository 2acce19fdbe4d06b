/* A thread holds its service's turn through the pause, the request and the retry. The lanes of the
 * gate keep one service from holding up another. The rest that a service asks for is kept by net/,
 * as it is for any host. */
#include "services/service.h"

#include "base/gate.h"
#include "net/payload.h"
#include "text/url.h"

#include <pthread.h>

enum {
    REQUEST_TIMEOUT_MS = 10 * SECOND_MS,
    CONNECT_TIMEOUT_MS = 4 * SECOND_MS,
    MIN_REQUEST_MS = 500,            /* with less time left, a request could only time out */
    LONGEST_WAIT_MS = 5 * SECOND_MS, /* a service that wants more rest is reported, not awaited */
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_SERVER_ERROR = 500,
};

typedef struct {
    Str name;
    int64_t ready_at; /* when it may be asked again, on the steady clock */
} Pace;

struct Services {
    const Settings *settings;
    Http *http;
    Gate *turns;
    pthread_mutex_t lock; /* over what follows */
    Arena *arena;
    VEC(Pace) paces;
};

static void close_services(void *resource)
{
    Services *services = resource;
    pthread_mutex_destroy(&services->lock);
    arena_free(services->arena);
}

Services *services_new(Arena *arena, const Settings *settings, Http *http)
{
    Services *services = NEW(arena, Services);
    *services = (Services){settings, http, gate_new(arena), .arena = arena_new()};
    pthread_mutex_init(&services->lock, NULL);
    arena_defer(arena, close_services, services);
    return services;
}

const Settings *services_settings(const Services *services)
{
    return services->settings;
}

Str service_parameter(Arena *arena, const char *name, Str value)
{
    if (value.len == 0)
        return value;
    return str_format(arena, "%s=%.*s", name, STR_ARG(url_encode(arena, value, "")));
}

static int64_t *ready_time(Services *services, const Service *service)
{
    Str name = str_from(service->name);
    VEC_EACH (Pace, pace, &services->paces)
        if (str_equal(pace->name, name))
            return &pace->ready_at;
    VEC_PUSH(services->arena, &services->paces, (Pace){.name = name});
    return &VEC_LAST(&services->paces)->ready_at;
}

/* Leaves a service alone for at least `rest_ms` from now, and says how long that comes to. */
static int64_t rest(Services *services, const Service *service, int64_t rest_ms)
{
    int64_t now = clock_steady_ms();
    pthread_mutex_lock(&services->lock);
    int64_t *ready_at = ready_time(services, service);
    *ready_at = MAX(*ready_at, now + rest_ms);
    int64_t wait_ms = *ready_at - now;
    pthread_mutex_unlock(&services->lock);
    return wait_ms;
}

static bool fail_as_throttled(const Service *service, int64_t wait_ms, Error *err)
{
    error_set(err, ERROR_SERVICE, "%s is limiting requests.", service->name);
    if (wait_ms > LONGEST_WAIT_MS)
        pace_add_advice(err, wait_ms);
    else
        error_set(err, ERROR_SERVICE, "%s Try again in a minute.", err->message);
    return service->advice && FAIL(err, ERROR_SERVICE, "%s %s", err->message, service->advice);
}

static int64_t time_left(const Inquiry *inquiry)
{
    return inquiry->deadline ? inquiry->deadline - clock_steady_ms() : INT64_MAX;
}

static bool fail_as_late(const Service *service, Error *err)
{
    return FAIL(err, ERROR_TIMEOUT, "There was no time left to ask %s. Try again.", service->name);
}

static bool await_service(const Inquiry *inquiry, const ServiceRequest *request, Error *err)
{
    const Service *service = request->service;
    int64_t host_ms = http_delay(inquiry->arena, inquiry->services->http, request->url);
    int64_t pause_ms = rest(inquiry->services, service, 0);
    int64_t wait_ms = MAX(host_ms, pause_ms);
    if (wait_ms > LONGEST_WAIT_MS)
        return fail_as_throttled(service, wait_ms, err);
    if (wait_ms + MIN_REQUEST_MS > time_left(inquiry))
        return fail_as_late(service, err);
    return task_sleep(inquiry->task, wait_ms, err);
}

static HttpRequest prepare(const Inquiry *inquiry, const ServiceRequest *request)
{
    HttpRequest http = {
        .url = request->url,
        .timeout_ms = MAX(MIN(time_left(inquiry), REQUEST_TIMEOUT_MS), MIN_REQUEST_MS),
        .connect_timeout_ms = CONNECT_TIMEOUT_MS,
        .task = inquiry->task,
        .no_retry = true,
    };
    if (request->private_query.len)
        http.url =
            str_format(inquiry->arena, "%.*s%c%.*s", STR_ARG(http.url),
                       str_contains(http.url, S("?")) ? '&' : '?', STR_ARG(request->private_query));
    if (request->private_header.len)
        VEC_PUSH(inquiry->arena, &http.headers, request->private_header);
    return http;
}

static bool explain_silence(const Inquiry *inquiry, const Service *service, Error *err)
{
    switch (err->kind) {
    case ERROR_CANCELLED:
        return false;
    case ERROR_TIMEOUT:
        if (time_left(inquiry) < MIN_REQUEST_MS)
            return FAIL(err, ERROR_TIMEOUT, "%s did not answer in the time left. Try again.",
                        service->name);
        return FAIL(err, ERROR_UNREACHABLE, "%s does not answer. Try again later.", service->name);
    case ERROR_UNREACHABLE:
        return FAIL(err, ERROR_UNREACHABLE, "%s cannot be reached. %s", service->name,
                    err->message);
    default:
        return FAIL(err, ERROR_SERVICE, "%s cannot be asked. %s", service->name, err->message);
    }
}

static bool is_throttling(int status)
{
    return status == HTTP_TOO_MANY_REQUESTS || status == HTTP_NOT_ACCEPTABLE;
}

static bool check_status(const ServiceRequest *request, const HttpResponse *response, Error *err)
{
    const char *name = request->service->name;
    int status = response->status;
    if (status == HTTP_OK)
        return true;
    if (status == HTTP_NOT_FOUND || status == HTTP_BAD_REQUEST) /* a malformed id names nothing */
        return FAIL(err, ERROR_NOT_FOUND, "%s has no record of it (HTTP %d).", name, status);
    if (is_throttling(status) || response->retry_after_ms > LONGEST_WAIT_MS)
        return fail_as_throttled(request->service, response->retry_after_ms, err);
    if (status >= HTTP_SERVER_ERROR)
        return FAIL(err, ERROR_SERVICE, "%s is down (HTTP %d). Try again later.", name, status);
    bool is_denied = status == HTTP_UNAUTHORIZED || status == HTTP_FORBIDDEN;
    bool has_key = request->private_header.len || request->private_query.len;
    return FAIL(err, ERROR_SERVICE, "%s refused the request (HTTP %d). %s", name, status,
                is_denied && has_key ? "Check the key or address that is set for it."
                                     : "Try again later.");
}

static bool send_once(const Inquiry *inquiry, const ServiceRequest *request, HttpResponse *response,
                      Error *err)
{
    const Service *service = request->service;
    HttpRequest http = prepare(inquiry, request);
    task_progress(inquiry->task, "Asking %s", service->name);
    (void)rest(inquiry->services, service, service->pause_ms);
    if (!http_send(inquiry->arena, inquiry->services->http, &http, response, err))
        return explain_silence(inquiry, service, err);
    return check_status(request, response, err);
}

/* When there is no time for a second try, the first one's error stands. */
static bool send_patiently(const Inquiry *inquiry, const ServiceRequest *request,
                           HttpResponse *response, Error *err)
{
    if (!await_service(inquiry, request, err))
        return false;
    if (send_once(inquiry, request, response, err))
        return true;
    Error ignored;
    bool is_busy = is_throttling(response->status) || response->status == HTTP_UNAVAILABLE;
    return is_busy && await_service(inquiry, request, &ignored) &&
           send_once(inquiry, request, response, err);
}

static const void *ask(const Inquiry *inquiry, const ServiceRequest *request, ServiceParser *parse,
                       Error *err)
{
    const char *name = request->service->name;
    Turn turn = {inquiry->services->turns, .room = 1, .weight = 1, str_hash(str_from(name))};
    HttpResponse response;
    bool answered =
        gate_enter(&turn, inquiry->task, err) && send_patiently(inquiry, request, &response, err);
    gate_leave(&turn);
    if (!answered)
        return NULL;
    const void *answer = parse(inquiry->arena, response.body);
    if (!answer)
        error_set(err, ERROR_SERVICE, "%s sent an answer that cannot be read. Try again later.",
                  name);
    else if (request->keep_ms && inquiry->cache.keep)
        inquiry->cache.keep(inquiry->cache.context, request->url, response.body, request->keep_ms);
    return answer;
}

static const void *recall(const Inquiry *inquiry, const ServiceRequest *request,
                          ServiceParser *parse)
{
    const ServiceCache *cache = &inquiry->cache;
    Str body;
    bool found =
        request->keep_ms && cache->find && cache->find(cache->context, request->url, &body);
    return found ? parse(inquiry->arena, body) : NULL;
}

const void *service_get(Inquiry *inquiry, const ServiceRequest *request, ServiceParser *parse,
                        Error *err)
{
    const void *answer = recall(inquiry, request, parse);
    if (answer)
        return answer;
    Str name = str_from(request->service->name);
    const size_t *failure = map_find(&inquiry->failed, name);
    if (failure) {
        *err = inquiry->failures.items[*failure];
        return NULL;
    }
    answer = ask(inquiry, request, parse, err);
    if (!answer && err->kind != ERROR_NOT_FOUND) {
        *map_slot(inquiry->arena, &inquiry->failed, name) = inquiry->failures.count;
        VEC_PUSH(inquiry->arena, &inquiry->failures, *err);
    }
    return answer;
}

static const void *parse_json(Arena *arena, Str body)
{
    const json_t *value = payload_parse_answer(arena, body);
    return json_is_object(value) || json_is_array(value) ? value : NULL;
}

const json_t *service_get_json(Inquiry *inquiry, const ServiceRequest *request, Error *err)
{
    return service_get(inquiry, request, parse_json, err);
}
