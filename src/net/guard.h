/* The address guard: a document's URL may lead only to the public internet, so that a page or a
 * prompt cannot make lectern read from this machine or its network. These functions only judge;
 * net/transfer.c asks them about each address before it opens a socket. */
#ifndef LECTERN_NET_GUARD_H
#define LECTERN_NET_GUARD_H

#include "base/str.h"

#include <sys/socket.h>

/* NULL for a public address. Otherwise what it is instead, such as "loopback" or "private". */
const char *guard_classify(const struct sockaddr *address);

/* Whether a name can mean something only inside a network, as "wiki" and "printer.local" do. */
bool guard_is_local_name(Str host);

/* Whether a list of host[:port] entries has this host and port. */
bool guard_allows(Arena *arena, const Strs *allowed, Str host, int port);

#endif
