/* A selection laid out as one text, so that a quotation may run from one block or page into the
 * next. */
#ifndef LECTERN_DISTILL_SCROLL_H
#define LECTERN_DISTILL_SCROLL_H

#include "base/buf.h"
#include "distill/verify.h"
#include "doc/select.h"

/* A block, and where it starts in the one text. */
typedef struct {
    size_t start;
    Block block; /* with its marks written into its text: see doc/marks.h */
    Str section;
    bool is_spoken;
    Str unmarked; /* the text of the document's own block */
} Segment;

typedef struct {
    Buf text;
    VEC(Segment) segments;
} Scroll;

/* The selection's blocks and the references must be loaded. */
Scroll scroll_of(Arena *arena, const Document *doc, const Selection *selection);

const Segment *scroll_segment_at(const Scroll *scroll, size_t offset);

/* The shortest stretch from the words `first` to the words `last`. One that starts on `page` comes
 * before any other. False if there is none. */
bool scroll_find_between(Arena *arena, const Scroll *scroll, Str first, Str last, int page,
                         Occurrence *found);

#endif
