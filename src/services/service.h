/* What the clients of the scholarly services share: their manners, messages and cache.
 *
 *     static const Service EXAMPLE = {.name = "Example", .pause_ms = 100};
 *
 *     ServiceRequest request = {&EXAMPLE, url, .keep_ms = 30 * DAY_MS};
 *     const json_t *answer = service_get_json(inquiry, &request, err);
 *
 * A service gets one request at a time from the whole process, with a pause between them. One that
 * is busy is asked once more. One that fails is not asked again in the same inquiry, so that a long
 * list of lookups pays for one time-out. Only good answers are cached. */
#ifndef LECTERN_SERVICES_SERVICE_H
#define LECTERN_SERVICES_SERVICE_H

#include "base/clock.h"
#include "base/json.h"
#include "base/map.h"
#include "net/http.h"

/* The pace of each service. Any number of threads may share it. */
typedef struct Services Services;

/* `settings` and `http` must outlive `arena`. */
Services *services_new(Arena *arena, const Settings *settings, Http *http);

const Settings *services_settings(const Services *services);

/* Where answers are kept, by URL. A cache that fails only misses. */
typedef struct {
    bool (*find)(void *context, Str url, Str *body);
    void (*keep)(void *context, Str url, Str body, int64_t keep_ms);
    void *context;
} ServiceCache;

/* The lookups of one call, in one thread. ingest/resolve/online.h makes one with the library's
 * cache. */
typedef struct {
    Arena *arena;
    Services *services;
    const Task *task;
    int64_t deadline;   /* on the steady clock, or 0; after it only the cache answers */
    ServiceCache cache; /* either function may be NULL */
    Map failed;         /* from a service's name to its place in `failures` */
    VEC(Error) failures;
} Inquiry;

typedef struct {
    const char *name;   /* as messages give it */
    int64_t pause_ms;   /* from the start of one request to the start of the next */
    const char *advice; /* a sentence on how to be throttled less; may be NULL */
} Service;

/* The private parts go only to the origin of `url`, and into no message and no cache. */
typedef struct {
    const Service *service;
    Str url;
    int64_t keep_ms;    /* how long the answer is cached; 0 for not at all */
    Str private_query;  /* such as "api_key=…", percent-encoded */
    Str private_header; /* such as "x-api-key: …" */
} ServiceRequest;

/* "name=value" for `private_query`; empty when `value` is. */
Str service_parameter(Arena *arena, const char *name, Str value);

/* The answer as an object or array that the inquiry's arena owns, or NULL:
 *
 *     ERROR_NOT_FOUND    the service has no such record
 *     ERROR_UNREACHABLE  it is down, or does not answer in time
 *     ERROR_SERVICE      it throttles, refuses or fails, or its answer is malformed
 *     ERROR_TIMEOUT      the inquiry's deadline leaves no time to ask
 *     ERROR_CANCELLED */
const json_t *service_get_json(Inquiry *inquiry, const ServiceRequest *request, Error *err);

/* The same for any format. `parse` gives NULL for a malformed body. */
typedef const void *ServiceParser(Arena *arena, Str body);
const void *service_get(Inquiry *inquiry, const ServiceRequest *request, ServiceParser *parse,
                        Error *err);

#endif
