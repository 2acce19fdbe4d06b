/* Whether a file is a library that this version can use; for the files of store/ alone. */
#ifndef LECTERN_STORE_FORMAT_H
#define LECTERN_STORE_FORMAT_H

#include "store/store.h"

/* For a connection that has read nothing yet. An empty file becomes a library, and one of an
 * earlier format is migrated, all or nothing. Anything else is refused. */
bool format_accept(Store *store, Error *err);

bool format_is_current(Store *store);

#endif
