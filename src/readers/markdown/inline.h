/* The inline content of Markdown as the text and spans of blocks. */
#ifndef LECTERN_READERS_MARKDOWN_INLINE_H
#define LECTERN_READERS_MARKDOWN_INLINE_H

#include "doc/compose.h"

#include <cmark-gfm.h>

/* Adds the children of a heading or a table cell. */
void markdown_inline(Composer *composer, cmark_node *parent, Str url);

/* Replaces `blocks`, mostly with one paragraph. That may be a formula or an image, and footnotes
 * may follow it. */
void markdown_paragraph(Arena *arena, cmark_node *paragraph, Str url, Blocks *blocks);

#endif
