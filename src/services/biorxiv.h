/* bioRxiv and medRxiv, which share one interface. Errors are those of service_get_json. */
#ifndef LECTERN_SERVICES_BIORXIV_H
#define LECTERN_SERVICES_BIORXIV_H

#include "services/finding.h"

/* Whether a DOI is that of a preprint there. A publisher of journals has the same prefix. */
bool biorxiv_is_preprint(Arena *arena, Str doi);

/* `version` is digits, or empty for the latest. */
bool biorxiv_lookup(Inquiry *inquiry, Str doi, Str version, Finding *finding, Error *err);

#endif
