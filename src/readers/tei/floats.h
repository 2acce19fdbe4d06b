/* Floats are figures, tables and footnotes: blocks that are printed apart from the running text. */
#ifndef LECTERN_READERS_TEI_FLOATS_H
#define LECTERN_READERS_TEI_FLOATS_H

#include "doc/document.h"

bool floats_include(const Block *block);

/* Puts each float after the block that first mentions it, or else with the float before it. */
void floats_place_by_mention(Arena *arena, Document *doc, const Blocks *floats);

#endif
