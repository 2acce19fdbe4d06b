/* Text is cut into runs of one class of character, as tokenizers cut it before they merge bytes.
 * A run costs a price for starting and a price for each character. */
#include "text/tokens.h"

#include "base/utf8.h"

typedef enum {
    CLASS_SPACE,
    CLASS_ASCII_LETTER,
    CLASS_OTHER_LETTER,
    CLASS_CJK,
    CLASS_DIGIT,
    CLASS_SYMBOL,
    CLASS_COUNT,
} Class;

/* In hundredths of a token. */
static const struct {
    size_t run, character;
} PRICES[CLASS_COUNT] = {
    [CLASS_SPACE] = {0, 4}, [CLASS_ASCII_LETTER] = {70, 8}, [CLASS_OTHER_LETTER] = {60, 25},
    [CLASS_CJK] = {20, 80}, [CLASS_DIGIT] = {110, 25},      [CLASS_SYMBOL] = {60, 35},
};

static Class classify(Rune rune)
{
    if (rune_is_letter(rune))
        return rune <= 'z'         ? CLASS_ASCII_LETTER
               : rune_is_cjk(rune) ? CLASS_CJK
                                   : CLASS_OTHER_LETTER;
    if (rune_is_digit(rune))
        return CLASS_DIGIT;
    return rune_is_space(rune) ? CLASS_SPACE : CLASS_SYMBOL;
}

size_t tokens_estimate(Str text)
{
    size_t hundredths = 0;
    Class previous = CLASS_SPACE;
    for (size_t at = 0; at < text.len;) {
        Class class = classify(utf8_next(text, &at));
        hundredths += PRICES[class].character + (class != previous ? PRICES[class].run : 0);
        previous = class;
    }
    return (hundredths + 99) / 100;
}
