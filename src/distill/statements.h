/* What can be quoted from a document: the whole sentences of its prose and captions, without
 * bibliography lines, bylines, boilerplate and the labels of captions. Where a document has no
 * punctuation, as automatic captions have none, runs of about forty words stand in for them. */
#ifndef LECTERN_DISTILL_STATEMENTS_H
#define LECTERN_DISTILL_STATEMENTS_H

#include "distill/passages.h"

/* One passage for each, in document order. A sentence that is partly on the chosen pages is
 * given whole. */
Passages statements_of(Arena *arena, const Document *doc, const Selection *selection);

/* The same with nothing left out but the bibliography. */
Passages statements_all_sentences(Arena *arena, const Document *doc, const Selection *selection);

#endif
