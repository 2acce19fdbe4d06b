/* lectern read: ctx_url_read, with its arguments as flags. */
#include "cli/command.h"
#include "cli/terminal.h"

static bool run(const Invocation *invocation, Error *err)
{
    /* A path need not be valid UTF-8. */
    Str source = invocation->flags.operands.items[0];
    Reply reply;
    return command_call_tool(invocation, json_stringn_nocheck(source.ptr, source.len), &reply,
                             err) &&
           terminal_print(invocation->arena, reply.text, err);
}

static const Flag FLAGS[] = {FLAG_NO_STORE, {0}};

const Command COMMAND_READ = {
    .name = "read",
    .operands = "SOURCE",
    .summary = "Read a document: a paper's index first, then its sections",
    .tool = "ctx_url_read",
    .operand_argument = "url",
    .flags = FLAGS,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
