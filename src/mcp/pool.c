/* Work waits in a ring under one lock. A thread, once started, stays until the pool ends. */
#include "mcp/pool.h"

#include <pthread.h>

typedef struct {
    void (*run)(void *);
    void *argument;
} Assignment;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_cond_t has_room;
    Assignment ring[POOL_MAX_WAITING];
    size_t first; /* where the oldest work is in the ring */
    size_t waiting;
    size_t running;
    bool ending;
    pthread_t threads[POOL_MAX_THREADS];
    size_t thread_count;
};

/* With the lock held, waits for work. False once the pool is ending and none is left. */
static bool take_work(Pool *pool, Assignment *work)
{
    while (pool->waiting == 0 && !pool->ending)
        pthread_cond_wait(&pool->has_work, &pool->lock);
    if (pool->waiting == 0)
        return false;
    *work = pool->ring[pool->first];
    pool->first = (pool->first + 1) % POOL_MAX_WAITING;
    pool->waiting--;
    pthread_cond_signal(&pool->has_room);
    return true;
}

static void *work_until_end(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    for (Assignment work; take_work(pool, &work);) {
        pool->running++;
        pthread_mutex_unlock(&pool->lock);
        work.run(work.argument);
        pthread_mutex_lock(&pool->lock);
        pool->running--;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void end(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    pool->ending = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->has_room);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
}

Pool *pool_new(Arena *arena)
{
    Pool *pool = NEW(arena, Pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->has_room, NULL);
    arena_defer(arena, end, pool);
    return pool;
}

static void add_thread_if_all_busy(Pool *pool)
{
    bool all_busy = pool->running + pool->waiting >= pool->thread_count;
    if (all_busy && pool->thread_count < POOL_MAX_THREADS &&
        pthread_create(&pool->threads[pool->thread_count], NULL, work_until_end, pool) == 0)
        pool->thread_count++;
}

void pool_submit(Pool *pool, void (*run)(void *), void *argument)
{
    pthread_mutex_lock(&pool->lock);
    add_thread_if_all_busy(pool);
    if (pool->thread_count == 0) {
        pthread_mutex_unlock(&pool->lock);
        run(argument);
        return;
    }
    while (pool->waiting == POOL_MAX_WAITING)
        pthread_cond_wait(&pool->has_room, &pool->lock);
    pool->ring[(pool->first + pool->waiting++) % POOL_MAX_WAITING] = (Assignment){run, argument};
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->has_work); /* unlocked first, so the woken thread need not wait */
}
