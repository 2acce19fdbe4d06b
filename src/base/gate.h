/* A gate lets only so much work through at once, in the order of arrival.
 *
 *     Turn turn = {gate, .room = 4, .weight = 1};
 *     if (gate_enter(&turn, task, err))
 *         work();
 *     gate_leave(&turn);
 *
 * Any number of threads may use one gate. */
#ifndef LECTERN_BASE_GATE_H
#define LECTERN_BASE_GATE_H

#include "base/task.h"

typedef struct Gate Gate;

/* One thread's place at a gate. It must not move between entering and leaving. */
typedef struct Turn {
    Gate *gate;    /* NULL lets everything through */
    size_t room;   /* the most weight that may be inside, this turn's included */
    size_t weight; /* a turn that outweighs the room goes through alone */
    uint64_t lane; /* only turns of the same lane wait for each other */
    struct Turn *next;
} Turn;

Gate *gate_new(Arena *arena);

/* Waits for room. It fails only if the task is cancelled, and leaves `err` alone otherwise. */
bool gate_enter(Turn *turn, const Task *task, Error *err);

/* Does nothing to a turn that is not inside. A turn that has left may enter again. */
void gate_leave(Turn *turn);

/* How many are inside or waiting. */
size_t gate_count_turns(Gate *gate);

#endif
