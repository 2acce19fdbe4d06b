/* Connections to the store are opened as concurrent calls need them, and a few are kept for reuse,
 * with their prepared statements. One that is no longer good is replaced, so a server outlives a
 * full disk, or the removal of its library. */
#include "ingest/library.h"

#include "base/system.h"
#include "store/hosts.h"

#include <pthread.h>

enum {
    MOST_IDLE_STORES = 8
};

struct StorePool {
    pthread_mutex_t lock;
    Store *idle[MOST_IDLE_STORES];
    size_t idle_count;
};

typedef struct {
    StorePool *pool;
    Store *store;
} Loan;

static bool find_host(void *library, Str host, HostRecord *record)
{
    Arena *loan = arena_new();
    Store *store = NULL;
    Error ignored;
    bool found = library_store(loan, library, &store, &ignored) && store &&
                 store_find_host(store, host, record);
    arena_free(loan);
    return found;
}

static bool revise_host(void *library, Str host, HostChange *change, void *argument)
{
    Arena *loan = arena_new();
    Store *store = NULL;
    Error ignored;
    Turn writing = library_write_turn(library);
    bool revised = library_store(loan, library, &store, &ignored) && store &&
                   gate_enter(&writing, NULL, &ignored) &&
                   store_revise_host(store, host, change, argument);
    gate_leave(&writing);
    arena_free(loan);
    return revised;
}

Library *library_new(const Settings *settings, bool with_store)
{
    Arena *arena = arena_new();
    Library *library = NEW(arena, Library);
    library->arena = arena;
    library->settings = settings;
    library->http = http_new(settings, (HostMemory){find_host, revise_host, library});
    library->grobid = grobid_new(settings, library->http);
    library->services = services_new(arena, settings, library->http);
    library->jobs = jobs_new();
    library->cpu_count = system_cpu_count();
    library->downloads = gate_new(arena);
    library->bytes_in_hand = gate_new(arena);
    library->parses = gate_new(arena);
    library->writes = gate_new(arena);
    if (with_store) {
        library->stores = NEW(arena, StorePool);
        pthread_mutex_init(&library->stores->lock, NULL);
    }
    return library;
}

void library_free(Library *library)
{
    jobs_free(library->jobs);
    grobid_free(library->grobid);
    http_free(library->http);
    if (library->stores) {
        for (size_t i = 0; i < library->stores->idle_count; i++)
            store_close(library->stores->idle[i]);
        pthread_mutex_destroy(&library->stores->lock);
    }
    arena_free(library->arena);
}

Turn library_write_turn(const Library *library)
{
    return (Turn){library->writes, .room = 1, .weight = 1};
}

static Store *take_idle(StorePool *pool)
{
    pthread_mutex_lock(&pool->lock);
    Store *store = pool->idle_count ? pool->idle[--pool->idle_count] : NULL;
    pthread_mutex_unlock(&pool->lock);
    return store;
}

static Store *take_or_open(Library *library, Error *err)
{
    Store *store = NULL;
    while ((store = take_idle(library->stores)) && !store_is_reusable(store))
        store_close(store);
    return store ? store : store_open(library->settings->home, err);
}

static void give_back(void *resource)
{
    const Loan *loan = resource;
    StorePool *pool = loan->pool;
    pthread_mutex_lock(&pool->lock);
    bool kept = pool->idle_count < MOST_IDLE_STORES;
    if (kept)
        pool->idle[pool->idle_count++] = loan->store;
    pthread_mutex_unlock(&pool->lock);
    if (!kept)
        store_close(loan->store);
}

bool library_store(Arena *arena, Library *library, Store **store, Error *err)
{
    void **lent = arena_memo(arena, library);
    *store = *lent;
    if (*store || !library->stores)
        return true;
    *store = take_or_open(library, err);
    if (!*store)
        return false;
    Loan *loan = NEW(arena, Loan);
    *loan = (Loan){library->stores, *store};
    arena_defer(arena, give_back, loan);
    *lent = *store;
    return true;
}
