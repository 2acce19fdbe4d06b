/* MCP's tools, prompts and resources, in both eras and for any transport.
 *
 * A transport hands over one JSON-RPC message, or one batch, in two steps. `mcp_receive` answers
 * all that takes no time. If a tool is still to run, `mcp_run` does that, on any thread:
 *
 *     McpExchange *exchange = mcp_receive(arena, server, text, sink);
 *     if (mcp_is_pending(exchange))
 *         mcp_run(exchange);
 *
 * A transport that receives in order thus knows that a call is registered before the message that
 * cancels it arrives. */
#ifndef LECTERN_MCP_PROTOCOL_H
#define LECTERN_MCP_PROTOCOL_H

#include "base/limits.h"
#include "tools/tools.h"

enum {
    /* The largest PDF in base64, with room for escaped line breaks and the envelope. */
    MCP_MAX_MESSAGE_BYTES = LIMIT_PDF_BYTES / 2 * 3,
};

typedef struct {
    bool list_fetch_text;
} McpOptions;

/* What a message to the client is. A reply's value is the status that HTTP gives it. */
typedef enum {
    MCP_NOTIFICATION = 0,
    MCP_REPLY = 200,
    MCP_REPLY_BAD_REQUEST = 400,
    MCP_REPLY_NOT_FOUND = 404,
    MCP_REPLY_TOO_LARGE = 413,
} McpMessageKind;

/* Takes an exchange's notifications and then its one reply, each as JSON on one line. There is no
 * reply to a notification or a cancelled call. `send` may be called from any thread. */
typedef struct {
    void (*send)(void *client, McpMessageKind kind, Str message);
    void *client;
} McpSink;

/* What HTTP says beside the body. The modern era wants the first three to agree with it. */
typedef struct {
    Str version;
    Str method;
    Str name;
    Str session; /* a message can cancel only the calls that came with the same one */
    Str user_agent;
} McpHeaders;

/* The calls in progress. Any number of threads may use it at once. */
typedef struct McpServer McpServer;

/* One message or batch, from its arrival to its reply. */
typedef struct McpExchange McpExchange;

McpServer *mcp_server_new(Arena *arena, Toolbox *toolbox, McpOptions options);

/* Cancels every call in progress, as when the client is gone. */
void mcp_server_cancel_all(McpServer *server);

/* The exchange lives in `arena`, and keeps nothing of `text`. Of a message that is over
 * MCP_MAX_MESSAGE_BYTES, pass any longer prefix: it gets an error that names the limit. */
McpExchange *mcp_receive(Arena *arena, McpServer *server, Str text, McpSink sink);

/* The same, for a message that came with headers. They must live as long as the exchange. */
McpExchange *mcp_receive_with(Arena *arena, McpServer *server, Str text, const McpHeaders *headers,
                              McpSink sink);

/* The session that the reply to a legacy handshake names; empty for any other exchange. */
Str mcp_new_session(const McpExchange *exchange);

/* Whether the exchange is of the modern era, in which a client cancels by hanging up. */
bool mcp_is_modern(const McpExchange *exchange);

/* Cancels the exchange's calls. Any thread may do this, also during `mcp_run`. */
void mcp_cancel(const McpExchange *exchange);

/* Whether the exchange needs `mcp_run`, which must then come before its arena is freed. */
bool mcp_is_pending(const McpExchange *exchange);

/* Runs the tools that were called, in order, and sends the reply. */
void mcp_run(McpExchange *exchange);

#endif
