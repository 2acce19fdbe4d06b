/* A vector doubles when it is full. */
#include "base/vec.h"

enum {
    FIRST_CAPACITY = 4
};

void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = MAX(2 * count, (size_t)FIRST_CAPACITY);
    return arena_grow(arena, items, count * item_size, *capacity * item_size);
}
