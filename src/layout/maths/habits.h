/* How a document sets its mathematics, which tells a variable from a word. */
#ifndef LECTERN_LAYOUT_MATHS_HABITS_H
#define LECTERN_LAYOUT_MATHS_HABITS_H

#include "pdf/pdf.h"

typedef struct MathHabits {
    bool has_formula_fonts;
    bool borrows_italics; /* its variables are in the italic of its text, as with Palatino */
    const bool
        *serves_maths; /* for each font: whether it is used in formulas and hardly elsewhere */
} MathHabits;

const MathHabits *habits_learn(Arena *arena, const Pdf *pdf);

#endif
