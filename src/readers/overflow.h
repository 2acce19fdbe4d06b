/* A block or a mark costs hundreds of times its bytes in memory, so a Markdown or text file that is
 * little else cannot be given its structure whole. Its reader takes as much as a fixed budget pays
 * for, and the rest overflows into one block, with a warning. */
#ifndef LECTERN_READERS_OVERFLOW_H
#define LECTERN_READERS_OVERFLOW_H

#include "readers/manuscript.h"

/* What each byte costs a reader beyond what plain words do, in bytes of memory. */
typedef struct {
    uint16_t anywhere[UINT8_MAX + 1];
    uint16_t as_marker[UINT8_MAX + 1]; /* before the first word of its line; once for a run */
    uint16_t paragraph;                /* a line after a blank one */
} Prices;

/* The start of `text` that the budget pays for: all of it, unless it has millions of parts. */
Str overflow_trim(Str text, const Prices *prices);

/* Adds the source from `offset` on, if there is any. */
void overflow_add(Manuscript *manuscript, Document *doc, size_t offset);

#endif
