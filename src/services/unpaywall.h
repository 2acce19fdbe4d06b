/* Unpaywall, which lists the open copies of a DOI. It answers only callers who give an address, so
 * without LECTERN_EMAIL it is not asked. Errors are those of service_get_json. */
#ifndef LECTERN_SERVICES_UNPAYWALL_H
#define LECTERN_SERVICES_UNPAYWALL_H

#include "services/finding.h"

/* With no address set, it fails with ERROR_NOT_FOUND. */
bool unpaywall_lookup(Inquiry *inquiry, Str doi, Finding *finding, Error *err);

#endif
