/* Each server has a verdict, up or down, that a quick probe renews when it grows old. A PDF goes to
 * the first server that is up and not busy; while all are busy, the wait doubles. */
#include "services/grobid.h"

#include "base/buf.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/regex.h"
#include "net/url.h"

#include <pthread.h>
#include <stdio.h>

enum {
    PROBE_TIMEOUT_MS = 800,
    UP_MEMORY_MS = 30 * SECOND_MS,
    DOWN_MEMORY_MS = 10 * SECOND_MS,
    CONNECT_TIMEOUT_MS = 2 * SECOND_MS,
    PARSE_TIMEOUT_MS = 240 * SECOND_MS, /* GROBID allows 120 s for converting the PDF alone */
    FIRST_BACKOFF_MS = SECOND_MS,
    MAX_BACKOFF_MS = 10 * SECOND_MS,
    MAX_BUSY_WAITS = 5,
    VERSION_SIZE = 32,
};

typedef struct {
    const char *trouble; /* why it is down, to follow "GROBID at URL"; NULL when it is up */
    bool confirmed;
    char version[VERSION_SIZE];
    int64_t expires; /* on the steady clock */
} Verdict;

typedef struct {
    Str url;
    Str shown_url;
    Verdict verdict;
} Server;

struct Grobid {
    Arena *arena;
    Http *http;
    VEC(Server) servers;
    pthread_mutex_t lock; /* over the verdicts; held while probing, so that threads share a probe */
};

