/* Hides maths and footnotes from cmark, which does not know the one, and renumbers, moves or drops
 * the other. Their punctuation is swapped for control characters, which sanitized text never has,
 * so every line keeps its place and the swap can be undone. */
#ifndef LECTERN_READERS_MARKDOWN_MASK_H
#define LECTERN_READERS_MARKDOWN_MASK_H

#include "base/str.h"

typedef enum {
    MASK_MATH_OPEN = 1, /* each "$" of an opening "$" or "$$" */
    MASK_MATH_CLOSE,
    MASK_CALL_OPEN, /* the "[" of "[^label]" */
    MASK_NOTE_OPEN, /* the "[" of "[^label]:" at the start of a line */
    MASK_LABEL_CLOSE,
} Mask;

Str markdown_mask(Arena *arena, Str text);
Str markdown_unmask(Arena *arena, Str text);

/* The offset of the first Mask in `text`, or its length. */
size_t markdown_find_mask(Str text);

#endif
