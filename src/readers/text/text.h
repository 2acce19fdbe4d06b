/* Plain text as a Document that keeps its source. Underlined headings start sections, and so do
 * numbered ones in the style of an RFC. */
#ifndef LECTERN_READERS_TEXT_TEXT_H
#define LECTERN_READERS_TEXT_TEXT_H

#include "doc/document.h"

/* `text` must be sanitized. Any such text can be read. */
Document *plain_text_read(Arena *arena, Str text);

#endif
