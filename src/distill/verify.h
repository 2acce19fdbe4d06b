/* Whether a quotation is in a text.
 *
 * It is exact when it has the text's wording (see wording.h) from the start of a word or number to
 * the end of one, with no negation cut off at either end or hidden in an ellipsis, and with each
 * formula that it touches whole and unchanged. It is near when most of its words are there in
 * order. */
#ifndef LECTERN_DISTILL_VERIFY_H
#define LECTERN_DISTILL_VERIFY_H

#include "base/error.h"
#include "base/str.h"

enum {
    VERIFY_MAX_BYTES = 4000,
};

typedef enum {
    FOUND_ABSENT,
    FOUND_NEAR,
    FOUND_EXACT,
} Found;

typedef enum {
    CHANGE_WORDS,
    CHANGE_FORMULA, /* it has only `actual` */
    CHANGE_NUMBER,
    CHANGE_NEGATION,
} Change;

/* Either side may be empty. */
typedef struct {
    Change change;
    Str quoted, actual;
} Difference;

typedef struct {
    size_t start, end; /* byte offsets in the text */
} Occurrence;

typedef struct {
    Found found;
    bool has_ellipsis;           /* between words of the quotation */
    VEC(Occurrence) occurrences; /* in order: all that are exact, or the one that is nearest */
    VEC(Difference) differences; /* of the nearest */
} Verification;

/* Fails if the quotation has no word or number, or is over VERIFY_MAX_BYTES. */
bool verify_quotation(Arena *arena, Str text, Str quotation, Verification *result, Error *err);

#endif
