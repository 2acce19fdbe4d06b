/* Letting go of what is no longer used.
 *
 * Downloads that are no papers, superseded copies, and GROBID's answers for files that are not
 * stored go 14 days after their last use. Papers stay, and so does whatever was not downloaded. */
#ifndef LECTERN_STORE_CLEANUP_H
#define LECTERN_STORE_CLEANUP_H

#include "store/store.h"

/* For calling after any write: it mostly finds that it ran lately, and does nothing. A failure only
 * puts it off until the next call. */
void store_clean_up(Store *store, int64_t now);

#endif
