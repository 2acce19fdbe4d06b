/* The number in front of a heading: reading it, and telling how two numbers are related.
 *
 * One heading alone does not prove that it has a number: "A Study" and "3 Ways to Fail" read as
 * numbered here. It is for the caller to believe those that form a sequence. */
#ifndef LECTERN_TEXT_NUMBERING_H
#define LECTERN_TEXT_NUMBERING_H

#include "base/str.h"

enum {
    NUMBERING_MAX_DEPTH = 6
};

/* How the first part is written. */
typedef enum {
    NUMBERING_NONE,
    NUMBERING_ARABIC,       /* 3, 3.1, 3.1.a, (2), 2) */
    NUMBERING_ROMAN,        /* IV, IV.2, IV-B; a lone I, V or X counts as this */
    NUMBERING_LETTER,       /* A, A.1, A1, Appendix B */
    NUMBERING_SUPPLEMENT,   /* S2, S2.1 */
    NUMBERING_SMALL_LETTER, /* (a), a), a. */
    NUMBERING_SMALL_ROMAN,  /* (ii), ii), ii.; a lone i, v or x counts as this */
} NumberingKind;

typedef struct {
    NumberingKind kind;
    int depth;                      /* how many parts: 2 for "3.1"; 0 when there is no number */
    int parts[NUMBERING_MAX_DEPTH]; /* their values: "B.3" is {2, 3} */
    Str printed;                    /* "3.1", "IV", "(a)", "B": no closing dot, no "Appendix" */
    bool bracketed;                 /* "(a)" or "2)" */
    bool punctuated;                /* closed by a dot, colon, bracket or bar */
    bool appendix;                  /* preceded by "Appendix" or a word like it */
} Numbering;

/* Splits "3.1. Data" into its number and its `title`, which is empty for a number alone. With no
 * number, the kind is NUMBERING_NONE and `title` is the whole text. `title` may be NULL. */
Numbering numbering_split(Str heading, Str *title);

/* Reads a Roman I, V or X, in either case, as a letter. Any other number is returned as it is. */
Numbering numbering_as_letter(Numbering number);

/* The order of two numbers of one kind, as strcmp gives it: 3 < 3.1 < 3.2 < 4. */
int numbering_compare(const Numbering *a, const Numbering *b);

/* Whether `inner` lies within `outer`, as 3.1 and 3.1.2 do in 3. */
bool numbering_contains(const Numbering *outer, const Numbering *inner);

/* How many headings are missing if `next` comes straight after `previous`: 0 for 3.2 then 3.3, 4 or
 * 3.2.1; 1 for 3.2 then 5 or 4.1. It is -1 if `next` is of another kind or no later. A `previous`
 * with no number stands for the start of the sequence. */
int numbering_skipped(const Numbering *previous, const Numbering *next);

#endif
