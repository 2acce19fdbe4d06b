/* Joining lines of text, and mending the words that were broken between them. */
#ifndef LECTERN_LAYOUT_HYPHENS_H
#define LECTERN_LAYOUT_HYPHENS_H

#include "base/buf.h"
#include "layout/layout.h"

/* Readies `text` for the line `next` to be added: adds a space, or drops a hyphen that only broke
 * a word, or does nothing after a real hyphen. */
void hyphens_prepare_join(const Layout *layout, Buf *text, Str next);

#endif
