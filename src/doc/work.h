/* A published work: its names, its entry, its address, and its missing fields. */
#ifndef LECTERN_DOC_WORK_H
#define LECTERN_DOC_WORK_H

#include "doc/document.h"

/* "Ada Example, Bo Sample", ending in "et al." when there are more than `most`. */
Str work_authors(Arena *arena, const Work *work, size_t most);

/* A bibliography entry made from the fields. */
Str work_describe(Arena *arena, const Work *work);

/* The best URL to read it by: arXiv's, its DOI's, PubMed's, or the one it gives. May be empty. */
Str work_url(Arena *arena, const Work *work);

/* Gives a work the fields that it lacks and `other` has. */
void work_fill_gaps(Work *work, const Work *other);

#endif
