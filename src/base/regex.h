/* Regular expressions, on PCRE2, over UTF-8 with Unicode classes.
 *
 * A pattern is a string literal or a static constant: it is compiled on first use and remembered
 * by its address for the life of the arena. A faulty pattern is a bug, and aborts. Put options in
 * the pattern, as in "(?i)^fig". A search that backtracks too far counts as no match. */
#ifndef LECTERN_BASE_REGEX_H
#define LECTERN_BASE_REGEX_H

#include "base/str.h"

enum {
    REGEX_MAX_GROUPS = 10
};

typedef struct {
    size_t start, end;            /* of the whole match, in the subject */
    Str groups[REGEX_MAX_GROUPS]; /* views of the subject: 0 is the whole, unset ones are empty */
} Match;

bool regex_test(Arena *arena, const char *pattern, Str subject);
bool regex_find(Arena *arena, const char *pattern, Str subject, Match *match);

/* Finds the next match at or after `match->end`; start with a zeroed Match. Skips empty matches. */
bool regex_next(Arena *arena, const char *pattern, Str subject, Match *match);

/* Replaces every match with `replacement`, taken literally. */
Str regex_replace(Arena *arena, const char *pattern, Str subject, Str replacement);

#endif
