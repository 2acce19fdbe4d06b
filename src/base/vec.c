/* A vector doubles when it is full. */
#include "base/vec.h"

#include "base/spare.h"

enum {
    FIRST_CAPACITY = 4
};

void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    size_t used = count * item_size;
    if (count >= *capacity) {
        *capacity = MAX(2 * count, (size_t)FIRST_CAPACITY);
        items = arena_grow(arena, items, used, *capacity * item_size);
        SPARE_FORBID((char *)items + used, *capacity * item_size - used);
    }
    SPARE_ALLOW((char *)items + used, item_size);
    return items;
}
