/* Tools run on a thread of their own, while the connection's thread passes on what they send and
 * watches for the client to hang up.
 *
 * Nothing tells beforehand whether a call will be slow, so each starts as a quick one. It proves
 * slow by reporting progress or by outlasting QUICK_MS, and then needs one of the places for slow
 * calls, or is refused. Those are only half of all places: the rest turn over quickly. */
#include "mcp/http/post.h"

#include "base/clock.h"
#include "base/codec.h"
#include "base/system.h"
#include "mcp/http/outbox.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>

#define SESSION_HEADER "Mcp-Session-Id"
#define EVENT_STREAM "text/event-stream"
#define HEARTBEAT ": working\n\n" /* a comment, which clients skip */

enum {
    MAX_CALLS = 128,
    MAX_SLOW_CALLS = 64,
    QUICK_MS = 1000,
    STREAM_BLOCK_BYTES = 16 * 1024,
};

typedef struct {
    Arena *arena; /* for the connection's thread */
    Endpoint *endpoint;
    int socket;
    Outbox *outbox;
    McpExchange *exchange;
    bool is_modern;
    pthread_t thread;
    bool is_slow;
    Str unsent; /* the rest of the event that is being written */
} Post;

/* Headers */

/* The server remembers no session. The id keeps one client's request ids apart from
 * another's, so a request that names none is alone in a new one. Empty on failure. */
static Str session_of(Arena *arena, HttpConnection *connection)
{
    Str named = message_header(connection, SESSION_HEADER);
    return named.len ? str_copy(arena, named) : codec_random(arena);
}

/* Any name may come as =?base64?…?=. */
static Str decode_name(Arena *arena, Str value)
{
    Str opening = S("=?base64?");
    Str closing = S("?=");
    Str encoded = str_skip(value, opening.len);
    Str name;
    if (str_starts(value, opening) && str_ends(encoded, closing) &&
        codec_base64_decode(arena, str_slice(encoded, 0, encoded.len - closing.len), &name))
        return name;
    return value;
}

static const McpHeaders *read_headers(Arena *arena, HttpConnection *connection)
{
    McpHeaders *headers = NEW(arena, McpHeaders);
    headers->version = message_header(connection, "MCP-Protocol-Version");
    headers->method = message_header(connection, "Mcp-Method");
    headers->name = decode_name(arena, message_header(connection, "Mcp-Name"));
    headers->session = session_of(arena, connection);
    headers->user_agent = message_header(connection, MHD_HTTP_HEADER_USER_AGENT);
    return headers;
}

/* Running */

static bool take_place(atomic_size_t *taken, size_t places)
{
    size_t seen = atomic_load(taken);
    while (seen < places)
        if (atomic_compare_exchange_weak(taken, &seen, seen + 1))
            return true;
    return false;
}

static bool has_hung_up(const Post *post)
{
    return post->socket < 0 || system_has_hung_up(post->socket);
}

/* Waits for the event, and meanwhile cancels the call if it is no longer wanted. */
static bool await(const Post *post, OutboxEvent event, int64_t timeout_ms)
{
    int64_t start = clock_steady_ms();
    while (!outbox_wait(post->outbox, event, TASK_POLL_MS)) {
        if (atomic_load(&post->endpoint->is_closed) || (post->is_modern && has_hung_up(post)))
            mcp_cancel(post->exchange);
        if (clock_steady_ms() - start >= timeout_ms)
            return false;
    }
    return true;
}

static void *run_tools(void *argument)
{
    const Post *post = argument;
    sigset_t none; /* libmicrohttpd blocks SIGPIPE, which child processes would inherit */
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    mcp_run(post->exchange);
    outbox_close(post->outbox);
    return NULL;
}

/* A legacy call goes on when its client is gone, and keeps its place meanwhile. */
static void finish(void *argument)
{
    Post *post = argument;
    post->socket = -1;
    await(post, OUTBOX_END, INT64_MAX);
    pthread_join(post->thread, NULL);
    if (post->is_slow)
        atomic_fetch_sub(&post->endpoint->slow_calls, 1);
    atomic_fetch_sub(&post->endpoint->calls, 1);
}

