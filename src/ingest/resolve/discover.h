/* Finding papers that the library may not have. */
#ifndef LECTERN_INGEST_RESOLVE_DISCOVER_H
#define LECTERN_INGEST_RESOLVE_DISCOVER_H

#include "services/record.h"

typedef struct {
    Records records; /* best first, and no work twice */
    Strs sources;    /* the names of the services that answered */
    Strs troubles;   /* the messages of those that did not */
} Discovery;

/* Asks Semantic Scholar for a topic or title; if that fails or finds nothing, arXiv and Crossref.
 */
Discovery discover_papers(Inquiry *inquiry, Str query, size_t limit);

#endif
