/* Growing arrays of any type, in an arena. A zeroed one is empty.
 *
 *     typedef VEC(Line) Lines;
 *     Lines lines = {0};
 *     VEC_PUSH(arena, &lines, line);
 *     VEC_EACH (const Line, line, &lines)
 *         use(line);
 *
 * Pushing may move the items, so keep an index across it, not a pointer. The macros evaluate `vec`
 * more than once. */
#ifndef LECTERN_BASE_VEC_H
#define LECTERN_BASE_VEC_H

#include "base/arena.h"

#include <stddef.h>

#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Appends a value, which may be a compound literal. */
#define VEC_PUSH(arena, vec, ...)                                                        \
    ((vec)->items = vec_make_room((arena), (vec)->items, (vec)->count, &(vec)->capacity, \
                                  sizeof(*(vec)->items)),                                \
     (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

/* The last item of a vector that is not empty. */
#define VEC_LAST(vec) (&(vec)->items[(vec)->count - 1])

/* Loops with `item` pointing at each item in turn. */
#define VEC_EACH(Type, item, vec) \
    for (Type *item = (vec)->items; item && item < (vec)->items + (vec)->count; item++)

/* The number of items in a fixed array. */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* For VEC_PUSH: returns `items`, moved if need be, with room for one more. */
void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

#endif
