/* A block's text and spans as inline Markdown.
 *
 * Escaping is sparing, since models read the result unrendered: only what could forge structure is
 * escaped, that is HTML tags, links, and the marks that start a block. */
#ifndef LECTERN_WRITERS_INLINE_H
#define LECTERN_WRITERS_INLINE_H

#include "base/buf.h"
#include "doc/document.h"

/* Where the text goes, which decides what in it could be mistaken for markup. */
typedef enum {
    PLACE_LINE_START,
    PLACE_MID_LINE,
    PLACE_CELL,
} Place;

/* Writes text that has no spans. */
void inline_write_text(Buf *out, Str text, Place place);

/* Writes the bytes of a block from `start` to `end`, with the spans over them. */
void inline_write(Buf *out, const Block *block, size_t start, size_t end, Place place);

/* Writes [text](url). */
void inline_write_link(Buf *out, Str text, Str url);

/* The length of the longest run of backticks, which a fence around the text must exceed. */
size_t inline_longest_backtick_run(Str text);

#endif
