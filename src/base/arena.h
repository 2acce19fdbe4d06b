/* An arena owns everything made for one request or one document, and frees it all at once.
 *
 * A function that takes an `Arena *` returns memory that lives as long as that arena. Allocation
 * never fails: out of memory ends the process, and the size limits on input keep that remote.
 * An arena belongs to one thread at a time. */
#ifndef LECTERN_BASE_ARENA_H
#define LECTERN_BASE_ARENA_H

#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);

/* Runs the deferred calls, newest first, then frees all memory. NULL is ignored. */
void arena_free(Arena *arena);

/* Zeroed room for `count` items of `size` bytes, aligned for any type. Never NULL. */
void *arena_alloc(Arena *arena, size_t count, size_t size);

/* Enlarges an allocation from `old_size` to `new_size` bytes, in place when it is the newest one.
 * The added bytes are zero. */
void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size);

/* Calls `release(resource)` when the arena is freed: how it owns a library's object. */
void arena_defer(Arena *arena, void (*release)(void *), void *resource);

/* Frees `child` with `arena`. */
void arena_adopt(Arena *arena, Arena *child);

/* A slot, NULL at first, that is the same for the same `key` address. It keeps what is costly to
 * build, such as a compiled pattern, for the life of the arena without a global. */
void **arena_memo(Arena *arena, const void *key);

/* An arena for work that is soon thrown away. What is costly to build again should be kept in
 * arena_lasting of it, which is `parent`; of any other arena, that is the arena itself. */
Arena *arena_new_scratch(Arena *parent);
Arena *arena_lasting(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))

#endif
