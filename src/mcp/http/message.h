/* Reading a request's headers, and making responses, with libmicrohttpd. */
#ifndef LECTERN_MCP_HTTP_MESSAGE_H
#define LECTERN_MCP_HTTP_MESSAGE_H

#include "base/str.h"

#include <microhttpd.h>

typedef struct MHD_Connection HttpConnection;

typedef struct {
    unsigned status;
    struct MHD_Response *content; /* NULL if it could not be made, which ends the connection */
} HttpAnswer;

typedef enum {
    REFUSAL_NONE,
    REFUSAL_HOST,
    REFUSAL_ORIGIN,
    REFUSAL_FORGERY,
    REFUSAL_LARGE_FORM,
    REFUSAL_TOKEN,
    REFUSAL_PATH,
    REFUSAL_NOT_POST,
    REFUSAL_NOT_GET,
    REFUSAL_NOT_JSON,
    REFUSAL_TOO_LARGE,
    REFUSAL_UPLOADS,
    REFUSAL_CONNECTIONS,
    REFUSAL_CALLS,
    REFUSAL_SLOW_CALLS,
    REFUSAL_STOPPING,
} Refusal;

/* Empty when the request has no such header. */
Str message_header(HttpConnection *connection, const char *name);

/* An answer with a copy of `json`, which may be empty. */
HttpAnswer message_json(unsigned status, Str json);

/* An answer with the refusal's status, and a JSON-RPC error that says what to do. */
HttpAnswer message_refusal(Refusal refusal);

void message_add_header(HttpAnswer answer, const char *name, const char *value);

/* Queues the answer, and releases it. */
enum MHD_Result message_send(HttpConnection *connection, HttpAnswer answer);

#endif
