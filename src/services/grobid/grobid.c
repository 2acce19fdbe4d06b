/* What is asked of GROBID. upload.c sends it, pool.c chooses the replica, and
 * roster.c knows which are up. */
#include "services/grobid/grobid.h"

#include "base/buf.h"
#include "services/grobid/upload.h"
#include "text/url.h"

struct Grobid {
    Arena *arena;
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

Grobid *grobid_new(const Settings *settings, Http *http)
{
    Arena *arena = arena_new();
    Grobid *grobid = NEW(arena, Grobid);
    grobid->arena = arena;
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

static HttpParts new_form(Arena *arena, Str pdf)
{
    HttpParts form = {0};
    VEC_PUSH(arena, &form, (HttpPart){"input", pdf, "document.pdf", "application/pdf"});
    for (size_t i = 0; i < COUNT_OF(FORM_FIELDS); i++)
        VEC_PUSH(arena, &form, (HttpPart){FORM_FIELDS[i].name, str_from(FORM_FIELDS[i].value)});
    return form;
}

bool grobid_process_pdf(Arena *arena, Grobid *grobid, Str pdf, const Task *task, Str *tei,
                        Error *err)
{
    Upload upload = {
        .route = "processFulltextDocument", .subject = "this PDF", .form = new_form(arena, pdf)};
    return upload_send(arena, &grobid->pool, &upload, task, tei, err);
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
    Upload upload = {
        .route = "processCitationList", .subject = "these references", .fields = buf_str(&fields)};
    return upload_send(arena, &grobid->pool, &upload, task, tei, err);
}
