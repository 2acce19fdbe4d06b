/* One request and its answer, on libcurl: no redirect and no retry. For use inside net/. */
#ifndef LECTERN_NET_TRANSFER_H
#define LECTERN_NET_TRANSFER_H

#include "net/http.h"
#include "net/route.h"

#include <curl/curl.h>

typedef struct {
    /* Set by the caller, who zeroes the rest. */
    Arena *arena;
    CURLSH *cookies; /* of this chain of redirects */
    CURLM *multi;    /* holds the open connections */
    const HttpRequest *request;
    const Route *route;
    int64_t deadline; /* on the steady clock */

    /* The outcome. */
    HttpResponse response;
    Str location;  /* where a redirect leads; else empty */
    bool may_pass; /* it failed, but the connection merely broke */
} Transfer;

/* True for any complete answer. Errors are as for http_send. */
bool transfer_run(Transfer *transfer, Error *err);

#endif
