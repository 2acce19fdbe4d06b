/* Links into the reading room. */
#ifndef LECTERN_TOOLS_REPLY_ROOM_LINK_H
#define LECTERN_TOOLS_REPLY_ROOM_LINK_H

#include "base/str.h"

/* "/d/1a2b3c4d5e", for a handle. */
Str room_link_to_document(Arena *arena, Str handle);

/* The path that marks a stretch of a document's text, which has its marks (see doc/marks.h). A long
 * one is named by its first and last words, and its page. */
Str room_link_to_words(Arena *arena, Str handle, Str words, int page);

#endif
