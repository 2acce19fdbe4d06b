/* Where the formulas in running text start and end. */
#ifndef LECTERN_LAYOUT_MATHS_EXTENTS_H
#define LECTERN_LAYOUT_MATHS_EXTENTS_H

#include "layout/maths/node.h"

/* A node on a row of the page, with its scripts. */
typedef struct {
    Node *node;
    bool starts_row;
} Item;

typedef VEC(Item) Items;

/* The items from `first` up to `end`. They may lie on several rows. */
typedef struct {
    size_t first, end;
} Extent;

typedef VEC(Extent) Extents;

/* `is_typeset` says that the document has fonts for formulas. Without them, only a structure such
 * as a fraction makes one. */
Extents extents_find(Arena *arena, const Items *items, bool is_typeset);

#endif
