/* The addresses behind a URL's host name, for a caller that chooses among them itself and passes
 * its choice as `HttpRequest.address`. */
#ifndef LECTERN_NET_LOOKUP_H
#define LECTERN_NET_LOOKUP_H

#include "base/settings.h"
#include "base/task.h"

/* The name to look up for `url`. Empty when there is nothing to choose: the host is an address or
 * localhost, or the request goes to a mirror or through a proxy. */
Str lookup_name(Arena *arena, const Settings *settings, Str url);

/* Every address of `name`, as a URL spells it: 10.0.0.1 or [fd00::1]. None when the name is
 * unknown, or the task is cancelled, which ends the wait however slow the resolver is. */
Strs lookup_addresses(Arena *arena, Str name, const Task *task);

#endif
