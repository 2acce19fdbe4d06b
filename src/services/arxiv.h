/* arXiv's catalogue, which allows one request in three seconds. A record's year is that of the
 * first version, and its DOI the publisher's. Errors are those of service_get_json. */
#ifndef LECTERN_SERVICES_ARXIV_H
#define LECTERN_SERVICES_ARXIV_H

#include "services/record.h"

/* `id` is bare, as in 1706.03762. */
bool arxiv_lookup(Inquiry *inquiry, Str id, Record *record, Error *err);

/* The papers that have all the telling words of `query`, best first. */
bool arxiv_search(Inquiry *inquiry, Str query, size_t limit, Records *records, Error *err);

#endif
