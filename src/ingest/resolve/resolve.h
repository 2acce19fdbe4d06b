/* From a paper's identifier, or a page about it, to the best that is open of the paper. */
#ifndef LECTERN_INGEST_RESOLVE_RESOLVE_H
#define LECTERN_INGEST_RESOLVE_RESOLVE_H

#include "ingest/library.h"
#include "refs/identifier.h"

typedef struct {
    Library *library;
    int64_t deadline; /* on the steady clock, for all requests together */
    const Task *task;
} ResolveRequest;

typedef struct {
    HttpResponse file; /* the full text; failing that, the paper's card or its page */
    Str card;          /* of a full text: what readers/card/card.h writes. Else empty. */
    Str trouble;       /* with no full text: what failed, if trying again may find one */
    Strs aliases;      /* of a full text: the URLs of the paper's identifiers */
} Resolved;

/* Fails with ERROR_NOT_FOUND for an identifier that nobody knows, and with ERROR_SERVICE when the
 * services failed before anything was learned. */
bool resolve_id(Arena *arena, const ResolveRequest *request, PaperId id, Resolved *resolved,
                Error *err);

/* Follows a page that has a citation_pdf_url, but not the paper's text, to that PDF. Any other
 * download, and a page whose PDF is not open, resolves to itself. */
Resolved resolve_page(Arena *arena, const ResolveRequest *request, const HttpResponse *page);

#endif
