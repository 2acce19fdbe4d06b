/* A publisher's or repository's page about one paper. */
#ifndef LECTERN_INGEST_RESOLVE_LANDING_H
#define LECTERN_INGEST_RESOLVE_LANDING_H

#include "net/http.h"
#include "readers/card/card.h"

typedef struct {
    Card card; /* from its citation_* tags; no title if it has none */
    Str pdf_url;
    bool has_full_text;
} Landing;

/* False for what is no web page, and for a bot challenge. */
bool landing_read(Arena *arena, const HttpResponse *response, Landing *landing);

#endif
