/* The table of tools. Each has a file in schemas/tools, which is its entry in tools/list and also
 * the definition that its arguments are checked against. */
#include "tools/tools.h"

#include "tools/add/add.h"
#include "tools/arguments.h"
#include "tools/read/read.h"
#include "tools/search/search.h"

extern const Str SCHEMA_URL_READ[];
extern const Str SCHEMA_FETCH_AND_INDEX[];
extern const Str SCHEMA_SEARCH[];
extern const Str SCHEMA_FETCH_TEXT[];

struct Tool {
    const char *name;
    const Str *schema;
    bool is_alias; /* listed only on request */
    bool (*run)(const ToolCall *call, Reply *reply, Error *err);
};

static const Tool TOOLS[] = {
    {"ctx_url_read", SCHEMA_URL_READ, false, read_run},
    {"ctx_fetch_and_index", SCHEMA_FETCH_AND_INDEX, false, index_run},
    {"ctx_search", SCHEMA_SEARCH, false, search_run},
    {"fetch-text", SCHEMA_FETCH_TEXT, true, read_run_as_fetch_text},
};

json_t *tools_list(Arena *arena, bool with_fetch_text)
{
    json_t *list = json_own(arena, json_array());
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        if (with_fetch_text || !TOOLS[i].is_alias)
            json_array_append(list, json_parse(arena, *TOOLS[i].schema));
    return list;
}

const Tool *tools_find(Str name)
{
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        if (str_equal(name, str_from(TOOLS[i].name)))
            return &TOOLS[i];
    return NULL;
}

json_t *tools_input_schema(Arena *arena, const Tool *tool)
{
    return json_object_get(json_parse(arena, *tool->schema), "inputSchema");
}

bool tools_call(Arena *arena, Toolbox *toolbox, const Tool *tool, const json_t *arguments,
                ReplyLimit limit, const Task *task, Reply *reply, Error *err)
{
    *reply = (Reply){0};
    Strs ignored = {0};
    ToolCall call = {arena, toolbox, NULL, task, toolbox_deadline(toolbox), limit};
    call.arguments =
        arguments_check(arena, tools_input_schema(arena, tool), arguments, &ignored, err);
    call.notice = arguments_notice(arena, &ignored);
    bool ok = call.arguments && tool->run(&call, reply, err);
    if (call.notice.len && ok)
        reply->text = str_format(arena, "%.*s\n\n%s", STR_ARG(reply->text), call.notice.ptr);
    else if (call.notice.len)
        error_set(err, err->kind, "%s\n%s", err->message, call.notice.ptr);
    return ok;
}
