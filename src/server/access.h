/* Who can reach the HTTP server: where it listens, and whose requests it takes. */
#ifndef LECTERN_SERVER_ACCESS_H
#define LECTERN_SERVER_ACCESS_H

#include "server/server.h"

typedef struct {
    int socket; /* listening; the caller closes it */
    Str url;    /* of the server, with the port that was bound */
    bool is_loopback;
} Listener;

/* Binds nothing unless the options permit that address. */
bool access_listen(Arena *arena, const McpHttpOptions *options, Listener *listener, Error *err);

/* Whether a Host header is localhost or a loopback address, with any port. */
bool access_is_local_host(Arena *arena, Str host);

/* Whether an Origin header is that of a page on such a host. */
bool access_is_local_origin(Arena *arena, Str origin);

/* The time that these take tells nothing of the secret. The second is for an Authorization header.
 */
bool access_is_secret(Arena *arena, Str given, Str secret);
bool access_bears_token(Arena *arena, Str authorization, Str token);

#endif
