/* Calls are links of a list under one lock. That lock is never held while sending, so a client
 * that is slow to read cannot hold up a cancellation. */
#include "mcp/call.h"

#include "base/codec.h"

#include <pthread.h>
#include <sys/queue.h>

struct CallList {
    pthread_mutex_t lock;
    LIST_HEAD(, Call) calls;
};

struct Call {
    LIST_ENTRY(Call) link;
    CallList *list;
    CallRequest request;
    Task task;
    pthread_mutex_t progress_lock; /* a tool's threads report at once, and the count must rise */
    json_int_t progress;
};

static void destroy_lock(void *lock)
{
    pthread_mutex_destroy(lock);
}

static void init_lock(Arena *arena, pthread_mutex_t *lock)
{
    pthread_mutex_init(lock, NULL);
    arena_defer(arena, destroy_lock, lock);
}

CallList *call_list_new(Arena *arena)
{
    CallList *list = NEW(arena, CallList);
    init_lock(arena, &list->lock);
    LIST_INIT(&list->calls);
    return list;
}

void call_cancel(Call *call)
{
    task_cancel(&call->task);
}

void call_list_cancel(CallList *list, Str session, const json_t *id)
{
    pthread_mutex_lock(&list->lock);
    for (Call *call = LIST_FIRST(&list->calls); call; call = LIST_NEXT(call, link))
        if (!id || (json_equal(id, call->request.id) && str_equal(session, call->request.session)))
            call_cancel(call);
    pthread_mutex_unlock(&list->lock);
}

static void send_progress(void *listener, const char *message)
{
    Call *call = listener;
    Error cancelled;
    if (!task_check(&call->task, &cancelled))
        return;
    Arena *scratch = arena_new();
    pthread_mutex_lock(&call->progress_lock);
    json_t *params =
        json_pack("{sO sI so}", "progressToken", call->request.progress_token, "progress",
                  ++call->progress, "message", json_from_str(str_from(message)));
    json_t *notification = json_pack("{ss ss so}", "jsonrpc", "2.0", "method",
                                     "notifications/progress", "params", params);
    McpSink sink = call->request.sink;
    sink.send(sink.client, MCP_NOTIFICATION, json_print(scratch, json_own(scratch, notification)));
    pthread_mutex_unlock(&call->progress_lock);
    arena_free(scratch);
}

Call *call_new(Arena *arena, CallList *list, CallRequest request)
{
    Call *call = NEW(arena, Call);
    call->list = list;
    call->request = request;
    call->task.on_progress = request.progress_token ? send_progress : NULL;
    call->task.listener = call;
    init_lock(arena, &call->progress_lock);

    pthread_mutex_lock(&list->lock);
    LIST_INSERT_HEAD(&list->calls, call, link);
    pthread_mutex_unlock(&list->lock);
    return call;
}

static json_t *text_result(Str text, bool is_error)
{
    return json_pack("{s[{ss so}] sb}", "content", "type", "text", "text", json_from_str(text),
                     "isError", is_error);
}

static json_t *reply_result(Arena *arena, const Reply *reply)
{
    json_t *result = text_result(reply->text, false);
    VEC_EACH (const Picture, picture, &reply->pictures)
        json_array_append_new(json_object_get(result, "content"),
                              json_pack("{ss so ss}", "type", "image", "data",
                                        json_from_str(codec_base64_encode(arena, picture->png)),
                                        "mimeType", "image/png"));
    return result;
}

json_t *call_tool(Arena *arena, Toolbox *toolbox, const CallRequest *request, const Task *task,
                  Error *err)
{
    const json_t *arguments = json_object_get(request->params, "arguments");
    Reply reply = {0};
    bool ok =
        tools_call(arena, toolbox, tools_find(json_member_str(request->params, "name")),
                   json_is_object(arguments) ? arguments : NULL, request->limit, task, &reply, err);
    return ok ? reply_result(arena, &reply) : text_result(str_from(err->message), true);
}

json_t *call_run(Call *call, Toolbox *toolbox, Error *err)
{
    Arena *scratch = arena_new();
    const CallRequest *request = &call->request;
    json_t *result = task_check(&call->task, err)
                         ? request->work(scratch, toolbox, request, &call->task, err)
                         : NULL;
    arena_free(scratch);

    pthread_mutex_lock(&call->list->lock);
    LIST_REMOVE(call, link);
    pthread_mutex_unlock(&call->list->lock);

    if (task_check(&call->task, err))
        return result;
    json_decref(result);
    return NULL;
}
