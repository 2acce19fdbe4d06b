/* lectern search: ctx_search, with each operand as a query. */
#include "cli/command.h"
#include "cli/terminal.h"

static bool run(const Invocation *invocation, Error *err)
{
    json_t *queries = json_array();
    VEC_EACH (const Str, query, &invocation->flags.operands)
        json_array_append_new(queries, json_from_str(*query));
    Reply reply;
    return command_call_tool(invocation, queries, &reply, err) &&
           terminal_print(invocation->arena, reply.text, err);
}

static const Example EXAMPLES[] = {
    {"Two queries at once", "\"label noise\" calibration"},
    {"An exact phrase, in one kind of section", "'\"sample size\"' --role limitations"},
    {"What the library cites but lacks", "--scope unread"},
    {0},
};

const Command COMMAND_SEARCH = {
    .name = "search",
    .operands = "[QUERY...]",
    .summary = "Search the library; each operand is a query",
    .tool = "ctx_search",
    .operand_argument = "queries",
    .most_operands = SIZE_MAX,
    .examples = EXAMPLES,
    .run = run,
};
