/* The labels of figures, tables, formulas and theorems. "Fig. 2", "FIGURA 2" and "Abb. 2" are all
 * "Figure 2". */
#ifndef LECTERN_DOC_LABEL_H
#define LECTERN_DOC_LABEL_H

#include "doc/document.h"

typedef enum {
    LABEL_FIGURE,
    LABEL_TABLE,
    LABEL_CODE, /* an algorithm or a listing */
    LABEL_STATEMENT,
    LABEL_PROOF,
} LabelKind;

typedef struct {
    Str text; /* "Figure 2", "Table S1", "Supplementary Table 3"; empty if there is none */
    LabelKind kind;
    size_t end; /* of the printed label, in the text where it was found */
} Label;

/* The label that `text` starts with. */
Label label_at_start(Arena *arena, Str text);

/* Finds the next label after `label->end`; start with a zeroed one. */
bool label_next(Arena *arena, Str text, Label *label);

/* The label of a statement that `text` starts with, such as "Theorem 5.4" or "Lemma B"; or that of
 * a proof, such as "Proof" or "Proof of Lemma 2". Its `text` is empty if there is none. */
Label label_of_statement(Arena *arena, Str text);

/* What a reader calls a block: "Table 2", "Theorem 5.4" or "Equation 3"; else nothing. */
Str label_name(Arena *arena, const Block *block);

/* One key for all the ways to write such a name: "Fig. 2", "Eq. (3)", "Thm 5.4". */
Str label_key(Arena *arena, Str name);

/* Whether a text has such a name at its start, or after a semicolon. */
bool label_is_named_in(Arena *arena, Str text);

#endif
