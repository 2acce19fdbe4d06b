/* A probe asks /api/isalive, and then /api/version of a server that says it is. */
#include "services/grobid/health.h"

#include "base/regex.h"
#include "net/payload.h"

#include <stdio.h>

HttpRequest grobid_request(Arena *arena, Str base, Str address, const char *route, const Task *task)
{
    return (HttpRequest){
        .url = str_format(arena, "%.*s/api/%s", STR_ARG(base), route),
        .address = address,
        .timeout_ms = GROBID_PROBE_MS,
        .task = task,
        .trusted = true,
        .no_retry = true,
        .stays_on_origin = true,
    };
}

/* Newer releases answer in JSON, older ones in plain text. */
static Str ask_version(Arena *arena, Http *http, HttpRequest request)
{
    HttpResponse response;
    Error ignored;
    if (!http_send(arena, http, &request, &response, &ignored) || response.status != HTTP_OK)
        return S("");
    Str version = json_member_str(payload_parse_answer(arena, response.body), "version");
    if (!version.len)
        version = str_trim(response.body);
    return regex_test(arena, "^[0-9][0-9A-Za-z.+-]*$", version) ? version : S("");
}

/* Any program may listen at GROBID's address, and only GROBID is to be given the user's files. */
static Health ask_alive(Arena *arena, Http *http, HttpRequest request)
{
    HttpResponse response;
    Error failure;
    if (!http_send(arena, http, &request, &response, &failure))
        return (Health){failure.kind == ERROR_TIMEOUT ? "does not answer" : "is not reachable"};
    Str body = str_trim(response.body);
    if (response.status == HTTP_UNAVAILABLE || str_equal(body, S("false")))
        return (Health){"is not ready"};
    if (response.status >= 500 && response.status != 501)
        return (Health){"is failing"};
    if (response.status != HTTP_OK || !str_equal(body, S("true")))
        return (Health){"is sent nothing, as it does not answer \"true\" at /api/isalive"};
    return (Health){0};
}

Health grobid_health(Http *http, Str base, Str address, const Task *task)
{
    Arena *arena = arena_new();
    Health health = ask_alive(arena, http, grobid_request(arena, base, address, "isalive", task));
    if (!health.trouble) {
        Str version =
            ask_version(arena, http, grobid_request(arena, base, address, "version", task));
        (void)snprintf(health.version, sizeof health.version, "%.*s", STR_ARG(version));
    }
    arena_free(arena);
    return health;
}
