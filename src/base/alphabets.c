/* The copies lie in runs of equal length, except for those that Unicode had before. */
#include "base/alphabets.h"

#include "base/system.h"

enum {
    FIRST_LATIN = 0x1D400,
    FIRST_GREEK = 0x1D6A8,
    FIRST_DIGIT = 0x1D7CE,
    LATIN_LETTERS = 52,
    DIGITS = 10,
};

static const StyledLetter LATIN_RUNS[] = {
    {0, ALPHABET_PLAIN, true, false},       {0, ALPHABET_PLAIN, false, true},
    {0, ALPHABET_PLAIN, true, true},        {0, ALPHABET_SCRIPT, false, false},
    {0, ALPHABET_SCRIPT, true, false},      {0, ALPHABET_FRAKTUR, false, false},
    {0, ALPHABET_BLACKBOARD, false, false}, {0, ALPHABET_FRAKTUR, true, false},
    {0, ALPHABET_SANS, false, false},       {0, ALPHABET_SANS, true, false},
    {0, ALPHABET_SANS, false, true},        {0, ALPHABET_SANS, true, true},
    {0, ALPHABET_TYPEWRITER, false, false},
};
/* As indexes in LATIN_RUNS. */
static const int GREEK_RUNS[] = {0, 1, 2, 9, 11};
static const int DIGIT_RUNS[] = {0, 6, 8, 9, 12};

static const char32_t GREEK[] = U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";

static const struct {
    int run;
    const char32_t *styled, *plain;
} STRAYS[] = {
    {1, U"ℎ𝚤𝚥", U"hıȷ"},
    {3, U"ℬℰℱℋℐℒℳℛℯℊℴ", U"BEFHILMRego"},
    {5, U"ℭℌℨ", U"CHZ"},
    {6, U"ℂℍℕℙℚℝℤ", U"CHNPQRZ"},
};

static StyledLetter in_run(int run, Rune plain)
{
    StyledLetter letter = LATIN_RUNS[run];
    letter.plain = plain;
    return letter;
}

StyledLetter alphabets_read(Rune rune)
{
    const int greek_letters = (int)COUNT_OF(GREEK) - 1;
    if (rune < (Rune)U'ℂ' || (rune > (Rune)U'ℴ' && rune < FIRST_LATIN))
        return (StyledLetter){0};
    int at = rune - FIRST_LATIN;
    if (at >= 0 && at < LATIN_LETTERS * (int)COUNT_OF(LATIN_RUNS)) {
        int letter = at % LATIN_LETTERS, half = LATIN_LETTERS / 2;
        return in_run(at / LATIN_LETTERS, letter < half ? 'A' + letter : 'a' + letter - half);
    }
    at = rune - FIRST_GREEK;
    if (at >= 0 && at < greek_letters * (int)COUNT_OF(GREEK_RUNS))
        return in_run(GREEK_RUNS[at / greek_letters], (Rune)GREEK[at % greek_letters]);
    at = rune - FIRST_DIGIT;
    if (at >= 0 && at < DIGITS * (int)COUNT_OF(DIGIT_RUNS))
        return in_run(DIGIT_RUNS[at / DIGITS], '0' + at % DIGITS);
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++) {
        int place = rune_index(rune, STRAYS[i].styled);
        if (place >= 0)
            return in_run(STRAYS[i].run, (Rune)STRAYS[i].plain[place]);
    }
    return (StyledLetter){0};
}

static bool is_copy(Rune rune, StyledLetter wanted)
{
    StyledLetter letter = alphabets_read(rune);
    return letter.plain == wanted.plain && letter.alphabet == wanted.alphabet &&
           letter.bold == wanted.bold && letter.italic == wanted.italic;
}

Rune alphabets_write(StyledLetter letter)
{
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++)
        for (const char32_t *rune = STRAYS[i].styled; *rune; rune++)
            if (is_copy((Rune)*rune, letter))
                return (Rune)*rune;
    for (Rune rune = FIRST_LATIN; rune < FIRST_DIGIT + DIGITS * (int)COUNT_OF(DIGIT_RUNS); rune++)
        if (is_copy(rune, letter))
            return rune;
    return letter.plain;
}
