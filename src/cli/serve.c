/* lectern serve: the MCP server. */
#include "cli/command.h"
#include "mcp/stdio.h"

static bool run(const Invocation *invocation, Error *err)
{
    McpOptions options = {.list_fetch_text = flags_has(&invocation->flags, "list_fetch_text")};
    return mcp_serve_stdio(invocation->toolbox, options, err);
}

static const Flag FLAGS[] = {
    {"list_fetch_text", NULL, "Also list fetch-text, another name for ctx_url_read"},
    FLAG_NO_STORE,
    {0},
};

static const Example EXAMPLES[] = {
    {"As an MCP client starts it", ""},
    {"For clients of http://127.0.0.1:8484/mcp", "--http 127.0.0.1:8484"},
    {0},
};

const Command COMMAND_SERVE = {
    .name = "serve",
    .operands = "",
    .summary = "Serve the tools over MCP, on standard input and output",
    .flags = FLAGS,
    .caller = CALLER_MCP,
    .examples = EXAMPLES,
    .run = run,
};
