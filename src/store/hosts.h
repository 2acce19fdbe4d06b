/* What is remembered of hosts, so that all processes keep one pace and heed one refusal. Each
 * function says whether it worked; net/pace.h does without the store when it does not. */
#ifndef LECTERN_STORE_HOSTS_H
#define LECTERN_STORE_HOSTS_H

#include "net/pace.h"
#include "store/store.h"

/* The record of a host that has none is zeroed. */
bool store_find_host(Store *store, Str host, HostRecord *record);

/* Changes a host's record in one transaction. Also drops the records that are a day old. */
bool store_revise_host(Store *store, Str host, HostChange *change, void *argument);

#endif
