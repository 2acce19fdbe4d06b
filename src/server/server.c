/* libmicrohttpd gives each connection a thread, and calls `handle` on it once for the headers, once
 * for each piece of the body, and once more at its end. A request is judged by its headers, its
 * body is collected within bounds, and mcp/http/post.c or browser.c answers it. The first thread
 * waits for the signal to stop, and meanwhile ends the spare connections that are overdue. */
#include "server/server.h"

#include "base/buf.h"
#include "base/clock.h"
#include "base/regex.h"
#include "mcp/http/post.h"
#include "server/access.h"
#include "server/browser.h"
#include "server/spares.h"
#include "tools/toolbox.h"

#include <signal.h>

#define HEALTH "{\"status\":\"ok\",\"version\":\"" LECTERN_VERSION "\"}"

enum {
    MAX_CONNECTIONS = 256,
    SPARE_CONNECTIONS = 128,      /* accepted only to be told that there are too many */
    SMALL_BODY_BYTES = 64 * 1024, /* always has room, so that uploads keep no plain call out */
    MAX_HELD_BYTES = 2 * MCP_MAX_MESSAGE_BYTES, /* of all larger bodies together */
    HEARTBEATS_AN_IDLE_TIME = 6, /* proxies drop a silent stream about as soon as we would */
    UPLOAD_MS = 5 * 60 * 1000,
    DISCARD_MS = 5 * 1000, /* for the rest of a body that is refused */
    WATCH_PAUSE_MS = 100,  /* between looks at the spare connections and the stop signal */
    STOP_GRACE_MS = 3 * 1000,
};

typedef struct {
    Endpoint endpoint;
    Door door;
    bool takes_any_host;
    atomic_size_t connections; /* not counting the spare ones */
    Spares spares;
    atomic_size_t held_bytes;
    atomic_size_t requests;
    atomic_bool is_stopping;
} Server;

typedef struct {
    Arena *arena;
    Refusal refusal;
    bool asks_health, asks_room;
    Buf body;          /* in an arena of its own, which goes as soon as it has been parsed */
    size_t held_bytes; /* its share of the server's */
    int64_t deadline;  /* for the end of the body */
} Request;

/* Connections */

/* The context of a connection that counts is the server; that of a spare one is NULL. */
static void note_connection(void *argument, HttpConnection *connection, void **context,
                            enum MHD_ConnectionNotificationCode change)
{
    Server *server = argument;
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    if (change == MHD_CONNECTION_NOTIFY_CLOSED) {
        if (*context)
            atomic_fetch_sub(&server->connections, 1);
        else
            spares_remove(&server->spares, socket);
    } else if (atomic_load(&server->connections) < MAX_CONNECTIONS) {
        atomic_fetch_add(&server->connections, 1); /* only one thread accepts */
        *context = server;
    } else {
        spares_add(&server->spares, socket);
    }
}

