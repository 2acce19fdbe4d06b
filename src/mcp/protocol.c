/* Each request passes three steps: its JSON-RPC envelope, its era, and its method (methods.c).
 *
 * The legacy revisions open with `initialize`; the modern one has no handshake, and names itself in
 * the `_meta` of every request. The era is told anew for each request. */
#include "mcp/protocol.h"

#include "mcp/methods.h"
#include "net/payload.h"

enum {
    MAX_BATCH_SIZE = 1000,
    MAX_VALUES = 50 * 1000, /* in one message or batch */
};

/* Eras and envelopes */

static Era era_of(const Request *request, Str method)
{
    if (request->exchange->headers && exchange_is_from_modern_client(request->exchange))
        return ERA_MODERN;
    bool names_version = request_meta(request, META "protocolVersion") != NULL;
    return names_version || str_equal(method, S("server/discover")) ? ERA_MODERN : ERA_LEGACY;
}

/* Each check refuses the request, and returns false, unless it is as the modern era asks. */

static bool check_header(Request *request, const char *name, Str given, Str in_body)
{
    if (given.len && str_equal(given, in_body))
        return true;
    request_refuse(request, RPC_HEADER_MISMATCH,
                   str_format(request->exchange->arena, "The header %s must be %s, as in the body.",
                              name, request_quote(request, in_body).ptr));
    return false;
}

static bool check_routing_headers(Request *request, Str method)
{
    const McpHeaders *headers = request->exchange->headers;
    if (!headers)
        return true;
    bool has_uri = str_equal(method, S("resources/read"));
    bool has_name =
        has_uri || str_equal(method, S("tools/call")) || str_equal(method, S("prompts/get"));
    Str name = json_member_str(request->params, has_uri ? "uri" : "name");
    return check_header(request, "Mcp-Method", headers->method, method) &&
           (!has_name || check_header(request, "Mcp-Name", headers->name, name));
}

static bool check_modern_meta(Request *request)
{
    const json_t *version = request_meta(request, META "protocolVersion");
    const json_t *capabilities = request_meta(request, META "clientCapabilities");
    if (!json_is_string(version) || !json_is_object(capabilities)) {
        request_refuse(request, RPC_INVALID_PARAMS,
                       S("`params._meta` must hold the string " META
                         "protocolVersion and the object " META "clientCapabilities."));
        return false;
    }
    const McpHeaders *headers = request->exchange->headers;
    if (headers &&
        !check_header(request, "MCP-Protocol-Version", headers->version, json_str(version)))
        return false;
    if (str_equal(json_str(version), S(MODERN_VERSION)))
        return true;
    json_t *error =
        rpc_error(RPC_UNSUPPORTED_VERSION, S("Unsupported protocol version. Use " MODERN_VERSION
                                             ", or open with `initialize` for an earlier one."));
    json_object_set_new(error, "data",
                        json_pack("{s[s] sO}", "supported", MODERN_VERSION, "requested", version));
    request_set_reply(request, MCP_REPLY_BAD_REQUEST, "error", error);
    return false;
}

/* What keeps `message` from being a request or a notification, or NULL. */
static const char *envelope_fault(const json_t *message)
{
    const json_t *id = json_object_get(message, "id");
    const json_t *params = json_object_get(message, "params");
    if (!str_equal(json_member_str(message, "jsonrpc"), S("2.0")))
        return "A message must be an object with \"jsonrpc\": \"2.0\".";
    if (!json_is_string(json_object_get(message, "method")))
        return "`method` must be a string.";
    if (id && !rpc_is_id(id))
        return "`id` must be a string or an integer.";
    if (params && !json_is_object(params) && !json_is_null(params))
        return "`params` must be an object.";
    return NULL;
}

/* We ask the client nothing, and to answer a stray response could start an endless exchange. */
static bool is_response(const json_t *message)
{
    return !json_object_get(message, "method") &&
           (json_object_get(message, "result") || json_object_get(message, "error"));
}

static void take_notification(const Request *request, Str method)
{
    const json_t *id = json_object_get(request->params, "requestId");
    if (id && str_equal(method, S("notifications/cancelled")))
        call_list_cancel(request->exchange->server->calls, request->exchange->session, id);
}

static Request *add_request(McpExchange *exchange)
{
    VEC_PUSH(exchange->arena, &exchange->requests, (Request){.exchange = exchange});
    return VEC_LAST(&exchange->requests);
}

static void take_message(McpExchange *exchange, const json_t *message)
{
    if (is_response(message))
        return;
    Request *request = add_request(exchange);
    const json_t *id = json_object_get(message, "id");
    request->id = rpc_is_id(id) ? id : NULL;
    request->params = json_object_get(message, "params");
    Str method = json_member_str(message, "method");
    request->era = era_of(request, method);

    const char *fault = envelope_fault(message);
    if (fault)
        request_refuse(request, RPC_INVALID_REQUEST, str_from(fault));
    else if (!id)
        take_notification(request, method);
    else if (request->era == ERA_LEGACY ||
             (check_modern_meta(request) && check_routing_headers(request, method)))
        methods_dispatch(request, method);
}

