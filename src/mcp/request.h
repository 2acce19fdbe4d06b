/* A request within an exchange, and the ways to reply to it. For protocol.c and methods.c. */
#ifndef LECTERN_MCP_REQUEST_H
#define LECTERN_MCP_REQUEST_H

#include "mcp/call.h"
#include "mcp/clients.h"

#define META "io.modelcontextprotocol/"
#define MODERN_VERSION "2026-07-28"

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_NO_RESOURCE = -32002, /* the modern era has RPC_INVALID_PARAMS for it */
    RPC_HEADER_MISMATCH = -32020,
    RPC_UNSUPPORTED_VERSION = -32022,
} RpcCode;

typedef enum {
    ERA_LEGACY = 1,
    ERA_MODERN = 2,
} Era;

struct McpServer {
    Toolbox *toolbox;
    McpOptions options;
    CallList *calls;
    /* The handshake on a transport that has no headers. */
    atomic_bool has_handshake;
    const Client *_Atomic client;
};

typedef struct {
    McpExchange *exchange;
    const json_t *id; /* NULL if it has none that is valid */
    const json_t *params;
    Era era;
    Call *call;         /* the tool call that will give the reply, if any */
    bool is_of_library; /* its result is the user's own, and changes at any time */
    json_t *reply;      /* NULL while there is none */
    McpMessageKind reply_kind;
} Request;

struct McpExchange {
    Arena *arena;
    McpServer *server;
    McpSink sink;
    const McpHeaders *headers; /* NULL for a transport that has none */
    Str session;
    VEC(Request) requests;
    Str new_session;
    bool is_batch;
    bool is_pending;
};

/* The legacy revision of that name, or else the newest. */
const char *rpc_legacy_version(Str wanted);

bool rpc_is_id(const json_t *value);
json_t *rpc_error(RpcCode code, Str message);
json_t *rpc_server_info(void);

/* A message that cannot be read tells no era, but a legacy client has shown itself by then: in its
 * handshake, or by the version that its headers name or leave out. */
bool exchange_is_from_modern_client(const McpExchange *exchange);

/* A member of the request's `_meta`, or NULL. */
const json_t *request_meta(const Request *request, const char *key);

/* A client's own words in quotation marks, cut to a length that suits an error. */
Str request_quote(const Request *request, Str words);

/* These three take the reference to the JSON value. `key` is "result" or "error". */
void request_set_reply(Request *request, McpMessageKind kind, const char *key, json_t *value);
void request_succeed(Request *request, json_t *result);
void request_succeed_cacheably(Request *request, json_t *result);

void request_fail(Request *request, const Error *err);

/* Fails a request that is not well formed. */
void request_refuse(Request *request, RpcCode code, Str message);

#endif
