/* An entry or a list of names as words, numbers and marks. Spaces are no tokens, so the rules that
 * read these are blind to the bad spacing of text from PDFs. */
#ifndef LECTERN_REFS_PARSE_SCAN_H
#define LECTERN_REFS_PARSE_SCAN_H

#include "refs/lexicon.h"

typedef enum {
    TOKEN_END,
    TOKEN_MARK,
    TOKEN_NUMBER,
    TOKEN_LOWER,    /* a word that starts in lower case */
    TOKEN_CAPITAL,  /* Word */
    TOKEN_UPPER,    /* WORD, or W */
    TOKEN_CASELESS, /* in a script that has no case */
} TokenKind;

typedef struct {
    Str text;
    TokenKind kind;
    unsigned traits; /* of a word */
    int length;      /* in characters */
    char mark;       /* a mark's plain form: '-' for any dash, ',' for a wide comma; else NUL */
    bool spaced;     /* white space precedes it */
} Token;

/* From `from` up to, and without, `to`. */
typedef struct {
    const Token *from, *to;
} Phrase;

enum {
    SCAN_MARGIN = 4
};

/* SCAN_MARGIN tokens of kind TOKEN_END lie on either side, so a rule may look that far unchecked.
 */
Phrase scan_text(Arena *arena, Str text);

static inline bool token_is_word(const Token *token)
{
    return token->kind >= TOKEN_LOWER;
}

static inline bool token_is_capitalized(const Token *token)
{
    return token->kind == TOKEN_CAPITAL || token->kind == TOKEN_UPPER;
}

static inline bool token_has(const Token *token, unsigned traits)
{
    return (token->traits & traits) != 0;
}

/* Whether it is one of these marks. */
bool token_is_any(const Token *token, const char *marks);

/* Whether it is this word, in any case. */
bool token_is(const Token *token, const char *word);

/* The year that it could be, or 0. */
int token_year(const Token *token);

/* The first token from here on that is none of these marks. */
const Token *token_skip(const Token *token, const char *marks);

/* Whether any word has one of the traits. */
bool phrase_has(Phrase phrase, unsigned traits);

/* Without separators at either end, or brackets that open at its end. */
Phrase phrase_trim(Phrase phrase);

/* The text as printed. */
Str phrase_text(Phrase phrase);

#endif
