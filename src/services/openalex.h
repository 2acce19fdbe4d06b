/* OpenAlex, which lists the open copies of works in every field. OPENALEX_API_KEY, if set, goes
 * with each request. Errors are those of service_get_json. */
#ifndef LECTERN_SERVICES_OPENALEX_H
#define LECTERN_SERVICES_OPENALEX_H

#include "services/finding.h"

/* Asks by the DOI of `work`, or else by its PMID. */
bool openalex_lookup(Inquiry *inquiry, const Work *work, Finding *finding, Error *err);

#endif
