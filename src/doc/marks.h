/* Plain text has no spans, but three of them change what the words mean. Wherever only text can go,
 * as in a heading, the search index or mode text, they are written into it:
 *
 *     $x^2$      mathematics
 *     ~~8 mg~~   struck through
 *     µ[?]       may not be what the page shows */
#ifndef LECTERN_DOC_MARKS_H
#define LECTERN_DOC_MARKS_H

#include "doc/document.h"

#define UNSURE_MARK "[?]"

/* The block with those marks in its text, and no spans. */
Block block_with_marks(Arena *arena, const Block *block);

Str block_marked_text(Arena *arena, const Block *block);

#endif
