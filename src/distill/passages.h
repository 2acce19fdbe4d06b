/* A document as passages: the pieces that are ranked, quoted and indexed.
 *
 * A passage is a block, or a part of a long one. A block's passages hold all of its text, less
 * white space at their ends. */
#ifndef LECTERN_DISTILL_PASSAGES_H
#define LECTERN_DISTILL_PASSAGES_H

#include "doc/select.h"

enum {
    PASSAGE_MOST_BYTES = 1600,
};

/* Values of `Passage.section` for what is no section. */
#define PASSAGE_IN_ABSTRACT SIZE_MAX
#define PASSAGE_IN_REFERENCES (SIZE_MAX - 1)

typedef struct {
    size_t section;     /* an index in the document's sections, or one of the two values above */
    size_t block_index; /* in that section, the abstract or the references */
    const Block *block; /* made for the purpose in the abstract and the references */
    size_t start, end;  /* byte offsets in the block's text */
} Passage;

typedef VEC(Passage) Passages;

/* The passages of a selection, in document order; its blocks must be loaded. NULL selects the whole
 * document: the abstract and the sections. References come only when they are selected by name. */
Passages passages_of(Arena *arena, const Document *doc, const Selection *selection);

/* A passage in two or three pieces, cut by the same rules. */
Passages passage_halves(Arena *arena, const Passage *passage);

Str passage_text(const Passage *passage);

/* Its section; NULL in the abstract and the references. */
const Section *passage_section(const Document *doc, const Passage *passage);

/* The page on which it starts, or 0. */
int passage_page(const Passage *passage);

#endif
