/* All that differs between the command line and MCP is decided here. */
#include "tools/toolbox.h"

#include "base/regex.h"
#include "text/tokens.h"
#include "tools/arguments.h"

enum {
    /* Clients give up at 60 seconds. We promise 50, and keep some of them for the reply. */
    MCP_WAIT_MS = 48000,
    LEAST_BUDGET = 100,
    SHRINK_PERCENT = 95, /* of what should just fit, so that one more writing is mostly enough */
};

Toolbox *toolbox_new(const Settings *settings, ToolboxOptions options)
{
    Library *library = library_new(settings, !options.no_store);
    Toolbox *toolbox = NEW(library->arena, Toolbox);
    *toolbox = (Toolbox){library, options.caller, .takes_pictures = options.caller == CALLER_MCP,
                         .reader_url = settings->reader_url};
    return toolbox;
}

void toolbox_free(Toolbox *toolbox)
{
    library_free(toolbox->library);
}

int64_t toolbox_deadline(const Toolbox *toolbox)
{
    const Settings *settings = toolbox->library->settings;
    int64_t wait_ms = settings->mcp_wait_ms ? settings->mcp_wait_ms : MCP_WAIT_MS;
    return toolbox->caller == CALLER_MCP ? clock_steady_ms() + wait_ms : 0;
}

PathPolicy toolbox_paths(const Toolbox *toolbox)
{
    return toolbox->caller == CALLER_MCP ? PATHS_ALLOWED_ONLY : PATHS_ANY;
}

bool toolbox_request(Arena *arena, const Toolbox *toolbox, Str source, IngestRequest *request,
                     Error *err)
{
    const Settings *settings = toolbox->library->settings;
    *request = (IngestRequest){
        .ttl_ms = DEFAULT_TTL_MS,
        .deadline = toolbox_deadline(toolbox),
    };
    return source_locate(arena, settings, source, toolbox_paths(toolbox), &request->source, err);
}

size_t toolbox_max_tokens(const ToolCall *call)
{
    size_t asked = (size_t)MIN(argument_int(call->arguments, "max_tokens"), INT32_MAX);
    size_t tokens = call->limit.tokens ? MIN(asked, call->limit.tokens) : asked;
    return tokens - MIN(tokens_estimate(call->notice), tokens / 2);
}

bool toolbox_shrink_budget(const ToolCall *call, Str reply, size_t *budget)
{
    if (!call->limit.bytes || *budget <= LEAST_BUDGET)
        return false;
    Arena *arena = call->arena;
    size_t bytes = json_print(arena, json_own(arena, json_from_str(reply))).len + call->notice.len;
    if (bytes <= call->limit.bytes)
        return false;
    size_t fitting = *budget * call->limit.bytes / bytes;
    *budget = MAX(fitting * SHRINK_PERCENT / 100, (size_t)LEAST_BUDGET);
    return true;
}

Str toolbox_spell(Arena *arena, const Toolbox *toolbox, const char *name, Str value)
{
    if (toolbox->caller == CALLER_MCP)
        return str_format(arena, "%s=\"%.*s\"", name, STR_ARG(value));
    Str flag = regex_replace(arena, "_", str_from(name), S("-"));
    if (regex_test(arena, "^[\\w.,:/][\\w.,:/-]*$", value))
        return str_format(arena, "--%.*s %.*s", STR_ARG(flag), STR_ARG(value));
    Str quoted = regex_replace(arena, "'", value, S("'\\''"));
    return str_format(arena, "--%.*s '%.*s'", STR_ARG(flag), STR_ARG(quoted));
}
