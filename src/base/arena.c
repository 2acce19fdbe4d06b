/* A bump allocator over a list of zeroed chunks. A large request gets a chunk of its own, and under
 * AddressSanitizer so does every request, so that overruns inside an arena are caught too.
 *
 * The first chunks are small and come from malloc, which has them ready for the next call. An arena
 * that holds a whole document maps its memory instead: that takes far fewer page faults, and goes
 * back to the system when the arena is freed, so a server shrinks after a large document. */
#include "base/arena.h"

#include "base/spare.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SMALL_CHUNK = 64 * 1024,
    SMALL_ARENA = 1024 * 1024,     /* the most that comes from malloc */
    LARGE_CHUNK = 2 * 1024 * 1024, /* one huge page */
    LARGE_REQUEST_DIVISOR = 4,     /* of a chunk, whose rest may go to waste */
    MEMO_BUCKETS = 61,
};

typedef struct Chunk {
    struct Chunk *next;
    size_t mapped_size; /* 0 if it came from malloc */
    max_align_t data[];
} Chunk;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *resource;
} Deferred;

typedef struct Memo {
    struct Memo *next;
    const void *key;
    void *value;
} Memo;

struct Arena {
    Chunk *chunks;
    size_t size;  /* of all the chunks */
    char *next;   /* the unused part of the current chunk */
    size_t room;  /* and its size */
    char *newest; /* the allocation that ends at `next` */
    Deferred *deferred;
    Arena *parent; /* of a scratch arena */
    Memo *memos[MEMO_BUCKETS];
};

static _Noreturn void out_of_memory(void)
{
    (void)fputs("lectern: out of memory\n", stderr);
    abort();
}

static void *zeroed(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        out_of_memory();
    return memory;
}

static size_t aligned(size_t size)
{
    return (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

static Chunk *map_chunk(size_t size)
{
    Chunk *chunk = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED)
        out_of_memory();
#ifdef MADV_HUGEPAGE
    (void)madvise(chunk, size, MADV_HUGEPAGE);
#endif
    chunk->mapped_size = size;
    return chunk;
}

static char *add_chunk(Arena *arena, size_t room)
{
    size_t size = sizeof(Chunk) + room;
    if (size < sizeof(Chunk))
        out_of_memory();
    arena->size += size;
    bool is_mapped = !ADDRESSES_ARE_CHECKED && arena->size > SMALL_ARENA && size > SMALL_CHUNK;
    Chunk *chunk = is_mapped ? map_chunk(size) : zeroed(size);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return (char *)chunk->data;
}

static void free_chunk(Chunk *chunk)
{
    if (chunk->mapped_size)
        (void)munmap(chunk, chunk->mapped_size);
    else
        free(chunk);
}

Arena *arena_new(void)
{
    return zeroed(sizeof(Arena));
}

Arena *arena_new_scratch(Arena *parent)
{
    Arena *scratch = arena_new();
    scratch->parent = arena_lasting(parent);
    return scratch;
}

Arena *arena_lasting(Arena *arena)
{
    return arena->parent ? arena->parent : arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    for (const Deferred *call = arena->deferred; call; call = call->next)
        call->release(call->resource);
    while (arena->chunks) {
        Chunk *next = arena->chunks->next;
        free_chunk(arena->chunks);
        arena->chunks = next;
    }
    free(arena);
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size)
        out_of_memory();
    size_t bytes = count * size;
    if (ADDRESSES_ARE_CHECKED)
        return add_chunk(arena, bytes);

    bytes = aligned(bytes ? bytes : 1);
    if (bytes > arena->room) {
        size_t room = (arena->size < SMALL_ARENA ? SMALL_CHUNK : LARGE_CHUNK) - sizeof(Chunk);
        if (bytes > room / LARGE_REQUEST_DIVISOR)
            return add_chunk(arena, bytes);
        arena->next = add_chunk(arena, room);
        arena->room = room;
    }
    arena->newest = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return arena->newest;
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size)
{
    if (memory && memory == arena->newest) {
        size_t available = (size_t)(arena->next - arena->newest) + arena->room;
        if (new_size <= available) {
            arena->next = arena->newest + aligned(new_size);
            arena->room = available - aligned(new_size);
            return memory;
        }
    }
    void *larger = arena_alloc(arena, new_size, 1);
    if (memory)
        memcpy(larger, memory, old_size);
    return larger;
}

void arena_defer(Arena *arena, void (*release)(void *), void *resource)
{
    Deferred *call = NEW(arena, Deferred);
    *call = (Deferred){arena->deferred, release, resource};
    arena->deferred = call;
}

static void release_child(void *child)
{
    arena_free(child);
}

void arena_adopt(Arena *arena, Arena *child)
{
    arena_defer(arena, release_child, child);
}

void **arena_memo(Arena *arena, const void *key)
{
    Memo **bucket = &arena->memos[(uintptr_t)key % MEMO_BUCKETS];
    for (Memo *memo = *bucket; memo; memo = memo->next)
        if (memo->key == key)
            return &memo->value;
    Memo *memo = NEW(arena, Memo);
    *memo = (Memo){.next = *bucket, .key = key};
    *bucket = memo;
    return &memo->value;
}
