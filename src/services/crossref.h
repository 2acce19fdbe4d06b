/* Crossref, which knows what publishers have deposited for their DOIs. LECTERN_EMAIL, if set, goes
 * with each request, and earns a faster pace. Errors are those of service_get_json. */
#ifndef LECTERN_SERVICES_CROSSREF_H
#define LECTERN_SERVICES_CROSSREF_H

#include "services/record.h"

/* `doi` is bare. ERROR_NOT_FOUND also meets the DOIs of other agencies, such as DataCite. */
bool crossref_lookup(Inquiry *inquiry, Str doi, Record *record, Error *err);

/* The works nearest to a reference, a title or a topic, best first. Even the first may be another
 * work altogether. */
bool crossref_search(Inquiry *inquiry, Str text, size_t limit, Records *records, Error *err);

#endif
