/* The turns that are inside and those that wait form one list, oldest first. A turn is inside as
 * soon as it fits beside all that are ahead of it in its lane, so none is overtaken. */
#include "base/gate.h"

#include "base/clock.h"
#include "base/system.h"

#include <pthread.h>

struct Gate {
    pthread_mutex_t lock;
    pthread_cond_t shortened;
    Turn *first;
};

static void destroy(void *resource)
{
    Gate *gate = resource;
    pthread_cond_destroy(&gate->shortened);
    pthread_mutex_destroy(&gate->lock);
}

Gate *gate_new(Arena *arena)
{
    Gate *gate = NEW(arena, Gate);
    pthread_mutex_init(&gate->lock, NULL);
    system_condition_init(&gate->shortened);
    arena_defer(arena, destroy, gate);
    return gate;
}

/* The link that points at `turn`, or else the end of the list. The lock is held. */
static Turn **link_to(Gate *gate, const Turn *turn)
{
    Turn **link = &gate->first;
    while (*link && *link != turn)
        link = &(*link)->next;
    return link;
}

/* The lock is held. */
static bool fits(const Gate *gate, const Turn *turn)
{
    size_t ahead = 0;
    for (const Turn *other = gate->first; other && other != turn; other = other->next)
        if (other->lane == turn->lane)
            ahead += other->weight;
    return ahead == 0 || ahead + turn->weight <= turn->room;
}

bool gate_enter(Turn *turn, const Task *task, Error *err)
{
    Gate *gate = turn->gate;
    if (!gate)
        return true;
    pthread_mutex_lock(&gate->lock);
    turn->next = NULL;
    *link_to(gate, turn) = turn;
    bool wanted = true;
    while (wanted && !fits(gate, turn)) {
        (void)system_condition_wait(&gate->shortened, &gate->lock,
                                    clock_steady_ms() + TASK_POLL_MS);
        wanted = task_check(task, err);
    }
    pthread_mutex_unlock(&gate->lock);
    if (!wanted)
        gate_leave(turn);
    return wanted;
}

void gate_leave(Turn *turn)
{
    Gate *gate = turn->gate;
    if (!gate)
        return;
    pthread_mutex_lock(&gate->lock);
    Turn **link = link_to(gate, turn);
    if (*link)
        *link = turn->next;
    pthread_cond_broadcast(&gate->shortened);
    pthread_mutex_unlock(&gate->lock);
}

size_t gate_count_turns(Gate *gate)
{
    size_t count = 0;
    pthread_mutex_lock(&gate->lock);
    for (const Turn *turn = gate->first; turn; turn = turn->next)
        count++;
    pthread_mutex_unlock(&gate->lock);
    return count;
}
