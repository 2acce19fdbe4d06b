/* All that differs between the command line and MCP is decided here. */
#include "tools/toolbox.h"

#include "base/regex.h"
#include "tools/arguments.h"

enum {
    /* Clients give up at 60 seconds. We promise 50, and keep some of them for the reply. */
    MCP_WAIT_MS = 48000,
    /* Clients refuse, or divert to a file, a reply much larger than this. */
    MCP_MOST_TOKENS = 20000,
};

Toolbox *toolbox_new(const Settings *settings, ToolboxOptions options)
{
    Library *library = library_new(settings, !options.no_store);
    Toolbox *toolbox = NEW(library->arena, Toolbox);
    *toolbox = (Toolbox){library, options.caller, .takes_pictures = options.caller == CALLER_MCP};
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

bool toolbox_request(Arena *arena, const Toolbox *toolbox, Str source, IngestRequest *request,
                     Error *err)
{
    const Settings *settings = toolbox->library->settings;
    bool over_mcp = toolbox->caller == CALLER_MCP;
    *request = (IngestRequest){
        .ttl_ms = DEFAULT_TTL_MS,
        .deadline = toolbox_deadline(toolbox),
    };
    return source_locate(arena, settings, source, over_mcp ? PATHS_ALLOWED_ONLY : PATHS_ANY,
                         &request->source, err);
}

size_t toolbox_max_tokens(const ToolCall *call)
{
    int64_t asked = argument_int(call->arguments, "max_tokens");
    int64_t most = call->toolbox->caller == CALLER_MCP ? MCP_MOST_TOKENS : INT32_MAX;
    return (size_t)MIN(asked, most);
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
