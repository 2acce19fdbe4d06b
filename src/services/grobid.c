/* A request goes to the replica that the pool chooses, and back to the pool for another if that one
 * is busy or lost. A fault on the server's side gets one more try. */
#include "services/grobid.h"

#include "base/buf.h"
#include "base/clock.h"
#include "net/url.h"
#include "services/grobid_pool.h"

enum {
    CONNECT_TIMEOUT_MS = 2 * SECOND_MS,
    PARSE_TIMEOUT_MS = 240 * SECOND_MS, /* GROBID allows 120 s for converting the PDF alone */
    MAX_FAULTS = 2,
};

struct Grobid {
    Arena *arena;
    Http *http;
    ReplicaPool pool;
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
    grobid->pool = (ReplicaPool){roster_new(settings, http), gate_new(arena)};
    return grobid;
}

void grobid_free(Grobid *grobid)
{
    if (!grobid)
        return;
    roster_free(grobid->pool.roster);
    arena_free(grobid->arena);
}

static bool find_live_replica(Arena *arena, Roster *roster, const Task *task, GrobidStatus *status,
                              Error *err)
{
    do {
        roster_refresh(roster);
        VEC_EACH (Replica *const, replica, &roster->replicas) {
            if (replica_is_up(*replica)) {
                *status = replica_status(arena, *replica);
                return true;
            }
        }
        if (!roster_expects_news(roster))
            return roster_explain(arena, roster, err);
    } while (roster_wait(roster, task, err));
    return false;
}

bool grobid_probe(Arena *arena, Grobid *grobid, const Task *task, GrobidStatus *status, Error *err)
{
    Roster *roster = grobid->pool.roster;
    pthread_mutex_lock(&roster->lock);
    bool found = find_live_replica(arena, roster, task, status, err);
    pthread_mutex_unlock(&roster->lock);
    return found;
}

GrobidStatuses grobid_survey(Arena *arena, Grobid *grobid)
{
    Roster *roster = grobid->pool.roster;
    Error ignored;
    pthread_mutex_lock(&roster->lock);
    do
        roster_refresh(roster);
    while (roster_expects_news(roster) && roster_wait(roster, NULL, &ignored));
    GrobidStatuses statuses = roster_statuses(arena, roster);
    pthread_mutex_unlock(&roster->lock);
    return statuses;
}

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
    bool parsed;
} Upload;

static Outcome explain_no_answer(Error *err)
{
    if (err->kind == ERROR_TIMEOUT)
        error_set(err, ERROR_TIMEOUT, "GROBID did not finish within %d s.",
                  (int)(PARSE_TIMEOUT_MS / SECOND_MS));
    return err->kind == ERROR_UNREACHABLE ? OUTCOME_LOST : OUTCOME_ABANDONED;
}

static Outcome send_to(Upload *upload, const Replica *replica, Error *err)
{
    HttpRequest request = grobid_request(upload->arena, replica->site->url,
                                         str_from(replica->address), upload->route, upload->task);
    request.timeout_ms = PARSE_TIMEOUT_MS;
    request.connect_timeout_ms = CONNECT_TIMEOUT_MS;
    request.accept = S("application/xml");
    request.parts = upload->form;
    request.body = upload->fields;
    if (upload->fields.len)
        request.body_type = S("application/x-www-form-urlencoded");
    task_progress(upload->task, "Parsing with GROBID");
    if (!http_send(upload->arena, upload->grobid->http, &request, &upload->response, err))
        return explain_no_answer(err);
    int status = upload->response.status;
    if (status == HTTP_UNAVAILABLE || status == HTTP_TOO_MANY_REQUESTS)
        return OUTCOME_BUSY;
    upload->parsed = check_answer(&upload->response, upload->subject, err);
    return status >= 500 && err->kind == ERROR_SERVICE ? OUTCOME_FAULT : OUTCOME_ANSWERED;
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
    ReplicaPool *pool = &upload->grobid->pool;
    Lease lease = {0};
    for (int faults = 0; faults < MAX_FAULTS;) {
        if (!lease_take(upload->arena, pool, &lease, upload->task, err))
            return false;
        Outcome outcome = send_to(upload, lease.replica, err);
        lease_give_back(pool, &lease, outcome, upload->response.retry_after_ms);
        if (outcome == OUTCOME_ANSWERED || outcome == OUTCOME_ABANDONED)
            break;
        if (outcome == OUTCOME_FAULT)
            faults++;
        if (outcome == OUTCOME_BUSY)
            task_progress(upload->task, "Waiting for GROBID, which is busy");
    }
    if (upload->parsed)
        *tei = upload->response.body;
    return upload->parsed;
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
