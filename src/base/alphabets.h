/* The alphabets of mathematics, in which 𝐱, 𝒳 and 𝕏 are different things. Unicode has a copy of the
 * letters for each. */
#ifndef LECTERN_BASE_ALPHABETS_H
#define LECTERN_BASE_ALPHABETS_H

#include "base/utf8.h"

typedef enum {
    ALPHABET_PLAIN,
    ALPHABET_SCRIPT,
    ALPHABET_FRAKTUR,
    ALPHABET_BLACKBOARD,
    ALPHABET_SANS,
    ALPHABET_TYPEWRITER,
    ALPHABET_COUNT,
} Alphabet;

typedef struct {
    Rune plain; /* the ordinary letter or digit */
    Alphabet alphabet;
    bool bold, italic;
} StyledLetter;

/* What one of Unicode's copies is a copy of. `plain` is 0 for any other character. */
StyledLetter alphabets_read(Rune rune);

/* The other way; the plain character itself where Unicode has no such copy. */
Rune alphabets_write(StyledLetter letter);

#endif
