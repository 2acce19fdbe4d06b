/* Floats are figures, tables and footnotes: blocks that are printed apart from the running text. */
#ifndef LECTERN_READERS_TEI_FLOATS_H
#define LECTERN_READERS_TEI_FLOATS_H

#include "doc/document.h"

/* A gap between blocks: in the section at index `section`, after `blocks` of them. */
typedef struct {
    size_t section;
    size_t blocks;
} Gap;

typedef struct {
    Block block;
    Gap gap;
    size_t order; /* among those in one gap */
} Placement;

typedef VEC(Placement) Placements;

bool floats_include(const Block *block);

/* Inserts blocks into gaps, which are counted as the document was before. Sorts `placements`. */
void floats_insert(Arena *arena, Document *doc, Placements *placements);

/* Puts each float after the block that first mentions it, or else with the float before it. */
void floats_place_by_mention(Arena *arena, Document *doc, const Blocks *floats);

#endif
