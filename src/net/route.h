/* Where a request for a URL really goes: to a mirror or not, through a proxy or not, and whether
 * the guard watches it. For use inside net/. */
#ifndef LECTERN_NET_ROUTE_H
#define LECTERN_NET_ROUTE_H

#include "base/settings.h"
#include "text/url.h"

typedef struct {
    Str url;              /* as asked for */
    Str target;           /* as sent, which differs for a mirror */
    UrlParts parts;       /* of `target` */
    Str name;             /* host[:port] of `target`, for messages */
    const Mirror *mirror; /* or NULL */
    Str proxy;            /* empty for a direct connection */
    bool guarded;
} Route;

/* `url` is normalized. A `trusted` one is not guarded, and nor is a mirror or an allowed host. */
bool route_plan(Arena *arena, const Settings *settings, Str url, bool trusted, Route *route,
                Error *err);

/* The normalized URL that a Location header means; empty when it is no http(s) URL. A mirror's
 * redirect to itself comes back in terms of the origin that it stands for. */
Str route_redirect(Arena *arena, const Route *route, Str location);

#endif
