/* A queue under one lock. Its messages have an arena of their own, as the exchange's is in use on
 * another thread. */
#include "mcp/http/outbox.h"

#include "base/clock.h"
#include "base/system.h"

#include <pthread.h>

typedef struct {
    McpMessageKind kind;
    Str text;
} Message;

struct Outbox {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Arena *arena;
    VEC(Message) messages;
    size_t taken;
    bool is_closed;
};

static void release(void *argument)
{
    Outbox *outbox = argument;
    arena_free(outbox->arena);
    pthread_cond_destroy(&outbox->changed);
    pthread_mutex_destroy(&outbox->lock);
}

Outbox *outbox_new(Arena *arena)
{
    Outbox *outbox = NEW(arena, Outbox);
    outbox->arena = arena_new();
    pthread_mutex_init(&outbox->lock, NULL);
    system_condition_init(&outbox->changed);
    arena_defer(arena, release, outbox);
    return outbox;
}

static void put(void *client, McpMessageKind kind, Str text)
{
    Outbox *outbox = client;
    pthread_mutex_lock(&outbox->lock);
    VEC_PUSH(outbox->arena, &outbox->messages, (Message){kind, str_copy(outbox->arena, text)});
    if (kind == MCP_NOTIFICATION)
        pthread_cond_signal(&outbox->changed);
    pthread_mutex_unlock(&outbox->lock);
}

McpSink outbox_sink(Outbox *outbox)
{
    return (McpSink){put, outbox};
}

void outbox_close(Outbox *outbox)
{
    pthread_mutex_lock(&outbox->lock);
    outbox->is_closed = true;
    pthread_cond_signal(&outbox->changed);
    pthread_mutex_unlock(&outbox->lock);
}

static bool has_come(const Outbox *outbox, OutboxEvent event)
{
    return outbox->is_closed || (event == OUTBOX_NEWS && outbox->taken < outbox->messages.count &&
                                 outbox->messages.items[outbox->taken].kind == MCP_NOTIFICATION);
}

bool outbox_wait(Outbox *outbox, OutboxEvent event, int64_t timeout_ms)
{
    int64_t end = clock_steady_ms() + timeout_ms;
    pthread_mutex_lock(&outbox->lock);
    for (bool late = timeout_ms == 0; !late && !has_come(outbox, event);)
        late = !system_condition_wait(&outbox->changed, &outbox->lock, end);
    bool came = has_come(outbox, event);
    pthread_mutex_unlock(&outbox->lock);
    return came;
}

bool outbox_take(Outbox *outbox, McpMessageKind *kind, Str *message)
{
    pthread_mutex_lock(&outbox->lock);
    bool any = outbox->taken < outbox->messages.count;
    if (any) {
        Message oldest = outbox->messages.items[outbox->taken++];
        *kind = oldest.kind;
        *message = oldest.text;
    }
    pthread_mutex_unlock(&outbox->lock);
    return any;
}
