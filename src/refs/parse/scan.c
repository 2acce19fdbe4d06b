/* One pass over the characters; each word is looked up in the lexicon once. */
#include "refs/parse/scan.h"

#include "base/utf8.h"

enum {
    FIRST_YEAR = 1600,
    LAST_YEAR = 2039,
    YEAR_DIGITS = 4,
    ASCII_END = 0x80,
};

static const struct {
    Rune first, last;
    char mark;
} PLAIN_MARKS[] = {
    {0x2010, 0x2015, '-'}, {0x2212, 0x2212, '-'}, {0x2018, 0x201B, '\''}, {0x201C, 0x201F, '"'},
    {0x00AB, 0x00AB, '"'}, {0x00BB, 0x00BB, '"'}, {0x300A, 0x300F, '"'},  {0x3001, 0x3001, ','},
    {0xFF0C, 0xFF0C, ','}, {0x00B7, 0x00B7, ','}, {0x30FB, 0x30FB, ','},  {0x3002, 0x3002, '.'},
    {0xFF0E, 0xFF0E, '.'}, {0x2026, 0x2026, '.'}, {0xFF1A, 0xFF1A, ':'},  {0xFF1B, 0xFF1B, ';'},
    {0xFF08, 0xFF08, '('}, {0xFF09, 0xFF09, ')'}, {'`', '`', '\''},
};

static char plain_mark(Rune rune)
{
    if (rune < ASCII_END && rune != '`')
        return (char)rune;
    for (size_t i = 0; i < COUNT_OF(PLAIN_MARKS); i++)
        if (rune >= PLAIN_MARKS[i].first && rune <= PLAIN_MARKS[i].last)
            return PLAIN_MARKS[i].mark;
    return '*';
}

/* An apostrophe, or an accent that a PDF sets beside its letter. */
static bool may_join_letters(Rune rune)
{
    return rune == '\'' || rune == 0x2019 || rune == 0x00A8 || rune == 0x00B4 || rune == 0x00B8 ||
           (rune >= 0x02D8 && rune <= 0x02DD);
}

static bool continues_word(Str text, size_t offset)
{
    if (offset >= text.len)
        return false;
    if (ascii_is_alpha(text.ptr[offset]))
        return true;
    Rune rune = utf8_next(text, &offset);
    if (may_join_letters(rune))
        return offset < text.len && rune_is_letter(utf8_next(text, &offset));
    return rune >= ASCII_END && (rune_is_letter(rune) || rune_is_mark(rune));
}

/* "andJ. Smith" has lost a space. */
static bool starts_with_glued_and(Str text)
{
    return text.len > 3 && str_starts(text, S("and")) && ascii_is_upper(text.ptr[3]);
}

static Token read_word(const Map *lexicon, Str text)
{
    size_t end = 0;
    Rune first = utf8_next(text, &end);
    Token token = {.kind = TOKEN_CASELESS, .length = 1};
    if (rune_is_upper(first))
        token.kind = TOKEN_UPPER;
    else if (rune_is_lower(first))
        token.kind = TOKEN_LOWER;
    if (starts_with_glued_and(text))
        text.len = 3;
    while (continues_word(text, end)) {
        Rune rune = utf8_next(text, &end);
        token.length += rune < ASCII_END || !rune_is_mark(rune);
        if (token.kind == TOKEN_UPPER && rune_is_lower(rune))
            token.kind = TOKEN_CAPITAL;
    }
    token.text = str_slice(text, 0, end);
    token.traits = lexicon_traits(lexicon, token.text);
    return token;
}

static Token read_number(Str text)
{
    size_t end = 0;
    while (end < text.len && ascii_is_digit(text.ptr[end]))
        end++;
    return (Token){str_slice(text, 0, end), TOKEN_NUMBER, .length = (int)end};
}

Phrase scan_text(Arena *arena, Str text)
{
    const Map *lexicon = lexicon_open(arena);
    VEC(Token) tokens = {0};
    for (int i = 0; i < SCAN_MARGIN; i++)
        VEC_PUSH(arena, &tokens, (Token){0});
    for (bool spaced = true; text.len;) {
        size_t size = 0;
        Rune rune = utf8_next(text, &size);
        bool is_space = rune_is_space(rune);
        if (!is_space) {
            Token token = {str_slice(text, 0, size), TOKEN_MARK, .length = 1};
            if (ascii_is_digit(text.ptr[0]))
                token = read_number(text);
            else if (rune_is_letter(rune))
                token = read_word(lexicon, text);
            else
                token.mark = plain_mark(rune);
            token.spaced = spaced;
            size = token.text.len;
            VEC_PUSH(arena, &tokens, token);
        }
        spaced = is_space;
        text = str_skip(text, size);
    }
    size_t end = tokens.count;
    for (int i = 0; i < SCAN_MARGIN; i++)
        VEC_PUSH(arena, &tokens, (Token){0});
    return (Phrase){tokens.items + SCAN_MARGIN, tokens.items + end};
}

bool token_is_any(const Token *token, const char *marks)
{
    return token->mark && ascii_is_any(token->mark, marks);
}

bool token_is(const Token *token, const char *word)
{
    return token_is_word(token) && ascii_lower(token->text.ptr[0]) == word[0] &&
           str_equal_nocase(token->text, str_from(word));
}

int token_year(const Token *token)
{
    int64_t year = 0;
    if (token->kind != TOKEN_NUMBER || token->length != YEAR_DIGITS ||
        !str_to_int(token->text, &year))
        return 0;
    return year >= FIRST_YEAR && year <= LAST_YEAR ? (int)year : 0;
}

const Token *token_skip(const Token *token, const char *marks)
{
    while (token_is_any(token, marks))
        token++;
    return token;
}

bool phrase_has(Phrase phrase, unsigned traits)
{
    for (const Token *token = phrase.from; token < phrase.to; token++)
        if (token_has(token, traits))
            return true;
    return false;
}

Phrase phrase_trim(Phrase phrase)
{
    while (phrase.from < phrase.to && token_is_any(phrase.from, ".,;:-)]/"))
        phrase.from++;
    while (phrase.from < phrase.to && token_is_any(phrase.to - 1, ".,;:-([</"))
        phrase.to--;
    return phrase;
}

Str phrase_text(Phrase phrase)
{
    if (phrase.from >= phrase.to)
        return (Str){0};
    const char *start = phrase.from->text.ptr;
    Str last = phrase.to[-1].text;
    return (Str){start, (size_t)(last.ptr - start) + last.len};
}
