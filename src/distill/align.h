/* The passage of a document that is most like a quotation, and how the two differ. */
#ifndef LECTERN_DISTILL_ALIGN_H
#define LECTERN_DISTILL_ALIGN_H

#include "distill/wording.h"

/* Where the quotation has `quoted`, the document has `actual`. Either may be empty. */
typedef struct {
    Stretch quoted, actual;
} Edit;

typedef struct {
    Stretch passage;
    VEC(Edit) edits; /* in order */
    double likeness; /* the share of the quotation's words that it has, less for those it adds */
} WordAlignment;

/* The quotation must have a word. `slack` is how many atoms the quotation may have left out on
 * purpose. */
WordAlignment align_quotation(Arena *arena, const Wording *document, const Wording *quotation,
                              size_t slack);

#endif
