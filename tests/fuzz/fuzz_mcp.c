/* An MCP session, a message a line. The tools do run, but in the sandbox and with no library: a URL
 * at example.org is a small paper, and there is nothing else. */
#include "fuzz.h"
#include "mcp/protocol.h"
#include "sandbox.h"

#include <stdatomic.h>

static void check_message(void *client, McpMessageKind kind, Str message)
{
    Arena *arena = arena_new();
    json_t *value = json_own(arena, json_loadb(message.ptr, message.len, JSON_ALLOW_NUL, NULL));
    REQUIRE(json_is_array(value) || str_equal(json_member_str(value, "jsonrpc"), S("2.0")));
    REQUIRE(!str_contains(message, S("\n")));
    arena_free(arena);
    atomic_int *replies = client;
    REQUIRE(kind == MCP_NOTIFICATION || atomic_fetch_add(replies, 1) == 0);
}

void fuzz_one(Arena *arena, Str input)
{
    static const Settings settings;
    static Str paper;
    if (!paper.len)
        paper = fuzz_fixture(fuzz_lasting_arena(), "tests/fixtures/orchard.tei.xml");
    sandbox_answer("example.org", paper);

    Toolbox *toolbox =
        toolbox_new(&settings, (ToolboxOptions){.caller = CALLER_MCP, .no_store = true});
    Arena *session = arena_new();
    McpServer *server = mcp_server_new(session, toolbox, (McpOptions){0});

    /* All are received before any runs, so that one may cancel another. */
    VEC(McpExchange *) pending = {0};
    while (input.len) {
        McpSink sink = {check_message, NEW(arena, atomic_int)};
        McpExchange *exchange = mcp_receive(session, server, fuzz_line(arena, &input), sink);
        if (mcp_is_pending(exchange))
            VEC_PUSH(arena, &pending, exchange);
    }
    VEC_EACH (McpExchange *, exchange, &pending)
        mcp_run(*exchange);
    arena_free(session);
    toolbox_free(toolbox);
}
