/* One thread reads lines, answers what takes no time, and hands tool calls to a pool, so it is
 * always free to hear a cancellation. Any thread writes, a whole line at a time. While it waits,
 * the reader also watches the output: a client that has closed that end is gone. It takes no more
 * input while it has too much in hand, so a client that floods it is made to wait. */
#include "mcp/stdio.h"

#include "base/buf.h"
#include "mcp/pool.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    LONG_LINE_BYTES = 4 * MIB,
    MOST_BYTES_IN_HAND = MCP_MAX_MESSAGE_BYTES,
    DRAIN_POLL_MS = 5, /* how soon the reader notices that calls have ended */
};

typedef struct {
    McpServer *server;
    Pool *pool;
    pthread_mutex_t write_lock;
    atomic_int failure;                         /* the errno that broke the connection, or 0 */
    atomic_size_t calls_in_hand, bytes_in_hand; /* of the lines that await their reply */
    char chunk[READ_SIZE];
    Str unread; /* what is left of `chunk` */
    bool input_ended;
} Connection;

typedef struct {
    Connection *connection;
    Arena *arena;
    McpExchange *exchange;
    size_t bytes;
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

/* Some clients hand over a descriptor that does not block. */
static bool write_output(Str bytes)
{
    while (bytes.len) {
        ssize_t count = write(STDOUT_FILENO, bytes.ptr, bytes.len);
        if (count >= 0)
            bytes = str_skip(bytes, (size_t)count);
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){STDOUT_FILENO, POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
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
    if (!is_broken(connection) && !write_output(buf_str(&line)))
        break_off(connection, errno);
    pthread_mutex_unlock(&connection->write_lock);
    arena_free(scratch);
}

/* Waits until there is input, if that is wanted, or else for a moment, unless the client is gone
 * first. True for input. */
static bool watch(Connection *connection, bool wants_input)
{
    struct pollfd streams[] = {{wants_input ? STDIN_FILENO : -1, POLLIN}, {STDOUT_FILENO}};
    int timeout_ms = wants_input ? -1 : DRAIN_POLL_MS;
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
        if (!watch(connection, true))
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
 * that it is. A long line gets room for that much, which costs nothing until it is filled: each
 * doubling would leave a copy in the arena. */
static Str read_line(Arena *arena, Connection *connection)
{
    Buf line = buf_new(arena);
    for (bool complete = false; !complete && refill(connection);) {
        size_t available = connection->unread.len;
        Str piece = str_cut(&connection->unread, '\n');
        complete = piece.len < available;
        size_t room = MCP_MAX_MESSAGE_BYTES + 1 - line.len;
        if (line.len > LONG_LINE_BYTES)
            buf_reserve(&line, room);
        buf_add(&line, str_slice(piece, 0, room));
    }
    return buf_str(&line);
}

static void run_pending(void *argument)
{
    Pending pending = *(const Pending *)argument;
    mcp_run(pending.exchange);
    arena_free(pending.arena);
    atomic_fetch_sub(&pending.connection->bytes_in_hand, pending.bytes);
    atomic_fetch_sub(&pending.connection->calls_in_hand, 1);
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
    *pending = (Pending){connection, arena, exchange, line.len};
    atomic_fetch_add(&connection->bytes_in_hand, line.len);
    atomic_fetch_add(&connection->calls_in_hand, 1);
    pool_submit(connection->pool, run_pending, pending);
}

static void await_fewer_than(Connection *connection, size_t calls)
{
    while (!is_broken(connection) && (atomic_load(&connection->calls_in_hand) >= calls ||
                                      atomic_load(&connection->bytes_in_hand) > MOST_BYTES_IN_HAND))
        watch(connection, false);
}

static void serve(Connection *connection)
{
    while (refill(connection)) {
        Arena *scratch = arena_new();
        Str line = read_line(scratch, connection);
        if (str_trim(line).len)
            take_line(connection, line);
        arena_free(scratch);
        await_fewer_than(connection, POOL_MAX_WAITING);
    }
    await_fewer_than(connection, 1);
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
