/* GitHub's Markdown, with front matter, footnotes and $ maths, as a Document that keeps its
 * source. */
#ifndef LECTERN_READERS_MARKDOWN_MARKDOWN_H
#define LECTERN_READERS_MARKDOWN_MARKDOWN_H

#include "doc/document.h"

/* `text` must be sanitized. Links are made absolute against `url`, which may be empty. Only nesting
 * past the limit fails. */
Document *markdown_read(Arena *arena, Str text, Str url, Error *err);

#endif
