/* The labels of figures and tables. "Fig. 2", "FIGURA 2" and "Abb. 2" are all "Figure 2". */
#ifndef LECTERN_DOC_LABEL_H
#define LECTERN_DOC_LABEL_H

#include "base/str.h"

typedef enum {
    LABEL_FIGURE,
    LABEL_TABLE,
    LABEL_CODE, /* an algorithm or a listing */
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

#endif
