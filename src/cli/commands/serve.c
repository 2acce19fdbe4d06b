/* lectern serve: the MCP server. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "mcp/stdio.h"
#include "server/server.h"

static void announce(void *listener, Str url)
{
    (void)listener;
    terminal_complain("serving MCP at %.*s/mcp", STR_ARG(url));
}

static bool run(const Invocation *invocation, Error *err)
{
    McpOptions options = {.list_fetch_text = flags_has(&invocation->flags, "list_fetch_text")};
    McpHttpOptions http = {
        .address = json_member_str(invocation->flags.values, "http"),
        .token = invocation->toolbox->library->settings->token,
        .no_auth = flags_has(&invocation->flags, "no_auth"),
        .idle_secs = SERVER_IDLE_SECS,
        .on_ready = announce,
    };
    if (json_object_get(invocation->flags.values, "http"))
        return mcp_serve_http(invocation->toolbox, options, &http, err);
    if (http.no_auth)
        return FAIL(err, ERROR_USAGE, "--no-auth goes only with --http.");
    return mcp_serve_stdio(invocation->toolbox, options, err);
}

static const Flag FLAGS[] = {
    {"http", "ADDR",
     "Serve at http://ADDR/mcp, with the reading room at /; a port alone is on 127.0.0.1"},
    {"no_auth", NULL, "Need no LECTERN_TOKEN beyond loopback, as inside a container"},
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
    .summary = "Serve the tools over MCP, on standard input and output or on HTTP",
    .flags = FLAGS,
    .caller = CALLER_MCP,
    .examples = EXAMPLES,
    .run = run,
};
