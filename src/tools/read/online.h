/* What the argument `online` adds to the modes references and cited_by. A service that fails is
 * named in the reply, and takes nothing from what is stored. */
#ifndef LECTERN_TOOLS_READ_ONLINE_H
#define LECTERN_TOOLS_READ_ONLINE_H

#include "tools/read/answer.h"

/* Gives `entries` the identifiers that the services know, records those in the library, and says in
 * the reply how it went. */
bool online_resolve_entries(Answer *answer, References *entries, Error *err);

/* Writes `flow`, which has the library's citations, and then Semantic Scholar's. Past its first
 * page, only those. */
bool online_add_citations(Answer *answer, Flow *flow, Error *err);

#endif
