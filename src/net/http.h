/* HTTP requests, within the address guard, a deadline and the size limits.
 *
 *     HttpRequest request = {.url = url, .timeout_ms = 20 * SECOND_MS, .task = task};
 *     HttpResponse response;
 *     if (http_send(arena, http, &request, &response, err) &&
 *         http_check_status(&request, &response, err))
 *         use(response.body);
 *
 * Redirects are followed, compression is undone, and LECTERN_MIRRORS and the usual proxy variables
 * are obeyed. A GET that meets a passing failure (429, 502, 503, 504, a broken connection) is
 * tried again, after Retry-After, when the deadline leaves room.
 *
 * Requests to one host take turns: a few at a time, and one at a time to arXiv. The wait for a turn
 * does not count against the deadline. net/pace.h keeps a site's pace, and leaves a host alone when
 * it has refused. */
#ifndef LECTERN_NET_HTTP_H
#define LECTERN_NET_HTTP_H

#include "base/settings.h"
#include "base/task.h"
#include "net/pace.h"

enum {
    HTTP_OK = 200,
    HTTP_NO_CONTENT = 204,
    HTTP_NOT_MODIFIED = 304,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_NOT_ACCEPTABLE = 406, /* one of arXiv's ways to throttle */
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_UNAVAILABLE = 503,
};

enum {
    HTTP_DEFAULT_TIMEOUT_MS = 20000
};

/* A pool of connections that any number of threads may use at once. */
typedef struct Http Http;

/* One field of a multipart form. With a `filename` it is sent as a file. */
typedef struct {
    const char *name;
    Str value;
    const char *filename;
    const char *content_type;
} HttpPart;

typedef VEC(HttpPart) HttpParts;

/* Only `url` is required. With a `body` or `parts` it is a POST, else a GET. */
typedef struct {
    Str url;
    int64_t timeout_ms;         /* for everything, redirects and retries included; 0 means 20 s */
    int64_t connect_timeout_ms; /* a shorter wait for each connection, if not 0 */
    const Task *task;
    Str address; /* to connect to, from net/lookup.h; Host and the TLS name remain those of `url` */

    Str accept;              /* the Accept header, which follows redirects */
    Str etag, last_modified; /* of a stored copy: the answer is HTTP_NOT_MODIFIED if it holds */
    Strs headers;            /* "Name: value"; sent only to the origin of `url` */

    Str body, body_type;
    HttpParts parts;

    bool trusted;         /* the user configured the origin of `url`, so the guard lets it pass */
    bool no_retry;        /* the caller has its own policy */
    bool stays_on_origin; /* a redirect to another origin is the final answer */
} HttpRequest;

typedef struct {
    int status;
    Str url; /* after redirects, normalized; a mirror appears as the origin it stands for */
    Str body;
    Str content_type; /* the whole header, with any charset */
    Str etag, last_modified;
    int64_t retry_after_ms;  /* for how long the host is left alone, or asks to be; else 0 */
    bool end_is_unconfirmed; /* the body had no stated length, and ended when the server hung up */
} HttpResponse;

/* Costs next to nothing until the first request. `settings` must outlive it. */
Http *http_new(const Settings *settings, HostMemory memory);

/* No request may be under way. NULL is ignored. */
void http_free(Http *http);

/* True for any final answer, whatever its status. Otherwise the kind of error says why:
 *
 *     ERROR_USAGE        the URL is malformed or not http(s)
 *     ERROR_REFUSED      the guard forbids an address, or a redirect leaves http(s)
 *     ERROR_LIMIT        the body or the headers are too large, or there are too many redirects
 *     ERROR_UNREACHABLE  no such host, no connection, a bad certificate, or a transfer that broke
 *     ERROR_TIMEOUT      the server was reached, but the deadline passed
 *     ERROR_SERVICE      the answer is not valid HTTP, or cannot be decompressed
 *     ERROR_NOT_TRIED    the host has refused an earlier request, and is still left alone
 *     ERROR_CANCELLED */
bool http_send(Arena *arena, Http *http, const HttpRequest *request, HttpResponse *response,
               Error *err);

/* How long a request for `url` would now wait for its host's pace, or for the end of its rest. */
int64_t http_delay(Arena *arena, Http *http, Str url);

/* Whether `url` is on a site that takes one request at a time. */
bool http_is_serial(Arena *arena, Str url);

/* True for 2xx, and for 304 when the request was conditional. Otherwise it explains the status:
 * ERROR_NOT_FOUND for 404 and 410, ERROR_SERVICE for the rest. */
bool http_check_status(const HttpRequest *request, const HttpResponse *response, Error *err);

#endif
