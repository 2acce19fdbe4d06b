/* The modern era adds members of its own to each result, and has other codes for some errors. */
#include "mcp/request.h"

#include "base/utf8.h"

/* Newest first. */
static const char *const LEGACY_VERSIONS[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                              "2024-11-05"};

enum {
    MAX_QUOTED_BYTES = 128,
    LIST_TTL_MS = 60 * 60 * 1000, /* the lists change only when the program does */
};

const char *rpc_legacy_version(Str wanted)
{
    int known = str_lookup(wanted, LEGACY_VERSIONS, COUNT_OF(LEGACY_VERSIONS));
    return LEGACY_VERSIONS[MAX(known, 0)];
}

bool rpc_is_id(const json_t *value)
{
    return json_is_string(value) || json_is_integer(value);
}

json_t *rpc_error(RpcCode code, Str message)
{
    return json_pack("{si so}", "code", (int)code, "message", json_from_str(message));
}

json_t *rpc_server_info(void)
{
    return json_pack("{ss ss}", "name", "lectern", "version", LECTERN_VERSION);
}

bool exchange_is_from_modern_client(const McpExchange *exchange)
{
    const McpHeaders *headers = exchange->headers;
    if (!headers)
        return !atomic_load(&exchange->server->has_handshake);
    return headers->version.len &&
           str_lookup(headers->version, LEGACY_VERSIONS, COUNT_OF(LEGACY_VERSIONS)) < 0;
}

const json_t *request_meta(const Request *request, const char *key)
{
    return json_object_get(json_object_get(request->params, "_meta"), key);
}

Str request_quote(const Request *request, Str words)
{
    Str start = utf8_prefix(words, MAX_QUOTED_BYTES);
    return str_format(request->exchange->arena, "\"%.*s\"", STR_ARG(start));
}

/* An id that is not known is null in JSON-RPC, but the modern revision allows no null there, and
 * leaves it out. */
void request_set_reply(Request *request, McpMessageKind kind, const char *key, json_t *value)
{
    json_t *reply = json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", request->id, key, value);
    if (!request->id &&
        (request->era == ERA_MODERN || exchange_is_from_modern_client(request->exchange)))
        json_object_del(reply, "id");
    request->reply = json_own(request->exchange->arena, reply);
    request->reply_kind = kind;
}

void request_succeed(Request *request, json_t *result)
{
    if (request->era == ERA_MODERN) {
        json_object_set_new(result, "resultType", json_string("complete"));
        json_object_set_new(result, "_meta",
                            json_pack("{so}", META "serverInfo", rpc_server_info()));
    }
    request_set_reply(request, MCP_REPLY, "result", result);
}

void request_succeed_cacheably(Request *request, json_t *result)
{
    if (request->era == ERA_MODERN) {
        json_object_set_new(result, "ttlMs",
                            json_integer(request->is_of_library ? 0 : LIST_TTL_MS));
        json_object_set_new(result, "cacheScope",
                            json_string(request->is_of_library ? "private" : "public"));
    }
    request_succeed(request, result);
}

void request_fail(Request *request, const Error *err)
{
    RpcCode code = err->kind == ERROR_USAGE || err->kind == ERROR_NOT_FOUND ? RPC_INVALID_PARAMS
                                                                            : RPC_INTERNAL_ERROR;
    if (err->kind == ERROR_NOT_FOUND && request->era == ERA_LEGACY)
        code = RPC_NO_RESOURCE;
    request_set_reply(request, MCP_REPLY, "error", rpc_error(code, str_from(err->message)));
}

void request_refuse(Request *request, RpcCode code, Str message)
{
    request_set_reply(request, MCP_REPLY_BAD_REQUEST, "error", rpc_error(code, message));
}
