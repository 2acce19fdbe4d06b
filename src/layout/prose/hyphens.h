/* Joining lines of text, and mending the words that were broken between them. */
#ifndef LECTERN_LAYOUT_PROSE_HYPHENS_H
#define LECTERN_LAYOUT_PROSE_HYPHENS_H

#include "base/buf.h"
#include "layout/layout.h"

/* Readies `text` for the line `next` to be added: adds a space, or drops a hyphen that only broke
 * a word, or does nothing after a real hyphen. */
void hyphens_prepare_join(const Layout *layout, Buf *text, Str next);

/* The same without a Layout: `spellings` starts empty, and learns from each line of a document. */
void hyphens_learn_line(Arena *arena, Map *spellings, Str text);
void hyphens_join(const Map *spellings, Buf *text, Str next);

#endif
