/* A number is read from left to right: a word such as "Appendix", an opening bracket, the first
 * part, further parts, and whatever closes it. It must then stand apart from the title. */
#include "text/numbering.h"

#include "base/utf8.h"

enum {
    MAX_PART_DIGITS = 2, /* so that a year is no number */
};

static const Str APPENDIX_WORDS[] = {
    STR_INIT("appendix "), STR_INIT("annex "),    STR_INIT("annexe "),   STR_INIT("anhang "),
    STR_INIT("anexo "),    STR_INIT("apéndice "), STR_INIT("apêndice "), STR_INIT("appendice "),
};

static const char *const ROMAN_NUMERALS[] = {
    NULL, "i",   "ii",   "iii", "iv", "v",   "vi",   "vii",   "viii", "ix", "x",
    "xi", "xii", "xiii", "xiv", "xv", "xvi", "xvii", "xviii", "xix",  "xx",
};

static const Str CLOSERS[] = {
    STR_INIT("."),  STR_INIT(":"),  STR_INIT(" |"), STR_INIT(" ."),
    STR_INIT(" –"), STR_INIT(" —"), STR_INIT(" -"), STR_INIT(" :"),
};

static bool take_any(Str *rest, const Str *choices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (str_take_prefix(rest, choices[i]))
            return true;
    return false;
}

static size_t run_length(Str text, bool (*belongs)(char))
{
    size_t length = 0;
    while (length < text.len && belongs(text.ptr[length]))
        length++;
    return length;
}

static bool take_digits(Str *rest, int *value)
{
    size_t length = run_length(*rest, ascii_is_digit);
    int64_t digits = 0;
    if (length > MAX_PART_DIGITS || !str_to_int(str_slice(*rest, 0, length), &digits))
        return false;
    *value = (int)digits;
    *rest = str_skip(*rest, length);
    return true;
}

static int letter_value(char letter)
{
    return ascii_lower(letter) - 'a' + 1;
}

static NumberingKind take_first_part(Str *rest, int *value)
{
    if (take_digits(rest, value))
        return NUMBERING_ARABIC;
    bool capital = ascii_is_upper(str_first(*rest));
    Str letters = str_slice(*rest, 0, run_length(*rest, capital ? ascii_is_upper : ascii_is_lower));
    *rest = str_skip(*rest, letters.len);
    if (str_equal(letters, S("S")) && take_digits(rest, value))
        return NUMBERING_SUPPLEMENT;
    *value = str_lookup(letters, ROMAN_NUMERALS, COUNT_OF(ROMAN_NUMERALS));
    if (*value > 0)
        return capital ? NUMBERING_ROMAN : NUMBERING_SMALL_ROMAN;
    if (letters.len != 1)
        return NUMBERING_NONE;
    *value = letter_value(letters.ptr[0]);
    return capital ? NUMBERING_LETTER : NUMBERING_SMALL_LETTER;
}

/* A letter is a part only if it stands alone, and not after a letter: "U.S." is no number. */
static bool take_letter_part(Str *rest, NumberingKind kind, int *value)
{
    size_t offset = 1;
    if ((kind != NUMBERING_ARABIC && kind != NUMBERING_ROMAN) || !ascii_is_alpha(str_first(*rest)))
        return false;
    if (rest->len > 1 && rune_is_alnum(utf8_next(*rest, &offset)))
        return false;
    *value = letter_value(rest->ptr[0]);
    *rest = str_skip(*rest, 1);
    return true;
}

static bool take_further_part(Str *rest, const Numbering *number, int *value)
{
    Str after = *rest;
    bool separated = str_take_prefix(&after, S(".")) ||
                     (number->kind == NUMBERING_ROMAN && str_take_prefix(&after, S("-")));
    bool found = separated
                     ? take_digits(&after, value) || take_letter_part(&after, number->kind, value)
                     : number->kind == NUMBERING_LETTER && take_digits(&after, value);
    if (found)
        *rest = after;
    return found;
}

/* "1.Introduction" needs no space, but "3D", "e.g." and "0.125" are not numbered titles. */
static bool stands_apart(const Numbering *number, Str rest)
{
    if (rest.len == 0 || rest.ptr[0] == ' ')
        return true;
    size_t offset = 0;
    Rune first = utf8_next(rest, &offset);
    if (!number->punctuated && number->depth == 1)
        return false;
    return rune_is_cjk(first) ||
           (rune_is_upper(first) && offset < rest.len && rune_is_letter(utf8_next(rest, &offset)));
}

static bool take_number(Str *rest, Numbering *number)
{
    number->appendix = take_any(rest, APPENDIX_WORDS, COUNT_OF(APPENDIX_WORDS));
    Str start = *rest;
    bool opened = str_take_prefix(rest, S("("));
    number->kind = take_first_part(rest, &number->parts[0]);
    if (number->kind == NUMBERING_NONE)
        return false;
    number->depth = 1;
    for (int part = 0;
         number->depth < NUMBERING_MAX_DEPTH && take_further_part(rest, number, &part);)
        number->parts[number->depth++] = part;

    number->bracketed = str_take_prefix(rest, S(")"));
    number->printed = str_slice(start, 0, start.len - rest->len);
    number->punctuated = take_any(rest, CLOSERS, COUNT_OF(CLOSERS)) || number->bracketed;
    bool small = number->kind == NUMBERING_SMALL_LETTER || number->kind == NUMBERING_SMALL_ROMAN;
    if ((opened && !number->bracketed) || (small && !number->punctuated))
        return false;
    return stands_apart(number, *rest);
}

Numbering numbering_split(Str heading, Str *title)
{
    Numbering number = {0};
    Str rest = str_trim(heading);
    if (!take_number(&rest, &number)) {
        number = (Numbering){0};
        rest = heading;
    }
    if (title)
        *title = str_trim(rest);
    return number;
}

Numbering numbering_as_letter(Numbering number)
{
    if (number.kind != NUMBERING_ROMAN && number.kind != NUMBERING_SMALL_ROMAN)
        return number;
    Str numeral = str_from(ROMAN_NUMERALS[number.parts[0]]);
    if (numeral.len == 1) {
        number.kind = number.kind == NUMBERING_ROMAN ? NUMBERING_LETTER : NUMBERING_SMALL_LETTER;
        number.parts[0] = letter_value(numeral.ptr[0]);
    }
    return number;
}

static int shared_depth(const Numbering *a, const Numbering *b)
{
    int depth = 0;
    while (depth < a->depth && depth < b->depth && a->parts[depth] == b->parts[depth])
        depth++;
    return depth;
}

int numbering_compare(const Numbering *a, const Numbering *b)
{
    int shared = shared_depth(a, b);
    if (shared == a->depth || shared == b->depth)
        return a->depth - b->depth;
    return a->parts[shared] - b->parts[shared];
}

bool numbering_contains(const Numbering *outer, const Numbering *inner)
{
    return outer->depth > 0 && outer->kind == inner->kind && outer->depth < inner->depth &&
           shared_depth(outer, inner) == outer->depth;
}

int numbering_skipped(const Numbering *previous, const Numbering *next)
{
    if ((previous->depth > 0 && previous->kind != next->kind) ||
        numbering_compare(previous, next) >= 0)
        return -1;
    int shared = shared_depth(previous, next);
    int before = shared < previous->depth ? previous->parts[shared] : 0;
    int steps = MAX(next->parts[shared] - before, 1); /* a sequence may start at 0 */
    for (int depth = shared + 1; depth < next->depth; depth++)
        steps += next->parts[depth];
    return steps - 1;
}
