/* The tools, as both the command line and MCP call them: JSON arguments in, a reply out. */
#ifndef LECTERN_TOOLS_TOOLS_H
#define LECTERN_TOOLS_TOOLS_H

#include "base/json.h"
#include "base/settings.h"
#include "base/task.h"

/* What calls share: the settings, the library and the running jobs. It opens nothing until a call
 * needs it, and any number of threads may use it at once. */
typedef struct Toolbox Toolbox;

typedef enum {
    CALLER_COMMAND_LINE, /* reads any path and standard input, and waits as long as it takes */
    CALLER_MCP,          /* reads only permitted folders, and is answered within 50 seconds */
} Caller;

typedef struct {
    Caller caller;
    bool no_store; /* neither open nor write the library */
} ToolboxOptions;

typedef struct {
    Str name; /* what it shows, as in "Figure 2 (p. 4)" */
    Str png;
} Picture;

typedef struct {
    Str text; /* Markdown */
    VEC(Picture) pictures;
} Reply;

/* The most that a caller can take in one reply's text. A zeroed one is no limit. */
typedef struct {
    size_t tokens;
    size_t bytes; /* as a JSON string, which no count of its characters exceeds */
} ReplyLimit;

typedef struct Tool Tool;

/* `settings` must outlive the toolbox. */
Toolbox *toolbox_new(const Settings *settings, ToolboxOptions options);

/* Stops the jobs that still run, and closes the library. No call may be in progress. */
void toolbox_free(Toolbox *toolbox);

/* The array for MCP's tools/list, owned by `arena`. */
json_t *tools_list(Arena *arena, bool with_fetch_text);

/* The tool of this name, listed or not, or NULL. */
const Tool *tools_find(Str name);

/* The JSON Schema of a tool's arguments, owned by `arena`. */
json_t *tools_input_schema(Arena *arena, const Tool *tool);

/* Checks `arguments`, an object or NULL, and runs the tool. The reply lives in `arena`. Its
 * last line, or the error's, names any arguments that were ignored. */
bool tools_call(Arena *arena, Toolbox *toolbox, const Tool *tool, const json_t *arguments,
                ReplyLimit limit, const Task *task, Reply *reply, Error *err);

#endif
