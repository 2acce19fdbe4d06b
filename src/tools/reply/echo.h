/* Other people's words inside a line of a reply: a title, a name, the words of a query. */
#ifndef LECTERN_TOOLS_REPLY_ECHO_H
#define LECTERN_TOOLS_REPLY_ECHO_H

#include "base/str.h"
#include "distill/passages.h"

/* `text` on one line, or its first `most_bytes` and an ellipsis. It is still plain text. */
Str echo_plain(Arena *arena, Str text, size_t most_bytes);

/* The same as Markdown, for the middle of a line. */
Str echo_escaped(Arena *arena, Str text, size_t most_bytes);

/* A passage as Markdown on one line, with only the markup that changes what its words mean. */
Str echo_passage(Arena *arena, const Passage *passage);

/* " Words not found: a, b." as Markdown; empty if there are none. */
Str echo_missing_words(Arena *arena, const Strs *words);

#endif