static bool start(Post *post)
{
    if (!take_place(&post->endpoint->calls, MAX_CALLS))
        return false;
    if (pthread_create(&post->thread, NULL, run_tools, post) != 0) {
        atomic_fetch_sub(&post->endpoint->calls, 1);
        return false;
    }
    arena_defer(post->arena, finish, post);
    return true;
}

/* Answers */

/* Empty at the end of the stream. */
static Str next_event(const Post *post)
{
    if (!await(post, OUTBOX_NEWS, post->endpoint->heartbeat_ms))
        return S(HEARTBEAT);
    McpMessageKind kind = MCP_NOTIFICATION;
    Str message;
    if (!outbox_take(post->outbox, &kind, &message))
        return (Str){0};
    return str_format(post->arena, "event: message\ndata: %.*s\n\n", STR_ARG(message));
}

static ssize_t fill_stream(void *argument, uint64_t position, char *block, size_t room)
{
    (void)position;
    Post *post = argument;
    if (!post->unsent.len)
        post->unsent = next_event(post);
    if (!post->unsent.len)
        return MHD_CONTENT_READER_END_OF_STREAM;
    size_t count = MIN(room, post->unsent.len);
    memcpy(block, post->unsent.ptr, count);
    post->unsent = str_skip(post->unsent, count);
    return (ssize_t)count;
}

static HttpAnswer answer_with_stream(Post *post)
{
    post->unsent = S(HEARTBEAT); /* takes the headers out with it at once */
    HttpAnswer answer = {MHD_HTTP_OK,
                         MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                           fill_stream, post, NULL)};
    message_add_header(answer, MHD_HTTP_HEADER_CONTENT_TYPE, EVENT_STREAM);
    message_add_header(answer, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    message_add_header(answer, "X-Accel-Buffering", "no");
    return answer;
}

/* For an exchange that has ended. Notifications and cancelled calls have no reply. */
static HttpAnswer answer_with_reply(const Post *post)
{
    McpMessageKind kind = MCP_NOTIFICATION;
    for (Str message; outbox_take(post->outbox, &kind, &message);)
        if (kind != MCP_NOTIFICATION)
            return message_json((unsigned)kind, message);
    return message_json(MHD_HTTP_ACCEPTED, (Str){0});
}

static HttpAnswer answer_call(Post *post, bool may_stream)
{
    if (!start(post)) {
        mcp_cancel(post->exchange);
        mcp_run(post->exchange); /* runs no tool, but takes the calls off the server's list */
        return message_refusal(REFUSAL_CALLS);
    }
    await(post, OUTBOX_NEWS, QUICK_MS);
    if (outbox_wait(post->outbox, OUTBOX_END, 0))
        return answer_with_reply(post);
    post->is_slow = take_place(&post->endpoint->slow_calls, MAX_SLOW_CALLS);
    if (!post->is_slow) {
        mcp_cancel(post->exchange);
        return message_refusal(REFUSAL_SLOW_CALLS);
    }
    if (may_stream)
        return answer_with_stream(post);
    await(post, OUTBOX_END, INT64_MAX);
    return answer_with_reply(post);
}

HttpAnswer post_answer(Arena *arena, Endpoint *endpoint, HttpConnection *connection, Str body)
{
    const McpHeaders *headers = read_headers(arena, connection);
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    if (!headers->session.len || !info)
        return (HttpAnswer){0};

    Arena *exchange_arena = arena_new(); /* the tools' thread takes it over */
    arena_adopt(arena, exchange_arena);
    Post *post = NEW(arena, Post);
    *post = (Post){arena, endpoint, info->connect_fd, outbox_new(arena)};
    post->exchange = mcp_receive_with(exchange_arena, endpoint->server, body, headers,
                                      outbox_sink(post->outbox));
    post->is_modern = mcp_is_modern(post->exchange);
    if (mcp_is_pending(post->exchange)) {
        Str accepted = message_header(connection, MHD_HTTP_HEADER_ACCEPT);
        return answer_call(post, str_contains_nocase(accepted, S(EVENT_STREAM)));
    }
    HttpAnswer answer = answer_with_reply(post);
    Str session = mcp_new_session(post->exchange);
    if (session.len)
        message_add_header(answer, SESSION_HEADER, str_c(arena, session));
    return answer;
}
