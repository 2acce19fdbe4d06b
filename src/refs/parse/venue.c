/* A journal's name is found backwards from its volume, across the full stops of abbreviations. The
 * name of a book or of proceedings is found forwards from "In". */
#include "refs/parse/steps.h"

#include "refs/names/names.h"

enum {
    LONGEST_UNKNOWN_ABBREVIATION = 10,
    MOST_WORDS_BETWEEN_STOPS = 4, /* "IEEE Trans. Pattern Anal." has two */
    MOST_ASIDE_TOKENS = 6,
    MOST_ENUMERATION_TOKENS = 7, /* ", Speech, and" */
};

/* Whether the word before this full stop is known to be cut short. */
static bool follows_abbreviation(const Token *stop)
{
    const Token *word = stop - 1;
    return token_is_capitalized(word) &&
           (token_has(word, TRAIT_ABBREVIATION) || token_is(word, "j"));
}

bool parse_ends_sentence(const Token *mark)
{
    if (token_is_any(mark, "?!"))
        return mark[1].kind != TOKEN_LOWER && mark[1].mark != ':';
    if (mark->mark != '.' || mark[1].mark == ')' || follows_abbreviation(mark) ||
        token_has(mark - 1, TRAIT_SHORT_FORM))
        return false;
    if (mark[-1].kind == TOKEN_NUMBER && mark[1].kind == TOKEN_NUMBER)
        return mark[1].spaced;
    if (token_is_word(mark - 1) && mark[-1].length == 1) /* "U.S. policy", "E. coli" */
        return mark[-2].mark != '.' && mark[1].spaced && mark[1].kind != TOKEN_LOWER;
    return mark[1].spaced || mark[1].kind != TOKEN_LOWER; /* "Node.js" */
}

/* Whether this closes a short aside, such as "(N.S.)". */
static bool opens_nearby(const Token *first, const Token *bracket)
{
    for (const Token *token = bracket; token > first && bracket - token < MOST_ASIDE_TOKENS;)
        if ((--token)->mark == '(')
            return true;
    return false;
}

/* The start of the words that end at `end`, back to a full stop or a comma. */
static const Token *find_piece(const Token *first, const Token *end)
{
    for (bool in_brackets = false; end > first; end--) {
        if (end[-1].mark == ')' || end[-1].mark == '(')
            in_brackets = end[-1].mark == ')' && opens_nearby(first, end - 1);
        else if (!in_brackets && token_is_any(end - 1, ".,?!;\""))
            break;
    }
    return end;
}

/* Whether the words before a full stop are part of a journal's name, and not the end of a title. */
static bool is_abbreviated(Phrase piece, const Token *first)
{
    ptrdiff_t count = piece.to - piece.from;
    if (count == 0 || count > MOST_WORDS_BETWEEN_STOPS + 1)
        return false;
    const Token *last = piece.to - 1;
    for (const Token *token = piece.from; token < piece.to; token++)
        if (!token_is_capitalized(token) && !token_is_any(token, "-&:") &&
            !token_has(token, TRAIT_FUNCTION | TRAIT_AND | TRAIT_PARTICLE | TRAIT_ABBREVIATION))
            return false;
    if (token_has(last, TRAIT_ABBREVIATION) || token_is(last, "j"))
        return true;
    if (count == 1)
        return last->length <= LONGEST_UNKNOWN_ABBREVIATION;
    /* Between two abbreviations, it is taken for a third. */
    return count == 2 && piece.from > first && piece.from[-1].mark == '.' &&
           follows_abbreviation(piece.from - 1);
}

/* "Phys. Rev., B" and "J. Struct. Eng., ASCE" go on past a comma. */
static bool is_series(Phrase piece)
{
    const Token *word = piece.from;
    return (piece.to - word == 1 && word->kind == TOKEN_UPPER &&
            (word->length == 1 || follows_abbreviation(word - 2))) ||
           token_is(word, "ser") || token_is(word, "series") || token_is(word, "sect") ||
           (token_is(word, "part") && piece.to - word == 2) || token_has(word, TRAIT_AND);
}

const Token *parse_find_journal(Phrase words)
{
    const Token *start = find_piece(words.from, words.to);
    if (start > words.from && start[-1].mark == ',' && is_series((Phrase){start, words.to}))
        start = find_piece(words.from, phrase_trim((Phrase){words.from, start}).to);
    while (start > words.from && start[-1].mark == '.') {
        Phrase piece = {find_piece(words.from, start - 1), start - 1};
        if (!is_abbreviated(piece, words.from))
            break;
        start = piece.from;
    }
    return start;
}

