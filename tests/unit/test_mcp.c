/* What the protocol tells a transport, and the pool. The wire format has end-to-end tests. */
#include "mcp/pool.h"
#include "mcp/protocol.h"
#include "support.h"

#define REQUEST(method, params) \
    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" method "\",\"params\":{" params "}}"
#define META(version)                                                         \
    "\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"" version "\"," \
    "\"io.modelcontextprotocol/clientCapabilities\":{}}"

typedef struct {
    int count;
    McpMessageKind last_kind;
} Inbox;

static void note(void *client, McpMessageKind kind, Str message)
{
    (void)message;
    Inbox *inbox = client;
    inbox->count++;
    inbox->last_kind = kind;
}

static void a_reply_carries_its_http_status(void **state)
{
    static const struct {
        const char *message;
        int status;
    } CASES[] = {
        {"{", 400},
        {"{}", 400},
        {"[{}]", 200},
        {REQUEST("ping", ""), 200},
        {REQUEST("unknown", ""), 200},
        {REQUEST("server/discover", ""), 400},
        {REQUEST("server/discover", META("2099-01-01")), 400},
        {REQUEST("server/discover", META("2026-07-28")), 200},
        {REQUEST("ping", META("2026-07-28")), 404},
    };
    McpServer *server = mcp_server_new(*state, NULL, (McpOptions){0});
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Inbox inbox = {0};
        const McpExchange *exchange =
            mcp_receive(*state, server, str_from(CASES[i].message), (McpSink){note, &inbox});
        assert_false(mcp_is_pending(exchange));
        assert_int_equal(inbox.count, 1);
        assert_int_equal(inbox.last_kind, CASES[i].status);
    }
}

static void a_call_cancelled_while_it_waits_never_starts(void **state)
{
    McpServer *server = mcp_server_new(*state, NULL, (McpOptions){0});
    Inbox inbox = {0};
    Str call = S(REQUEST("tools/call", "\"name\":\"ctx_url_read\""));
    McpExchange *exchange = mcp_receive(*state, server, call, (McpSink){note, &inbox});
    assert_true(mcp_is_pending(exchange));
    mcp_server_cancel_all(server);
    mcp_run(exchange);
    assert_int_equal(inbox.count, 0);
}

static void count_run(void *runs)
{
    atomic_fetch_add((atomic_int *)runs, 1);
}

static void a_pool_runs_all_work_once(void **state)
{
    size_t count = (size_t)5 * POOL_MAX_WAITING;
    atomic_int *runs = NEW_ARRAY(*state, atomic_int, count);
    Arena *arena = arena_new();
    Pool *pool = pool_new(arena);
    for (size_t i = 0; i < count; i++)
        pool_submit(pool, count_run, &runs[i]);
    arena_free(arena);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(atomic_load(&runs[i]), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_reply_carries_its_http_status),
        TEST(a_call_cancelled_while_it_waits_never_starts),
        TEST(a_pool_runs_all_work_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
