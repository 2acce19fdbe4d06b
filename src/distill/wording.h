/* A text reduced to what a quotation must get right.
 *
 * The text is cut into atoms: words, numbers, signs and punctuation marks. Each has a key without
 * case, accents, ligatures, hyphens, quote marks or markup, and the keys stand in a row with no
 * spaces, so "The ﬁne-tuned" and "the finetuned" have one wording, and so have α and "alpha". A
 * number keeps all that makes its value: 15, 1.5, -15, 1 5 and 1^5 all differ. */
#ifndef LECTERN_DISTILL_WORDING_H
#define LECTERN_DISTILL_WORDING_H

#include "base/str.h"

typedef enum {
    ATOM_WORD,
    ATOM_NUMBER, /* or a word with a digit in it */
    ATOM_NEGATION,
    ATOM_SIGN, /* such as % or < */
    ATOM_PUNCTUATION,
} AtomType;

typedef struct {
    uint32_t start, end; /* in the text */
    uint32_t key_start;  /* in `keys`, where it lasts until the next one's */
    AtomType type;
} Atom;

typedef struct {
    Str text;
    Str keys;
    VEC(Atom) atoms;
} Wording;

/* The atoms from `first` to just before `end`. */
typedef struct {
    size_t first, end;
} Stretch;

Wording wording_read(Arena *arena, Str text);

Str wording_keys(const Wording *wording, Stretch stretch);
Str wording_text(const Wording *wording, Stretch stretch);
size_t wording_count(const Wording *wording, Stretch stretch, AtomType type);

#endif
