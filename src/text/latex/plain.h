/* LaTeX as a person would type it without LaTeX. */
#ifndef LECTERN_TEXT_LATEX_PLAIN_H
#define LECTERN_TEXT_LATEX_PLAIN_H

#include "base/str.h"

/* Gives "√(α)/(n + 1)" for "\frac{\sqrt{\alpha}}{n + 1}". Scripts stay as in x_{t-1}. Any text is
 * taken, however ill-formed. */
Str latex_to_plain(Arena *arena, Str latex);

/* A formula in a text, between dollar signs or pairs of them. */
typedef struct {
    size_t start, end; /* with the signs */
    Str latex;
} MarkedFormula;

/* Finds the next one after `formula->end`; start with a zeroed one. "$5 and $6" has none. */
bool latex_next_formula(Arena *arena, Str text, MarkedFormula *formula);

#endif
