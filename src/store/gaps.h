/* When SQLite moves rows between pages, it may leave copies of them in a page's unused room, and
 * secure_delete does not reach those: about one removal in a hundred leaves words there. VACUUM
 * would, but it rewrites every stored PDF, and needs twice the library's size on a disk that the
 * user may be trying to clear. */
#ifndef LECTERN_STORE_GAPS_H
#define LECTERN_STORE_GAPS_H

#include "store/store.h"

/* Writes zeros over the unused room of each page of every table and index. SQLite never reads those
 * bytes, so readers may go on and an interruption does no harm. The caller must be in a write
 * transaction that has changed nothing, and the log must be empty. */
void gaps_wipe(Store *store);

#endif
