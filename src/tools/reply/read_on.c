/* Over MCP it is a pair of arguments, and on the command line a whole command. */
#include "tools/reply/read_on.h"

#include "base/buf.h"
#include "base/json.h"

/* A video's URL alone would not say which captions were read, so it is known by its handle. */
Str read_on_address(const Holding *holding)
{
    bool has_url = holding->work.url.len && holding->kind != KIND_VIDEO;
    return has_url ? holding->work.url : holding->handle;
}

Str read_on_call(Arena *arena, const Toolbox *toolbox, Str address, Str section)
{
    Buf line = buf_new(arena);
    if (toolbox->caller == CALLER_MCP) {
        buf_format(&line, "url=%s", json_print(arena, json_own(arena, json_from_str(address))).ptr);
        if (section.len)
            buf_format(&line, " section=%s",
                       json_print(arena, json_own(arena, json_from_str(section))).ptr);
        return buf_str(&line);
    }
    Str operand = toolbox_spell(arena, toolbox, "url", address);
    (void)str_take_prefix(&operand, S("--url "));
    buf_format(&line, "lectern read %.*s", STR_ARG(operand));
    if (section.len)
        buf_add_part(&line, S(" "), toolbox_spell(arena, toolbox, "section", section));
    return buf_str(&line);
}

Str read_on_version(Arena *arena, const Versions *versions)
{
    return versions->label.len ? str_format(arena, " (%.*s)", STR_ARG(versions->label)) : S("");
}

Str read_on_later_version(Arena *arena, const Versions *versions)
{
    const Holding *later = &versions->later;
    if (!later->id)
        return S("");
    return str_format(arena, "A later version is stored: %.*s, at %.*s",
                      STR_ARG(versions_label(arena, later)), STR_ARG(read_on_address(later)));
}

const char *read_on_raise_budget(const Toolbox *toolbox)
{
    return toolbox->caller == CALLER_MCP ? "raise max_tokens" : "raise --max-tokens";
}

const char *read_on_online(const Toolbox *toolbox)
{
    return toolbox->caller == CALLER_MCP ? "online=true" : "--online";
}
