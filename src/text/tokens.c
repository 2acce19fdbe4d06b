/* Tokenizers first cut text into words, groups of three digits, and runs of symbols or spaces, and
 * then merge bytes within each piece. So each piece has a price, and so has each sign that it will
 * not merge whole: length, capitals, rare letters, another script.
 *
 * Prices are in hundredths of a token. They are a least-squares fit to o200k counts of prose in
 * many languages, maths, tables, code, JSON, URLs and references, raised by 3% to err on the safe
 * side. */
#include "text/tokens.h"

#include "base/utf8.h"

enum {
    PRICE_WORD = 83,
    PRICE_WORD_AFTER_SYMBOL = 58, /* the symbol often merges with it */
    PRICE_WORD_GLUED = 85,        /* after a digit, or at a hump of camelCase */
    PRICE_LETTER_OF_LONG_WORD = 31,
    PRICE_FIRST_CAPITAL = 5,
    PRICE_INNER_CAPITAL = 20,
    PRICE_RARE_LETTER = 136, /* the mark of names, other languages and random strings */
    PRICE_DIGIT_GROUP = 105,
    PRICE_SPACE_BEFORE_DIGIT = 85,
    PRICE_NEWLINE = 82,
    PRICE_INDENT = 111,
    PRICE_SYMBOL = 106,
    PRICE_FURTHER_SYMBOL = 35,
    PRICE_WIDE = 164, /* a rare character, which falls apart into its bytes */
    PRICE_ASTRAL = 150,

    SHORT_WORD_LETTERS = 7,
    DIGITS_IN_A_GROUP = 3,
    LONGEST_MERGED_RUN = 32, /* of one symbol or of white space */
    ASCII_END = 0x80,
    PUNCTUATION_END = 0x2070,
    ASTRAL_START = 0x10000,
};

/* The price of a letter beyond ASCII. The first range that holds it counts. */
static const struct {
    Rune first, last;
    size_t price;
} SCRIPTS[] = {
    {0x0080, 0x036F, 34}, /* accented Latin */
    {0x0370, 0x03FF, 28}, /* Greek */
    {0x0400, 0x052F, 16}, /* Cyrillic */
    {0x0530, 0x07FF, 20}, /* Armenian, Hebrew, Arabic */
    {0x0900, 0x0DFF, 26}, /* Indic */
    {0x0E00, 0x0E7F, 38}, /* Thai */
    {0x1E00, 0x1EFF, 34}, /* Vietnamese */
    {0x3040, 0x30FF, 80}, /* kana */
    {0x3400, 0x9FFF, 87}, /* Han */
    {0xAC00, 0xD7AF, 43}, /* Hangul */
};

typedef enum {
    CLASS_SPACE,
    CLASS_LETTER,
    CLASS_IDEOGRAPH, /* Han or kana, which form no words to start */
    CLASS_DIGIT,
    CLASS_SYMBOL,
} Class;

typedef struct {
    Rune rune;
    Class class;
    size_t run; /* how many characters of the same piece precede it */
} Character;

static Class classify(Rune rune)
{
    if (rune < ASCII_END && ascii_is_alpha((char)rune))
        return CLASS_LETTER;
    if (rune == ' ')
        return CLASS_SPACE;
    if (rune_is_space(rune))
        return CLASS_SPACE;
    if (rune_is_digit(rune))
        return CLASS_DIGIT;
    if (!rune_is_letter(rune) && !rune_is_mark(rune))
        return CLASS_SYMBOL;
    return rune >= 0x3040 && rune <= 0x9FFF ? CLASS_IDEOGRAPH : CLASS_LETTER;
}

static size_t script_price(Rune rune)
{
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++)
        if (rune >= SCRIPTS[i].first && rune <= SCRIPTS[i].last)
            return SCRIPTS[i].price;
    return rune < ASTRAL_START ? PRICE_WIDE : PRICE_ASTRAL;
}

static size_t word_price(Class before)
{
    if (before == CLASS_SPACE)
        return PRICE_WORD;
    return before == CLASS_SYMBOL ? PRICE_WORD_AFTER_SYMBOL : PRICE_WORD_GLUED;
}

static size_t letter_price(Character now, Character before)
{
    size_t price = now.run == 0 ? word_price(before.class) : 0;
    if (now.rune >= ASCII_END)
        return price + script_price(now.rune);
    char lower = ascii_lower((char)now.rune);
    if (now.run >= SHORT_WORD_LETTERS)
        price += PRICE_LETTER_OF_LONG_WORD;
    if (lower != now.rune)
        price += now.run == 0 ? PRICE_FIRST_CAPITAL : PRICE_INNER_CAPITAL;
    bool is_rare = lower == 'j' || lower == 'k' || lower == 'q' || lower == 'x' || lower == 'z';
    return price + (is_rare ? PRICE_RARE_LETTER : 0);
}

static size_t digit_price(Character now, Character before)
{
    return (now.run % DIGITS_IN_A_GROUP == 0 ? PRICE_DIGIT_GROUP : 0U) +
           (before.rune == ' ' ? PRICE_SPACE_BEFORE_DIGIT : 0U);
}

/* One space merges with the next word, and a newline with the symbol before it. */
static size_t space_price(Character now, Character before)
{
    if (now.run > 0 && now.run % LONGEST_MERGED_RUN == 0)
        return PRICE_INDENT;
    if (now.rune == '\n')
        return before.rune == '\n' || before.class == CLASS_SYMBOL ? 0 : PRICE_NEWLINE;
    return now.run == 1 || (now.rune == '\t' && now.run == 0) ? PRICE_INDENT : 0;
}

static size_t symbol_price(Character now, Character before)
{
    bool is_cjk_punctuation =
        (now.rune >= 0x3000 && now.rune < 0x3040) || (now.rune >= 0xFF00 && now.rune < 0xFFF0);
    if (now.rune >= PUNCTUATION_END && !is_cjk_punctuation)
        return script_price(now.rune);
    if (now.run % LONGEST_MERGED_RUN == 0)
        return PRICE_SYMBOL;
    return now.rune == before.rune ? 0 : PRICE_FURTHER_SYMBOL;
}

static size_t price_of(Character now, Character before)
{
    switch (now.class) {
    case CLASS_LETTER:
        return letter_price(now, before);
    case CLASS_IDEOGRAPH:
        return script_price(now.rune);
    case CLASS_DIGIT:
        return digit_price(now, before);
    case CLASS_SPACE:
        return space_price(now, before);
    default:
        return symbol_price(now, before);
    }
}

static bool is_hump(Rune before, Rune now)
{
    return before >= 'a' && before <= 'z' && now >= 'A' && now <= 'Z';
}

size_t tokens_estimate(Str text)
{
    size_t hundredths = 0;
    Character before = {0, CLASS_SPACE, SIZE_MAX};
    for (size_t at = 0; at < text.len;) {
        bool is_ascii = (unsigned char)text.ptr[at] < ASCII_END;
        Character now = {is_ascii ? text.ptr[at++] : utf8_next(text, &at)};
        now.class = classify(now.rune);
        if (now.class == before.class && !is_hump(before.rune, now.rune))
            now.run = before.run + 1;
        hundredths += price_of(now, before);
        before = now;
    }
    return (hundredths + 99) / 100;
}