void parse_set_venue(Phrase venue, Work *work)
{
    venue = phrase_trim(venue);
    if (venue.to - venue.from > 2 && token_is_any(venue.from, "\"'") &&
        token_is_any(venue.to - 1, "\"'"))
        venue = phrase_trim((Phrase){venue.from + 1, venue.to - 1});
    if (venue.from >= venue.to)
        return;
    bool has_stops = str_contains(phrase_text(venue), S("."));
    if (venue.to->mark == '.' && has_stops && follows_abbreviation(venue.to))
        venue.to++;
    work->venue = phrase_text(venue);
}

/* Steps over "A. Example (Ed.)," or "Example A, Sample B, editors." */
static const Token *skip_editors(Arena *arena, const Token *start)
{
    NameList list = names_read(arena, start);
    const Token *role = token_skip(list.end, ".,([");
    if (!list.authors.count || !token_has(role, TRAIT_EDITOR))
        return start;
    bool names_follow = role[-1].mark == '(' && token_is_word(token_skip(role + 1, "."));
    return names_follow || token_is(role + 1, "by") ? start : token_skip(role + 1, ".,:;)]");
}

/* "Acoustics, Speech, and Signal Processing" is one name. */
static bool is_in_enumeration(const Token *comma)
{
    for (const Token *token = comma + 1; token - comma <= MOST_ENUMERATION_TOKENS; token++) {
        if (token_is(token, "and") || token->mark == '&')
            return true;
        if (token->mark != ',' && (!token_is_word(token) || token_has(token, TRAIT_EDITOR)))
            break;
    }
    return false;
}

static bool ends_container(const Token *token)
{
    const unsigned details = TRAIT_PAGES | TRAIT_VOLUME | TRAIT_EDITOR;
    if (token->mark == ',')
        return !is_in_enumeration(token);
    if (token->mark == '(')
        return (token_has(token + 1, details) && token[2].mark != '-') ||
               token[1].kind == TOKEN_NUMBER || token_is_any(token + 2, ",:") ||
               (token_is_word(token + 2) && token_is_any(token + 3, ",:"));
    if (token->kind == TOKEN_NUMBER)
        return token[1].mark == '-' && token[2].kind == TOKEN_NUMBER;
    if (token->mark == '.' && (token_has(token + 1, details) || token_year(token + 1)))
        return !follows_abbreviation(token) || !token_is_word(token + 2);
    return token->mark == ';' || token_is(token, "pp") || parse_ends_sentence(token);
}

const Token *parse_container(Arena *arena, Phrase rest, Work *work)
{
    const Token *start = skip_editors(arena, token_skip(rest.from, ":"));
    const Token *end = start;
    while (end < rest.to && !ends_container(end))
        end++;
    parse_set_venue((Phrase){start, end}, work);
    return end;
}

static bool bounds_publisher(const Token *token)
{
    return token_is_any(token, ",;:()[]") || token->kind == TOKEN_NUMBER ||
           (parse_ends_sentence(token) && token[-1].length > 1);
}

/* "Boston: Example House" */
static bool follows_city(const Token *colon, const Token *first)
{
    const Token *city = colon;
    while (city > first && token_is_word(city - 1))
        city--;
    return colon > city && colon - city <= 2 && token_is_capitalized(city) &&
           token_is_capitalized(colon - 1) && token_is_capitalized(colon + 1) &&
           !phrase_has((Phrase){city, colon}, TRAIT_VENUE | TRAIT_ABBREVIATION);
}

Phrase parse_find_publisher(Phrase rest)
{
    for (const Token *token = rest.from; token < rest.to; token++) {
        bool is_named = token_has(token, TRAIT_PUBLISHER) && token_is_capitalized(token) &&
                        !token_is(token - 1, "in");
        if (!is_named && !(token->mark == ':' && follows_city(token, rest.from)))
            continue;
        Phrase name = {token + !is_named, token + 1};
        while (name.from > rest.from && !bounds_publisher(name.from - 1))
            name.from--;
        while (name.to < rest.to && !bounds_publisher(name.to))
            name.to++;
        return phrase_trim(name);
    }
    return (Phrase){rest.to, rest.to};
}
