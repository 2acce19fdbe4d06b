/* The formulas in a text that a quotation is sought in. A quotation may spell one in LaTeX or in
 * plain characters, but much that prose forgives changes a formula: case, a minus, a raised letter.
 */
#ifndef LECTERN_DISTILL_FORMULAS_H
#define LECTERN_DISTILL_FORMULAS_H

#include "base/str.h"

typedef struct {
    size_t start, end;               /* in the plain text */
    size_t marked_start, marked_end; /* in the text that it was made of, with the dollar signs */
} PlainFormula;

/* A text with each of its formulas in plain characters. */
typedef struct {
    Str text;
    VEC(PlainFormula) formulas;
} PlainText;

/* The formulas are those between dollar signs. */
PlainText formulas_make_plain(Arena *arena, Str marked);

/* The same for a quotation, which may also be LaTeX with no dollar signs. */
Str formulas_plain_quotation(Arena *arena, Str quotation);

/* The offset in the marked text for one in the plain. One inside a formula moves to its edge. */
size_t formulas_marked_offset(const PlainText *plain, size_t offset, bool is_end);

/* Whether two plain formulas differ in no more than spacing and spelling. */
bool formulas_are_same(Arena *arena, Str a, Str b);

#endif
