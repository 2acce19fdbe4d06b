/* Taking documents out of the library, so that none of their words stays in its files. */
#ifndef LECTERN_STORE_REMOVAL_H
#define LECTERN_STORE_REMOVAL_H

#include "store/store.h"

/* Removes a file with its parses and sources, and the earlier copies that it replaced. Their traces
 * stay until store_erase. */
bool store_remove(Store *store, int64_t document_id, Error *err);

/* Overwrites the traces of all that was removed, if there are any. That takes time in proportion to
 * the library's text, so call it once after several removals. */
bool store_erase(Store *store, Error *err);

#endif
