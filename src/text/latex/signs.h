/* The signs of mathematics: what LaTeX calls each, and what part it plays in a formula. */
#ifndef LECTERN_TEXT_LATEX_SIGNS_H
#define LECTERN_TEXT_LATEX_SIGNS_H

#include "base/utf8.h"

typedef enum {
    SIGN_ORDINARY,
    SIGN_BINARY,
    SIGN_RELATION,
    SIGN_OPENING,
    SIGN_CLOSING,
    SIGN_PUNCTUATION,
    SIGN_LARGE, /* an operator such as ∑ */
    SIGN_ACCENT,
    SIGN_KIND_COUNT,
} SignKind;

typedef struct {
    Rune rune;
    SignKind kind;
    Str latex; /* "\\leq", or "+" for one that is typed as it is */
} LatexSign;

/* Each gives NULL for a sign that it does not know. */
const LatexSign *latex_sign_of(Arena *arena, Rune rune);
const LatexSign *latex_sign_named(Arena *arena, Str command);

/* Whether LaTeX has a command for a function of this name, such as "log". */
bool latex_is_function(Str name);

/* Whether a command only arranges what follows it, as "frac" and "mathbf" do. */
bool latex_is_layout(Str name);

/* "alpha" for α, and "Gamma" for Γ; the variants of a letter have one name. Else nothing. */
Str latex_greek_name(Arena *arena, Rune rune);

#endif