static bool is_spare(HttpConnection *connection)
{
    return !MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/* Headers */

static Refusal judge_client(Arena *arena, const Server *server, HttpConnection *connection,
                            bool asks_room)
{
    Str host = message_header(connection, MHD_HTTP_HEADER_HOST);
    Str origin = message_header(connection, MHD_HTTP_HEADER_ORIGIN);
    if (!server->takes_any_host && !access_is_local_host(arena, host))
        return REFUSAL_HOST;
    if (origin.len && !access_is_local_origin(arena, origin) &&
        !(asks_room && browser_is_same_origin(arena, &server->door, connection)))
        return REFUSAL_ORIGIN;
    return atomic_load(&server->is_stopping) ? REFUSAL_STOPPING : REFUSAL_NONE;
}

static Refusal judge_probe(Str method)
{
    bool reads = str_equal(method, S("GET")) || str_equal(method, S("HEAD"));
    return reads ? REFUSAL_NONE : REFUSAL_NOT_GET;
}

static Refusal judge_post(Arena *arena, const Server *server, HttpConnection *connection, Str path,
                          Str method)
{
    Str authorization = message_header(connection, MHD_HTTP_HEADER_AUTHORIZATION);
    Str type = message_header(connection, MHD_HTTP_HEADER_CONTENT_TYPE);
    if (!str_equal(str_trim_end(path, "/"), S("/mcp")))
        return REFUSAL_PATH;
    if (server->door.token.len && !access_bears_token(arena, authorization, server->door.token))
        return REFUSAL_TOKEN;
    if (!str_equal(method, S("POST")))
        return REFUSAL_NOT_POST;
    bool is_json = str_equal_nocase(str_trim(str_cut(&type, ';')), S("application/json"));
    return is_json ? REFUSAL_NONE : REFUSAL_NOT_JSON;
}

/* Bodies */

/* Lets the request hold a body of `size` bytes in all. */
static Refusal make_room(Server *server, Request *request, size_t size)
{
    if (size > MCP_MAX_MESSAGE_BYTES)
        return REFUSAL_TOO_LARGE;
    if (size <= SMALL_BODY_BYTES || size <= request->held_bytes)
        return REFUSAL_NONE;
    size_t more = size - request->held_bytes;
    if (atomic_fetch_add(&server->held_bytes, more) + more > MAX_HELD_BYTES) {
        atomic_fetch_sub(&server->held_bytes, more);
        return REFUSAL_UPLOADS;
    }
    request->held_bytes = size;
    return REFUSAL_NONE;
}

static void drop_body(Request *request)
{
    arena_free(request->body.arena);
    request->body = (Buf){0};
}

/* No answer can be sent in the middle of a body, so the rest of a refused one is discarded. */
static bool take_piece(Server *server, Request *request, Str piece)
{
    if (!request->refusal) {
        request->refusal = make_room(server, request, request->body.len + piece.len);
        if (request->refusal)
            request->deadline = clock_steady_ms() + DISCARD_MS;
        else
            buf_add(&request->body, piece);
    }
    return clock_steady_ms() < request->deadline;
}

/* Requests */

static Request *open_request(Server *server, HttpConnection *connection, Str path, Str method)
{
    Arena *arena = arena_new();
    Request *request = NEW(arena, Request);
    *request = (Request){.arena = arena, .body = buf_new(arena_new())};
    atomic_fetch_add(&server->requests, 1);
    request->asks_health = str_equal(path, S("/healthz"));
    request->asks_room = browser_wants(arena, method, path);
    request->refusal = judge_client(arena, server, connection, request->asks_room);
    if (request->refusal)
        return request;
    if (request->asks_health)
        request->refusal = judge_probe(method);
    else if (is_spare(connection))
        request->refusal = REFUSAL_CONNECTIONS;
    else if (request->asks_room)
        request->refusal = browser_judge(arena, &server->door, connection, method, path);
    else
        request->refusal = judge_post(arena, server, connection, path, method);
    return request;
}

/* A refusal waits for a small body, as closing on unread bytes may cost the client the answer. */
static enum MHD_Result expect_body(Server *server, HttpConnection *connection, Request *request)
{
    int64_t length = 0;
    if (!str_to_int(message_header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH), &length))
        length = 0;
    if (request->asks_health && length > 0 && !request->refusal)
        request->refusal = REFUSAL_NOT_GET;
    if (!request->refusal)
        request->refusal = make_room(server, request, (size_t)length);
    if (!request->refusal)
        buf_reserve(&request->body, (size_t)length);
    else if (length > SMALL_BODY_BYTES)
        return message_send(connection, message_refusal(request->refusal));
    request->deadline = clock_steady_ms() + (request->refusal ? DISCARD_MS : UPLOAD_MS);
    return MHD_YES;
}

static HttpAnswer answer_request(Server *server, HttpConnection *connection, Request *request,
                                 Str path, Str method)
{
    if (request->refusal)
        return message_refusal(request->refusal);
    if (request->asks_health)
        return message_json(MHD_HTTP_OK, S(HEALTH));
    if (request->asks_room)
        return browser_answer(request->arena, &server->door, connection, method, path,
                              buf_str(&request->body));
    return post_answer(request->arena, &server->endpoint, connection, buf_str(&request->body));
}

