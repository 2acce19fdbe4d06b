/* The cache of what scholarly services have answered. Times are on the wall clock. A failure of the
 * store counts as a miss, since the service can be asked again. */
#ifndef LECTERN_STORE_ANSWERS_H
#define LECTERN_STORE_ANSWERS_H

#include "store/store.h"

bool store_find_answer(Arena *arena, Store *store, Str url, int64_t now, Str *body);

/* Also drops the answers that have expired. */
void store_keep_answer(Store *store, Str url, Str body, int64_t now, int64_t keep_ms);

#endif
