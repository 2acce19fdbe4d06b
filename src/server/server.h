/* MCP on Streamable HTTP at /mcp, with /healthz and the reading room beside it. */
#ifndef LECTERN_SERVER_SERVER_H
#define LECTERN_SERVER_SERVER_H

#include "mcp/protocol.h"

typedef struct {
    Str address;        /* PORT, :PORT, HOST:PORT or [IPV6]:PORT; port 0 picks a free one */
    Str token;          /* if there is one, clients must show it */
    bool no_auth;       /* lets an address beyond loopback do without a token */
    unsigned idle_secs; /* after which a silent connection is closed; above 0 */
    void (*on_ready)(void *listener, Str url); /* with the address of the server's root */
    void *listener;
} McpHttpOptions;

enum {
    SERVER_IDLE_SECS = 60
};

/* Serves until SIGTERM or SIGINT. It takes over those signals, so a process may call it once. */
bool mcp_serve_http(Toolbox *toolbox, McpOptions options, const McpHttpOptions *http, Error *err);

#endif
