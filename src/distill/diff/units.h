/* A version as the units that are compared; for the files of distill/diff alone. */
#ifndef LECTERN_DISTILL_DIFF_UNITS_H
#define LECTERN_DISTILL_DIFF_UNITS_H

#include "distill/diff/diff.h"
#include "doc/table.h"

typedef enum {
    WORD_PLAIN,
    WORD_NUMBER,
    WORD_MATHS, /* a whole inline formula, or a sign of a displayed one */
} DiffWordType;

typedef struct {
    DiffWordType type;
    Str key;           /* what must stay for it to be the same: see distill/wording.h */
    size_t start, end; /* in the block's text */
} DiffWord;
typedef VEC(DiffWord) DiffWords;

typedef enum {
    DIFF_SENTENCE,
    DIFF_HEADING,
    DIFF_ROW,
    DIFF_DISPLAY,
} DiffUnitType;

typedef struct DiffUnit {
    DiffUnitType type;
    const Section *section; /* NULL for the title and the abstract */
    Str place;
    const Block *block;
    size_t start, end;
    DiffWords words;
    Str key;           /* its words' keys in a row */
    bool has_twin;     /* the other version has the very same unit */
    bool is_contained; /* it has these words in a row, though cut into other units */
    struct DiffUnit *partner;
} DiffUnit;
typedef VEC(DiffUnit) DiffUnits;

/* Running text comes first, unbroken by floats and footnotes. */
DiffUnits units_of(Arena *arena, const Document *doc);

/* The words of a stretch of a block, less punctuation, citations and footnote marks. */
DiffWords units_words(Arena *arena, const Block *block, size_t start, size_t end);
Str units_key(Arena *arena, const DiffWords *words, size_t first, size_t end);
Str units_text(Arena *arena, const Block *block, size_t start, size_t end);

/* distill/diff/pairs.c: sets `has_twin`, `is_contained` and `partner` in both. */
void pairs_find(Arena *arena, DiffUnits *older, DiffUnits *newer);

/* distill/diff/edits.c: a unit's text, cut where it differs from its partner's. */
Revision edits_between(Arena *arena, const DiffUnit *older, const DiffUnit *newer);

#endif