static enum MHD_Result handle(void *argument, HttpConnection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **context)
{
    (void)version;
    Server *server = argument;
    Request *request = *context;
    if (!request) {
        *context = open_request(server, connection, str_from(path), str_from(method));
        return expect_body(server, connection, *context);
    }
    if (*upload_size) {
        Str piece = {upload, *upload_size};
        *upload_size = 0;
        return take_piece(server, request, piece) ? MHD_YES : MHD_NO;
    }
    HttpAnswer answer =
        answer_request(server, connection, request, str_from(path), str_from(method));
    drop_body(request);
    return message_send(connection, answer);
}

static void close_request(void *argument, HttpConnection *connection, void **context,
                          enum MHD_RequestTerminationCode reason)
{
    (void)connection;
    (void)reason;
    Server *server = argument;
    Request *request = *context;
    if (!request)
        return;
    *context = NULL;
    size_t held_bytes = request->held_bytes;
    drop_body(request);
    arena_free(request->arena);
    atomic_fetch_sub(&server->held_bytes, held_bytes);
    atomic_fetch_sub(&server->requests, 1);
}

/* The server */

/* A signal handler can reach only a global. Blocking the signals and waiting for them would need
 * none, but child processes would inherit the block. */
static atomic_bool is_told_to_stop;

static void request_stop(int number)
{
    (void)number;
    atomic_store(&is_told_to_stop, true);
}

static void catch_stop_signals(void)
{
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
}

static struct MHD_Daemon *start(Server *server, int socket, unsigned idle_secs)
{
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
        0, NULL, NULL, handle, server,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)(MAX_CONNECTIONS + SPARE_CONNECTIONS),
        MHD_OPTION_CONNECTION_TIMEOUT, idle_secs,
        MHD_OPTION_NOTIFY_CONNECTION, note_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, close_request, server,
        MHD_OPTION_END);
    /* clang-format on */
}

/* Gives the requests in progress a moment to end, and cancels the rest. */
static void stop(Server *server, struct MHD_Daemon *daemon)
{
    atomic_store(&server->is_stopping, true);
    int64_t deadline = clock_steady_ms() + STOP_GRACE_MS;
    while (atomic_load(&server->requests) && clock_steady_ms() < deadline)
        clock_sleep_ms(TASK_POLL_MS);
    atomic_store(&server->endpoint.is_closed, true);
    room_close(server->door.room);
    MHD_stop_daemon(daemon);
}

static bool serve(Server *server, const Listener *listener, const McpHttpOptions *http, Error *err)
{
    catch_stop_signals();
    /* The daemon takes over the socket. */
    struct MHD_Daemon *daemon = start(server, listener->socket, http->idle_secs);
    if (!daemon)
        return FAIL(err, ERROR_SYSTEM,
                    "Cannot start the HTTP server. Check the limits on threads and open files.");
    http->on_ready(http->listener, listener->url);
    while (!atomic_load(&is_told_to_stop)) {
        spares_end_overdue(&server->spares);
        clock_sleep_ms(WATCH_PAUSE_MS);
    }
    stop(server, daemon);
    return true;
}

bool mcp_serve_http(Toolbox *toolbox, McpOptions options, const McpHttpOptions *http, Error *err)
{
    Arena *arena = arena_new();
    Listener listener;
    bool ok = access_listen(arena, http, &listener, err);
    if (ok) {
        Server server = {
            .endpoint.server = mcp_server_new(arena, toolbox, options),
            .endpoint.heartbeat_ms = http->idle_secs * SECOND_MS / HEARTBEATS_AN_IDLE_TIME,
            .door = {room_new(arena, toolbox), http->token, toolbox->library->settings->reader_url},
            .spares = {PTHREAD_MUTEX_INITIALIZER, arena_new()},
            /* Its name is unknown here, and a page that rebinds a name has no token to show. */
            .takes_any_host = http->token.len && !listener.is_loopback,
        };
        if (!toolbox->reader_url.len) /* an address that stands for all is none to link to */
            toolbox->reader_url = regex_replace(arena, "(?<=//)(?:0\\.0\\.0\\.0|\\[::\\])",
                                                listener.url, S("localhost"));
        ok = serve(&server, &listener, http, err);
        arena_free(server.spares.arena);
    }
    arena_free(arena);
    return ok;
}
