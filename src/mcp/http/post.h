/* The answer to a POST whose body has arrived: JSON if it is ready soon, or else a stream. */
#ifndef LECTERN_MCP_HTTP_POST_H
#define LECTERN_MCP_HTTP_POST_H

#include "mcp/http/message.h"
#include "mcp/protocol.h"

/* What all posts share. */
typedef struct {
    McpServer *server;
    int64_t heartbeat_ms;     /* the longest silence in a stream */
    atomic_size_t calls;      /* posts whose tools are running */
    atomic_size_t slow_calls; /* those of them that have proved slow */
    atomic_bool is_closed;    /* set it to cancel them all */
} Endpoint;

/* May block. Keeps nothing of `body`. The answer lives on `arena`, and freeing that waits for the
 * tools to end. */
HttpAnswer post_answer(Arena *arena, Endpoint *endpoint, HttpConnection *connection, Str body);

#endif