/* Exchanges */

static void take_batch(McpExchange *exchange, const json_t *batch)
{
    size_t count = json_array_size(batch);
    if (count == 0 || count > MAX_BATCH_SIZE) {
        request_refuse(
            add_request(exchange), RPC_INVALID_REQUEST,
            str_format(exchange->arena, "A batch must hold 1 to %d messages.", MAX_BATCH_SIZE));
        return;
    }
    exchange->is_batch = true;
    for (size_t i = 0; i < count; i++)
        take_message(exchange, json_array_get(batch, i));
}

static void refuse_unparsed(Request *request, const Error *why)
{
    bool is_too_large = why->kind == ERROR_LIMIT;
    Str message =
        str_format(request->exchange->arena, "The message cannot be read. %s", why->message);
    request_set_reply(request, is_too_large ? MCP_REPLY_TOO_LARGE : MCP_REPLY_BAD_REQUEST, "error",
                      rpc_error(is_too_large ? RPC_INVALID_REQUEST : RPC_PARSE_ERROR, message));
}

static void take_text(McpExchange *exchange, Str text)
{
    if (text.len > MCP_MAX_MESSAGE_BYTES) {
        request_refuse(
            add_request(exchange), RPC_INVALID_REQUEST,
            str_format(exchange->arena,
                       "The message is larger than the limit of %d MiB, which holds a PDF of "
                       "%d MiB in base64.",
                       MCP_MAX_MESSAGE_BYTES / MIB, LIMIT_PDF_BYTES / MIB));
        return;
    }
    Error why;
    const json_t *value = payload_parse(exchange->arena, text, MAX_VALUES, &why);
    if (!value)
        refuse_unparsed(add_request(exchange), &why);
    else if (json_is_array(value))
        take_batch(exchange, value);
    else
        take_message(exchange, value);
}

static void send_reply(const McpExchange *exchange)
{
    json_t *replies = json_own(exchange->arena, json_array());
    VEC_EACH (const Request, request, &exchange->requests)
        if (request->reply)
            json_array_append(replies, request->reply);
    if (json_array_size(replies) == 0)
        return;
    const Request *first = exchange->requests.items;
    exchange->sink.send(exchange->sink.client, exchange->is_batch ? MCP_REPLY : first->reply_kind,
                        json_print(exchange->arena, exchange->is_batch ? replies : first->reply));
}

McpServer *mcp_server_new(Arena *arena, Toolbox *toolbox, McpOptions options)
{
    McpServer *server = NEW(arena, McpServer);
    *server = (McpServer){toolbox, options, call_list_new(arena)};
    return server;
}

void mcp_server_cancel_all(McpServer *server)
{
    call_list_cancel(server->calls, (Str){0}, NULL);
}

McpExchange *mcp_receive(Arena *arena, McpServer *server, Str text, McpSink sink)
{
    return mcp_receive_with(arena, server, text, NULL, sink);
}

McpExchange *mcp_receive_with(Arena *arena, McpServer *server, Str text, const McpHeaders *headers,
                              McpSink sink)
{
    McpExchange *exchange = NEW(arena, McpExchange);
    *exchange = (McpExchange){.arena = arena, .server = server, .sink = sink, .headers = headers};
    if (headers)
        exchange->session = headers->session;
    take_text(exchange, text);
    if (!exchange->is_pending)
        send_reply(exchange);
    return exchange;
}

Str mcp_new_session(const McpExchange *exchange)
{
    return exchange->new_session;
}

bool mcp_is_modern(const McpExchange *exchange)
{
    return exchange->requests.count && exchange->requests.items[0].era == ERA_MODERN;
}

void mcp_cancel(const McpExchange *exchange)
{
    VEC_EACH (const Request, request, &exchange->requests)
        if (request->call)
            call_cancel(request->call);
}

bool mcp_is_pending(const McpExchange *exchange)
{
    return exchange->is_pending;
}

void mcp_run(McpExchange *exchange)
{
    VEC_EACH (Request, request, &exchange->requests) {
        if (!request->call)
            continue;
        Error err;
        json_t *result = call_run(request->call, exchange->server->toolbox, &err);
        if (result && request->is_of_library)
            request_succeed_cacheably(request, result);
        else if (result)
            request_succeed(request, result);
        else if (err.kind != ERROR_CANCELLED)
            request_fail(request, &err);
    }
    exchange->is_pending = false;
    send_reply(exchange);
}