static const struct {
    const char *name, *value;
} FORM_FIELDS[] = {
    {"consolidateHeader", "0"},    {"consolidateCitations", "0"},    {"consolidateFunders", "0"},
    {"includeRawCitations", "1"},  {"includeRawAffiliations", "1"},  {"teiCoordinates", "head"},
    {"teiCoordinates", "p"},       {"teiCoordinates", "note"},       {"teiCoordinates", "figure"},
    {"teiCoordinates", "formula"}, {"teiCoordinates", "biblStruct"}, {"teiCoordinates", "ref"},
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

Grobid *grobid_new(const Settings *settings, Http *http)
{
    Arena *arena = arena_new();
    Grobid *grobid = NEW(arena, Grobid);
    grobid->arena = arena;
    grobid->http = http;
    VEC_EACH (const Str, url, &settings->grobid_urls) {
        Str shown_url = str_trim_end(url_without_credentials(arena, *url), "/");
        VEC_PUSH(arena, &grobid->servers, (Server){.url = *url, .shown_url = shown_url});
    }
    pthread_mutex_init(&grobid->lock, NULL);
    return grobid;
}

void grobid_free(Grobid *grobid)
{
    if (!grobid)
        return;
    pthread_mutex_destroy(&grobid->lock);
    arena_free(grobid->arena);
}

static HttpRequest new_request(Arena *arena, const Server *server, const char *route,
                               const Task *task)
{
    return (HttpRequest){
        .url = str_format(arena, "%.*s/api/%s", STR_ARG(server->url), route),
        .timeout_ms = PROBE_TIMEOUT_MS,
        .task = task,
        .trusted = true,
        .no_retry = true,
    };
}

/* Newer releases answer in JSON, older ones in plain text. */
static Str ask_version(Arena *arena, Http *http, const Server *server, const Task *task)
{
    HttpRequest request = new_request(arena, server, "version", task);
    HttpResponse response;
    Error ignored;
    if (!http_send(arena, http, &request, &response, &ignored) || response.status != HTTP_OK)
        return S("");
    Str version = json_member_str(json_parse(arena, response.body), "version");
    if (!version.len)
        version = str_trim(response.body);
    return regex_test(arena, "^[0-9][0-9A-Za-z.+-]*$", version) ? version : S("");
}

/* A gateway may pass on the full-text route alone, so a missing health route is not "down". */
static const char *read_health(const HttpResponse *response)
{
    if (response->status == HTTP_UNAVAILABLE || str_equal(str_trim(response->body), S("false")))
        return "is not ready";
    return response->status >= 500 && response->status != 501 ? "is failing" : NULL;
}

static Verdict down(const char *trouble)
{
    return (Verdict){.trouble = trouble, .expires = clock_steady_ms() + DOWN_MEMORY_MS};
}

static Verdict probe(Arena *arena, Http *http, const Server *server, const Task *task)
{
    HttpRequest request = new_request(arena, server, "isalive", task);
    HttpResponse response;
    Error failure;
    if (!http_send(arena, http, &request, &response, &failure)) {
        if (failure.kind == ERROR_CANCELLED)
            return (Verdict){.trouble = "was not asked"}; /* and it has expired already */
        return down(failure.kind == ERROR_TIMEOUT ? "does not answer" : "is not reachable");
    }
    const char *trouble = read_health(&response);
    if (trouble)
        return down(trouble);
    Verdict verdict = {
        .confirmed = str_equal(str_trim(response.body), S("true")),
        .expires = clock_steady_ms() + UP_MEMORY_MS,
    };
    Str version = verdict.confirmed ? ask_version(arena, http, server, task) : S("");
    (void)snprintf(verdict.version, sizeof verdict.version, "%.*s", STR_ARG(version));
    return verdict;
}

static bool check_server(Arena *arena, Grobid *grobid, Server *server, const Task *task,
                         GrobidStatus *status, Error *err)
{
    pthread_mutex_lock(&grobid->lock);
    if (clock_steady_ms() >= server->verdict.expires)
        server->verdict = probe(arena, grobid->http, server, task);
    Verdict verdict = server->verdict;
    pthread_mutex_unlock(&grobid->lock);

    if (!task_check(task, err))
        return false;
    if (verdict.trouble)
        return FAIL(err, ERROR_UNREACHABLE, "GROBID at %.*s %s.", STR_ARG(server->shown_url),
                    verdict.trouble);
    *status = (GrobidStatus){.url = str_copy(arena, server->shown_url),
                             .version = str_copy(arena, str_from(verdict.version)),
                             .confirmed = verdict.confirmed};
    return true;
}

bool grobid_probe(Arena *arena, Grobid *grobid, const Task *task, GrobidStatus *status, Error *err)
{
    if (!grobid->servers.count)
        return FAIL(err, ERROR_UNREACHABLE, "GROBID is turned off (GROBID_URL is empty).");
    VEC_EACH (Server, server, &grobid->servers)
        if (check_server(arena, grobid, server, task, status, err))
            return true;
    return false;
}

/* The code may come as "[CODE] text" with a 500, or inside JSON with a 400 or 409. */
static bool check_answer(const HttpResponse *response, const char *subject, Error *err)
{
    int status = response->status;
    if (status == HTTP_OK)
        return response->body.len || FAIL(err, ERROR_SERVICE, "GROBID sent an empty answer.");
    if (status == HTTP_NO_CONTENT)
        return FAIL(err, ERROR_BAD_INPUT, "GROBID found nothing to extract in %s.", subject);
    if (status == HTTP_UNAVAILABLE || status == HTTP_TOO_MANY_REQUESTS)
        return FAIL(err, ERROR_SERVICE, "GROBID stayed busy (HTTP %d).", status);
    for (size_t i = 0; i < COUNT_OF(FAILURES); i++)
        if (str_contains(response->body, str_from(FAILURES[i].code)))
            return FAIL(err, FAILURES[i].kind, "GROBID %s (HTTP %d, %s).", FAILURES[i].meaning,
                        status, FAILURES[i].code);
    if (status >= 500)
        return FAIL(err, ERROR_SERVICE, "GROBID failed on %s (HTTP %d).", subject, status);
    return FAIL(err, ERROR_SERVICE,
                "GROBID did not accept the request (HTTP %d); check GROBID_URL.", status);
}

/* One PDF, or one list of references, on its way. */
typedef struct {
    Arena *arena;
    Grobid *grobid;
    const Task *task;
    const char *route;
    const char *subject; /* what a message calls it */
    HttpParts form;
    Str fields;            /* URL-encoded, in place of `form` */
    HttpResponse response; /* the latest */
} Upload;

typedef enum {
    OUTCOME_PARSED,
    OUTCOME_FAILED,
    OUTCOME_BUSY,
    OUTCOME_DOWN,
} Outcome;

static Outcome explain_no_answer(Grobid *grobid, Server *server, Error *err)
{
    if (err->kind == ERROR_TIMEOUT)
        error_set(err, ERROR_TIMEOUT, "GROBID did not finish within %d s.",
                  (int)(PARSE_TIMEOUT_MS / SECOND_MS));
    if (err->kind != ERROR_UNREACHABLE)
        return OUTCOME_FAILED;
    pthread_mutex_lock(&grobid->lock);
    server->verdict = down("stopped answering");
    pthread_mutex_unlock(&grobid->lock);
    error_set(err, ERROR_UNREACHABLE, "GROBID at %.*s stopped answering.",
              STR_ARG(server->shown_url));
    return OUTCOME_DOWN;
}

static Outcome send_once(Upload *upload, Server *server, Error *err)
{
    HttpRequest request = new_request(upload->arena, server, upload->route, upload->task);
    request.timeout_ms = PARSE_TIMEOUT_MS;
    request.connect_timeout_ms = CONNECT_TIMEOUT_MS;
    request.accept = S("application/xml");
    request.parts = upload->form;
    request.body = upload->fields;
    if (upload->fields.len)
        request.body_type = S("application/x-www-form-urlencoded");
    task_progress(upload->task, "Parsing with GROBID");
    if (!http_send(upload->arena, upload->grobid->http, &request, &upload->response, err))
        return explain_no_answer(upload->grobid, server, err);
    if (check_answer(&upload->response, upload->subject, err))
        return OUTCOME_PARSED;
    int status = upload->response.status;
    return status == HTTP_UNAVAILABLE || status == HTTP_TOO_MANY_REQUESTS ? OUTCOME_BUSY
                                                                          : OUTCOME_FAILED;
}

/* A fault on the server's side gets one more try. */
static Outcome send_to(Upload *upload, Server *server, Error *err)
{
    Outcome outcome = send_once(upload, server, err);
    if (outcome == OUTCOME_FAILED && err->kind == ERROR_SERVICE && upload->response.status >= 500)
        return send_once(upload, server, err);
    return outcome;
}

/* Offers the PDF to each server in turn, until one parses it or fails on it. */
static Outcome send_to_any(Upload *upload, Error *err)
{
    Error busy = {0};
    VEC_EACH (Server, server, &upload->grobid->servers) {
        GrobidStatus status;
        if (!check_server(upload->arena, upload->grobid, server, upload->task, &status, err))
            continue;
        Outcome outcome = send_to(upload, server, err);
        if (outcome == OUTCOME_BUSY)
            busy = *err;
        else if (outcome != OUTCOME_DOWN)
            return outcome;
    }
    if (busy.kind == ERROR_NONE)
        return OUTCOME_DOWN;
    *err = busy;
    return OUTCOME_BUSY;
}

static HttpParts new_form(Arena *arena, Str pdf)
{
    HttpParts form = {0};
    VEC_PUSH(arena, &form, (HttpPart){"input", pdf, "document.pdf", "application/pdf"});
    for (size_t i = 0; i < COUNT_OF(FORM_FIELDS); i++)
        VEC_PUSH(arena, &form, (HttpPart){FORM_FIELDS[i].name, str_from(FORM_FIELDS[i].value)});
    return form;
}

static bool send_when_free(Upload *upload, Str *tei, Error *err)
{
    GrobidStatus status;
    if (!grobid_probe(upload->arena, upload->grobid, upload->task, &status, err))
        return false;
    Outcome outcome = send_to_any(upload, err);
    for (int waits = 0; outcome == OUTCOME_BUSY && waits < MAX_BUSY_WAITS; waits++) {
        int64_t asked = upload->response.retry_after_ms;
        int64_t delay = asked ? asked : (int64_t)FIRST_BACKOFF_MS << waits;
        task_progress(upload->task, "Waiting for GROBID, which is busy");
        if (!task_sleep(upload->task, MIN(delay, MAX_BACKOFF_MS), err))
            return false;
        outcome = send_to_any(upload, err);
    }
    if (outcome != OUTCOME_PARSED)
        return false;
    *tei = upload->response.body;
    return true;
}

bool grobid_process_pdf(Arena *arena, Grobid *grobid, Str pdf, const Task *task, Str *tei,
                        Error *err)
{
    Upload upload = {arena,
                     grobid,
                     task,
                     .route = "processFulltextDocument",
                     .subject = "this PDF",
                     .form = new_form(arena, pdf)};
    return send_when_free(&upload, tei, err);
}

bool grobid_process_references(Arena *arena, Grobid *grobid, const Strs *entries, const Task *task,
                               Str *tei, Error *err)
{
    Buf fields = buf_new(arena);
    buf_add(&fields, S("consolidateCitations=0&includeRawCitations=1"));
    VEC_EACH (const Str, entry, entries) {
        buf_add(&fields, S("&citations="));
        buf_add(&fields, url_encode(arena, *entry, ""));
    }
    Upload upload = {arena,
                     grobid,
                     task,
                     .route = "processCitationList",
                     .subject = "these references",
                     .fields = buf_str(&fields)};
    return send_when_free(&upload, tei, err);
}
