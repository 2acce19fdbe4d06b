/* Adding to the library, with the rights of an MCP client. The request waits for the end. Meanwhile
 * the browser asks for its progress, by a name that it has chosen. */
#include "web/pages.h"

#include "base/limits.h"
#include "tools/add/add.h"
#include "tools/add/gather.h"
#include "tools/reply/room_link.h"

#include <pthread.h>
#include <stdio.h>

enum {
    MOST_AT_ONCE = 8,
    MESSAGE_BYTES = 160,
    MOST_TROUBLES = 20,
    DOWNLOADS_AT_ONCE = 4,
};

typedef struct {
    Additions *all; /* NULL while the place is free */
    int64_t name;
    Task task;
    char message[MESSAGE_BYTES];
} Addition;

struct Additions {
    pthread_mutex_t lock;
    Addition places[MOST_AT_ONCE];
};

static void destroy_lock(void *lock)
{
    pthread_mutex_destroy(lock);
}

Additions *additions_new(Arena *arena)
{
    Additions *additions = NEW(arena, Additions);
    pthread_mutex_init(&additions->lock, NULL);
    arena_defer(arena, destroy_lock, &additions->lock);
    return additions;
}

void additions_cancel(Additions *additions)
{
    pthread_mutex_lock(&additions->lock);
    for (size_t i = 0; i < MOST_AT_ONCE; i++)
        task_cancel(&additions->places[i].task);
    pthread_mutex_unlock(&additions->lock);
}

static void note_progress(void *listener, const char *message)
{
    Addition *addition = listener;
    pthread_mutex_lock(&addition->all->lock);
    (void)snprintf(addition->message, sizeof addition->message, "%s", message);
    pthread_mutex_unlock(&addition->all->lock);
}

static void give_up_place(void *resource)
{
    Addition *addition = resource;
    Additions *all = addition->all;
    pthread_mutex_lock(&all->lock);
    addition->all = NULL;
    pthread_mutex_unlock(&all->lock);
}

/* It is the visit's until its arena is freed. NULL if none is free. */
static Addition *take_place(const Visit *visit)
{
    Additions *all = visit->room->additions;
    Addition *addition = NULL;
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; !addition && i < MOST_AT_ONCE; i++)
        addition = all->places[i].all ? NULL : &all->places[i];
    if (addition) {
        *addition = (Addition){
            all, visit_number(visit, "job"), {.on_progress = note_progress, .listener = addition}};
        arena_defer(visit->arena, give_up_place, addition);
    }
    pthread_mutex_unlock(&all->lock);
    return addition;
}

bool addition_progress(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)parts, (void)err;
    Additions *all = visit->room->additions;
    reply->type = "text/plain; charset=utf-8";
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; i < MOST_AT_ONCE; i++)
        if (all->places[i].all && all->places[i].name == visit_number(visit, "job"))
            reply->body = str_copy(visit->arena, str_from(all->places[i].message));
    pthread_mutex_unlock(&all->lock);
    return true;
}

static json_t *outcome_of(Arena *arena, const Gathering *gathering, const Batch *batch)
{
    size_t counts[BATCH_STATUS_COUNT] = {0}, count = gathering->names.count;
    json_t *troubles = json_array(), *outcome = json_pack("{so}", "troubles", troubles);
    for (size_t i = 0; i < count; i++) {
        BatchResult result = batch_result(batch, i);
        counts[result.status]++;
        if (result.message.len && json_array_size(troubles) < MOST_TROUBLES)
            json_array_append_new(
                troubles,
                json_from_str(str_format(arena, "%.*s: %.*s",
                                         STR_ARG(index_echo(arena, gathering->names.items[i])),
                                         STR_ARG(result.message))));
        if (count == 1 && result.handle.len) {
            json_set_if_known(outcome, "link", room_link_to_document(arena, result.handle));
            json_set_if_known(outcome, "title", result.title);
        }
    }
    json_set_if_known(outcome, "summary", index_summary(arena, counts));
    return outcome;
}

bool add_sources(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)parts;
    Arena *arena = visit->arena;
    Toolbox *toolbox = visit->room->toolbox;
    Str name = visit_field(visit, "name"), source = visit_field(visit, "source"),
        label = visit_field(visit, "label");
    if ((!name.len && !source.len) || label.len > LIMIT_LABEL_BYTES)
        return FAIL(err, ERROR_USAGE,
                    "Give an identifier, a URL or a file, and a label of at most %d bytes.",
                    LIMIT_LABEL_BYTES);
    Addition *addition = take_place(visit);
    if (!addition)
        return FAIL(err, ERROR_NOT_TRIED, "Too much is being added at once. Try again shortly.");
    Gathering gathering = {
        arena, toolbox, &addition->task,
        .order = {.keeps = true, .ttl_ms = DEFAULT_TTL_MS, .concurrency = DOWNLOADS_AT_ONCE}};
    if (name.len)
        gather_file(&gathering, name, visit->body, label);
    else
        gather_source(&gathering, source, label);
    Batch *batch = batch_start(arena, toolbox->library, &gathering.order, err);
    if (!batch || !batch_wait(batch, 0, &addition->task, err))
        return false;
    reply->type = "application/json";
    reply->body = json_print(arena, json_own(arena, outcome_of(arena, &gathering, batch)));
    return true;
}
