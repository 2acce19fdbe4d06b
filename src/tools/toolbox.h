/* The inside of a toolbox, for the tools and for the commands that work on the library itself. */
#ifndef LECTERN_TOOLS_TOOLBOX_H
#define LECTERN_TOOLS_TOOLBOX_H

#include "ingest/ingest.h"
#include "tools/tools.h"

struct Toolbox {
    Library *library;
    Caller caller;
    bool takes_pictures; /* MCP clients do, and the command line with --image */
    Str reader_url;      /* the reading room's address; empty if it is not known */
};

/* One call of a tool. */
typedef struct {
    Arena *arena;
    Toolbox *toolbox;
    const json_t *arguments; /* checked against the tool's schema, with its defaults filled in */
    const Task *task;
    int64_t deadline; /* toolbox_deadline, when it started */
    ReplyLimit limit;
    Str notice; /* a line that will follow the reply; may be empty */
} ToolCall;

/* When a call that starts now must be answered, on the steady clock; 0 if its caller waits. */
int64_t toolbox_deadline(const Toolbox *toolbox);

/* The files that the caller may have read. */
PathPolicy toolbox_paths(const Toolbox *toolbox);

/* A request for `source` with the defaults, and with the caller's rights and deadline. */
bool toolbox_request(Arena *arena, const Toolbox *toolbox, Str source, IngestRequest *request,
                     Error *err);

/* The call's max_tokens, within what its caller can take. */
size_t toolbox_max_tokens(const ToolCall *call);

/* Text may have any number of bytes to a token. If `reply` has more than the caller can take, this
 * lowers the `*budget` that it was written for, in any unit, and says to write it again. */
bool toolbox_shrink_budget(const ToolCall *call, Str reply, size_t *budget);

/* An argument as this caller would write it: section="3.1" or --section "3.1". */
Str toolbox_spell(Arena *arena, const Toolbox *toolbox, const char *name, Str value);

#endif
