/* Looking for damage anywhere in the library. */
#ifndef LECTERN_STORE_CHECK_H
#define LECTERN_STORE_CHECK_H

#include "store/store.h"

/* Reads the whole file, and fails with the first damage that it finds. */
bool store_check(Store *store, Error *err);

/* Fails with the cause if the library was opened only for reading. */
bool store_check_writable(const Store *store, Error *err);

#endif
