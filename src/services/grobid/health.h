/* Asking one GROBID server whether it is up. For use by the GROBID client alone. */
#ifndef LECTERN_SERVICES_GROBID_HEALTH_H
#define LECTERN_SERVICES_GROBID_HEALTH_H

#include "net/http.h"

enum {
    GROBID_PROBE_MS = 800,
    GROBID_VERSION_SIZE = 32,
};

typedef struct {
    const char *trouble; /* why it is down, to follow "GROBID at URL"; NULL when it is up */
    char version[GROBID_VERSION_SIZE];
} Health;

/* A request for /api/`route` under `base`, with a probe's deadline. `address` may be empty. No
 * other server may answer in its place, so it follows no redirect to one. */
HttpRequest grobid_request(Arena *arena, Str base, Str address, const char *route,
                           const Task *task);

/* A server that is down costs at most GROBID_PROBE_MS. */
Health grobid_health(Http *http, Str base, Str address, const Task *task);

#endif
