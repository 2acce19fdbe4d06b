/* One thread reads lines, answers what takes no time, and hands tool calls to a pool, so it is
 * always free to hear a cancellation. Any thread writes, a whole line at a time. While it waits,
 * the reader also watches the output: a client that has closed that end is gone. */
#include "mcp/stdio.h"

#include "base/buf.h"
#include "base/file.h"
#include "mcp/pool.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    DRAIN_POLL_MS = 5, /* the most by which the exit trails the last reply */
};

typedef struct {
    McpServer *server;
    Pool *pool;
    pthread_mutex_t write_lock;
    atomic_int failure; /* the errno that broke the connection, or 0 */
    char chunk[READ_SIZE];
    Str unread; /* what is left of `chunk` */
    bool input_ended;
} Connection;

typedef struct {
    Arena *arena;
    McpExchange *exchange;
} Pending;

static void break_off(Connection *connection, int code)
{
    int none = 0;
    atomic_compare_exchange_strong(&connection->failure, &none, code);
}

static bool is_broken(const Connection *connection)
{
    return atomic_load(&connection->failure) != 0;
}

static void send_line(void *client, McpMessageKind kind, Str message)
{
    (void)kind;
    Connection *connection = client;
    Arena *scratch = arena_new();
    Buf line = buf_new(scratch); /* one write, so the client wakes once */
    buf_reserve(&line, message.len + 1);
    buf_add(&line, message);
    buf_add_char(&line, '\n');
    pthread_mutex_lock(&connection->write_lock);
    if (!is_broken(connection) && !file_write_all(STDOUT_FILENO, buf_str(&line)))
        break_off(connection, errno);
    pthread_mutex_unlock(&connection->write_lock);
    arena_free(scratch);
}

/* Waits until there is input, or the client is gone, or the time is up. True for input. */
static bool watch(Connection *connection, int timeout_ms)
{
    struct pollfd input = {connection->input_ended ? -1 : STDIN_FILENO, POLLIN};
    struct pollfd streams[] = {input, {STDOUT_FILENO}};
    if (poll(streams, COUNT_OF(streams), timeout_ms) < 0 && errno != EINTR)
        break_off(connection, errno);
    if (streams[1].revents)
        break_off(connection, EPIPE);
    return streams[0].revents != 0;
}

/* Makes sure that there are unread bytes. False once no more will come. */
static bool refill(Connection *connection)
{
    while (!connection->unread.len && !connection->input_ended && !is_broken(connection)) {
        if (!watch(connection, -1))
            continue;
        ssize_t count = read(STDIN_FILENO, connection->chunk, sizeof connection->chunk);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            break_off(connection, errno);
        connection->input_ended = count == 0;
        connection->unread = (Str){connection->chunk, (size_t)MAX(count, 0)};
    }
    return connection->unread.len && !is_broken(connection);
}

/* Reads up to a newline or the end of input. Of a line past the limit, it keeps only enough to show
 * that it is. */
static Str read_line(Arena *arena, Connection *connection)
{
    Buf line = buf_new(arena);
    for (bool complete = false; !complete && refill(connection);) {
        size_t available = connection->unread.len;
        Str piece = str_cut(&connection->unread, '\n');
        complete = piece.len < available;
        if (line.len <= MCP_MAX_MESSAGE_BYTES)
            buf_add(&line, piece);
    }
    return buf_str(&line);
}

static void run_pending(void *argument)
{
    const Pending *pending = argument;
    mcp_run(pending->exchange);
    arena_free(pending->arena);
}

static void take_line(Connection *connection, Str line)
{
    Arena *arena = arena_new();
    McpExchange *exchange =
        mcp_receive(arena, connection->server, line, (McpSink){send_line, connection});
    if (!mcp_is_pending(exchange)) {
        arena_free(arena);
        return;
    }
    Pending *pending = NEW(arena, Pending);
    *pending = (Pending){arena, exchange};
    pool_submit(connection->pool, run_pending, pending);
}

static void serve(Connection *connection)
{
    while (refill(connection)) {
        Arena *scratch = arena_new();
        Str line = read_line(scratch, connection);
        if (str_trim(line).len)
            take_line(connection, line);
        arena_free(scratch);
    }
    while (!is_broken(connection) && !pool_is_idle(connection->pool))
        watch(connection, DRAIN_POLL_MS);
    mcp_server_cancel_all(connection->server); /* none is left unless the client is gone */
}

bool mcp_serve_stdio(Toolbox *toolbox, McpOptions options, Error *err)
{
    (void)signal(SIGPIPE, SIG_IGN);
    Arena *arena = arena_new();
    Connection connection = {.write_lock = PTHREAD_MUTEX_INITIALIZER};
    connection.server = mcp_server_new(arena, toolbox, options);
    connection.pool = pool_new(arena);
    serve(&connection);

    int failure = atomic_load(&connection.failure);
    bool ok = failure == 0 || failure == EPIPE || failure == ECONNRESET;
    if (!ok)
        error_set(err, ERROR_SYSTEM, "Cannot talk to the client on standard input and output: %s.",
                  error_describe_errno(arena, failure));
    arena_free(arena);
    return ok;
}
