/* The client for GROBID, a server that turns a paper's PDF into TEI.
 *
 * It asks for coordinates and raw citations, and turns consolidation off, so that GROBID tells no
 * third party what is being read. A server is sent nothing until it has answered "true" at
 * /api/isalive. Error messages are short enough to be shown as the reason for a
 * fallback. */
#ifndef LECTERN_SERVICES_GROBID_GROBID_H
#define LECTERN_SERVICES_GROBID_GROBID_H

#include "net/http.h"

/* The replicas, which are all the addresses of all the URLs in GROBID_URL, with their health and
 * their load. Threads may share it. */
typedef struct Grobid Grobid;

typedef struct {
    Str name;            /* the base URL without credentials, and the address if it was looked up */
    const char *trouble; /* why it is down, such as "is not ready"; NULL when it is up */
    Str version;         /* such as 0.9.1; empty when the server does not say */
} GrobidStatus;

typedef VEC(GrobidStatus) GrobidStatuses;

/* Makes no request. `settings` and `http` must outlive it. */
Grobid *grobid_new(const Settings *settings, Http *http);

/* NULL is ignored. */
void grobid_free(Grobid *grobid);

/* Finds a replica that is up. Learning that none is costs under a second, and either verdict is
 * remembered for some seconds, so a batch pays once and a second call is free. Fails with
 * ERROR_UNREACHABLE when none is up, or GROBID is turned off. */
bool grobid_probe(Arena *arena, Grobid *grobid, const Task *task, GrobidStatus *status, Error *err);

/* The state of every replica; none when GROBID is turned off. */
GrobidStatuses grobid_survey(Arena *arena, Grobid *grobid);

/* Waits its turn, and sends a PDF to the least loaded replica, or to another if that one dies or
 * is busy. `*tei` is the answer
 * as it came, which may still be broken XML. The kind of error says whether to ask again:
 *
 *     ERROR_BAD_INPUT    GROBID refuses this file, and always will
 *     ERROR_UNREACHABLE  no server is up
 *     ERROR_SERVICE      GROBID failed or stayed busy, which may pass
 *     ERROR_TIMEOUT      GROBID took too long
 *     ERROR_LIMIT        the answer is too large
 *     ERROR_CANCELLED */
bool grobid_process_pdf(Arena *arena, Grobid *grobid, Str pdf, const Task *task, Str *tei,
                        Error *err);

/* The same for the entries of a bibliography, none of them blank. `*tei` lists them in order. */
bool grobid_process_references(Arena *arena, Grobid *grobid, const Strs *entries, const Task *task,
                               Str *tei, Error *err);

#endif
