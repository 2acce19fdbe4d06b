/* cmark-gfm's tree for a text, built within the limits. */
#ifndef LECTERN_READERS_MARKDOWN_TREE_H
#define LECTERN_READERS_MARKDOWN_TREE_H

#include "base/error.h"

#include <cmark-gfm.h>

/* The arena owns the tree. It is shallow enough to recurse over; deeper input is ERROR_LIMIT. */
cmark_node *markdown_tree(Arena *arena, Str text, Error *err);

#endif
