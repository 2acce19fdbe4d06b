/* A bounded pool of threads, each started only when work finds the others busy. One thread owns
 * the pool and makes all of these calls. */
#ifndef LECTERN_MCP_POOL_H
#define LECTERN_MCP_POOL_H

#include "base/arena.h"

#include <stdbool.h>

enum {
    POOL_MAX_THREADS = 64,
    POOL_MAX_WAITING = 1024,
};

typedef struct Pool Pool;

/* Freeing the arena finishes all the work, and ends the threads. */
Pool *pool_new(Arena *arena);

/* Has some thread call `run(argument)`. Work starts in the order given. This blocks while
 * POOL_MAX_WAITING others wait, and does the work itself if the system gives it no thread. */
void pool_submit(Pool *pool, void (*run)(void *), void *argument);

#endif
