/* The pieces of a document's index. */
#ifndef LECTERN_WRITERS_OUTLINE_H
#define LECTERN_WRITERS_OUTLINE_H

#include "doc/select.h"

typedef struct {
    int depth; /* 1 for the outermost lines of this outline */
    Str text;  /* in Markdown: "  - 3.1 Data (p. 3, 480 tokens)" */
} OutlineLine;

typedef VEC(OutlineLine) Outline;

/* A line for each section of the selection. A section's size includes its subsections. It needs the
 * references to be loaded, but no blocks. */
Outline outline_lines(Arena *arena, const Document *doc, const Selection *selection);

/* "Ada Example, Bo Sample · 2024 · arXiv:2401.00001v2 · 12 pages · 40 references" */
Str outline_byline(Arena *arena, const Document *doc, size_t most_authors);

/* A size as people round it: "7", "480", "2,140". */
Str outline_size(Arena *arena, size_t tokens);

#endif
