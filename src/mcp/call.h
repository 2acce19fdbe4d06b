/* Calls of tools and resources in progress: found by request id to be cancelled, and reporting as
 * they go. */
#ifndef LECTERN_MCP_CALL_H
#define LECTERN_MCP_CALL_H

#include "mcp/protocol.h"

/* The calls that have been received and not yet run to their end. Safe in threads. */
typedef struct CallList CallList;

typedef struct Call Call;

typedef struct CallRequest CallRequest;

/* What a call does. It returns a new reference to the result, or fails with NULL. */
typedef json_t *CallWork(Arena *arena, Toolbox *toolbox, const CallRequest *request,
                         const Task *task, Error *err);

/* The values must live as long as the call. */
struct CallRequest {
    const json_t *id;
    CallWork *work;
    const json_t *params;
    const json_t *progress_token; /* NULL if the client wants no progress */
    McpSink sink;
    Str session; /* ids are unique only within one */
    ReplyLimit limit;
};

/* Runs the tool that `params` names, which must exist. A tool's failure is a result too. */
CallWork call_tool;

CallList *call_list_new(Arena *arena);

/* Cancels a session's calls with this id, or every call for NULL. An unknown id is no error. */
void call_list_cancel(CallList *list, Str session, const json_t *id);

/* Puts a call on the list, where it stays until `call_run`. */
Call *call_new(Arena *arena, CallList *list, CallRequest request);

/* Any thread may do this, before, during or after the run. */
void call_cancel(Call *call);

/* Does the work. It fails with ERROR_CANCELLED if the call was cancelled. */
json_t *call_run(Call *call, Toolbox *toolbox, Error *err);

#endif
