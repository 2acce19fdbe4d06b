/* Every way in which the transport turns a request down is a row of one table. */
#include "mcp/http/message.h"

#include "mcp/protocol.h"

_Static_assert(MCP_MAX_MESSAGE_BYTES == 150 * MIB, "REFUSAL_TOO_LARGE names the limit");

#define RETRY_SOON MHD_HTTP_HEADER_RETRY_AFTER, "1"

static const struct {
    unsigned status;
    const char *message;
    const char *header, *value;
} REFUSALS[] = {
    [REFUSAL_HOST] = {MHD_HTTP_FORBIDDEN,
                      "Host must be localhost or a loopback address. To be reached by another "
                      "name, the server needs LECTERN_TOKEN and an address beyond loopback."},
    [REFUSAL_ORIGIN] = {MHD_HTTP_FORBIDDEN, "Only web pages on localhost may call this server."},
    [REFUSAL_FORGERY] = {MHD_HTTP_FORBIDDEN,
                         "Only the reading room's own pages may change the library."},
    [REFUSAL_LARGE_FORM] = {MHD_HTTP_CONTENT_TOO_LARGE,
                            "The form is larger than the limit of 64 KiB."},
    [REFUSAL_TOKEN] = {MHD_HTTP_UNAUTHORIZED,
                       "Send the server's LECTERN_TOKEN in the header Authorization: Bearer TOKEN.",
                       MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer realm=\"lectern\""},
    [REFUSAL_PATH] = {MHD_HTTP_NOT_FOUND,
                      "There is nothing here. MCP is at /mcp, and the reading room at /."},
    [REFUSAL_NOT_POST] = {MHD_HTTP_METHOD_NOT_ALLOWED, "Send MCP messages with POST.",
                          MHD_HTTP_HEADER_ALLOW, "POST"},
    [REFUSAL_NOT_GET] = {MHD_HTTP_METHOD_NOT_ALLOWED, "Ask for /healthz with GET.",
                         MHD_HTTP_HEADER_ALLOW, "GET, HEAD"},
    [REFUSAL_NOT_JSON] = {MHD_HTTP_UNSUPPORTED_MEDIA_TYPE,
                          "Send the header Content-Type: application/json."},
    [REFUSAL_TOO_LARGE] = {MHD_HTTP_CONTENT_TOO_LARGE,
                           "The message is larger than the limit of 150 MiB, which holds a PDF of "
                           "100 MiB in base64."},
    [REFUSAL_UPLOADS] = {MHD_HTTP_SERVICE_UNAVAILABLE,
                         "The server holds too many large messages. Try again shortly.",
                         RETRY_SOON},
    [REFUSAL_CONNECTIONS] = {MHD_HTTP_SERVICE_UNAVAILABLE,
                             "The server has too many connections. Try again shortly.", RETRY_SOON},
    [REFUSAL_CALLS] = {MHD_HTTP_TOO_MANY_REQUESTS,
                       "Too many calls are in progress. Try again shortly.", RETRY_SOON},
    [REFUSAL_SLOW_CALLS] = {MHD_HTTP_TOO_MANY_REQUESTS,
                            "Too many slow calls are in progress. Try again shortly; stored "
                            "documents can still be read.",
                            RETRY_SOON},
    [REFUSAL_STOPPING] = {MHD_HTTP_SERVICE_UNAVAILABLE, "The server is stopping.", RETRY_SOON},
};

Str message_header(HttpConnection *connection, const char *name)
{
    return str_trim(str_from(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name)));
}

void message_add_header(HttpAnswer answer, const char *name, const char *value)
{
    if (answer.content)
        MHD_add_response_header(answer.content, name, value);
}

HttpAnswer message_json(unsigned status, Str json)
{
    HttpAnswer answer = {
        status, MHD_create_response_from_buffer(json.len, (void *)json.ptr, MHD_RESPMEM_MUST_COPY)};
    if (json.len)
        message_add_header(answer, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    return answer;
}

/* The error's code is the HTTP status, since JSON-RPC's own range is reserved. */
HttpAnswer message_refusal(Refusal refusal)
{
    unsigned status = REFUSALS[refusal].status;
    Arena *scratch = arena_new();
    json_t *reply = json_pack("{ss s{si ss}}", "jsonrpc", "2.0", "error", "code", (int)status,
                              "message", REFUSALS[refusal].message);
    HttpAnswer answer = message_json(status, json_print(scratch, json_own(scratch, reply)));
    arena_free(scratch);
    if (REFUSALS[refusal].header)
        message_add_header(answer, REFUSALS[refusal].header, REFUSALS[refusal].value);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        message_add_header(answer, MHD_HTTP_HEADER_CONNECTION, "close");
    return answer;
}

enum MHD_Result message_send(HttpConnection *connection, HttpAnswer answer)
{
    if (!answer.content)
        return MHD_NO;
    enum MHD_Result result = MHD_queue_response(connection, answer.status, answer.content);
    MHD_destroy_response(answer.content);
    return result;
}
