/* Each form is a short sequence of initials, particles and capitalized words. The hard part is the
 * end of the last name, where a title ("A study") or a journal ("J. Chem.") looks like more of it.
 */
#include "refs/names/forms.h"

enum {
    MOST_JOINED_INITIALS = 4, /* Tolkien JRR */
    MOST_FAMILY_WORDS = 3,
    MOST_NAME_PARTS = 5,
    MOST_GROUP_TOKENS = 12,
    LONGEST_CASELESS_NAME = 4,
};

bool name_may_end_at(const Token *token)
{
    return token->kind == TOKEN_END || token_is_any(token, ",.;:&([\"'") || token_year(token) ||
           token_has(token, TRAIT_AND | TRAIT_SUFFIX) || token_is(token, "etal");
}

static bool is_initial(const Token *token)
{
    if (token->kind == TOKEN_UPPER)
        return token->length == 1;
    return token->kind == TOKEN_CAPITAL && token_has(token, TRAIT_INITIAL) && token[1].mark == '.';
}

static bool is_joined_initials(const Token *token)
{
    return token->kind == TOKEN_UPPER && token->length <= MOST_JOINED_INITIALS;
}

/* Steps over an initial with its full stop and its second half: "J.-P.", "M-w". */
static const Token *skip_initial(const Token *token)
{
    token += token[1].mark == '.' ? 2 : 1;
    if (token->mark == '-' && token_is_word(token + 1) && token[1].length <= 2)
        token += token[2].mark == '.' ? 3 : 2;
    return token;
}

static const Token *skip_leading_initials(const Token *token)
{
    while (is_initial(token))
        token = skip_initial(token);
    return token;
}

/* In "Example, B. A study" and "Example, B. J. Chem. Phys.", the second letter is no initial. */
static bool opens_next_field(const Token *letter)
{
    if (letter[1].mark == '.')
        return token_is(letter, "j") && token_has(letter + 2, TRAIT_ABBREVIATION) &&
               token_is_capitalized(letter + 2);
    return letter[-1].mark == '.' && !name_may_end_at(letter + 1);
}

static const Token *skip_trailing_initials(const Token *token)
{
    if (!is_initial(token))
        return is_joined_initials(token) ? skip_initial(token) : token;
    do
        token = skip_initial(token);
    while (is_initial(token) && !opens_next_field(token));
    return token;
}

/* "d'Alembert" and "deVries" start in lower case. */
static bool is_name_word(const Token *token)
{
    if (token->kind != TOKEN_LOWER)
        return token_is_capitalized(token) && token->length > 1;
    for (size_t i = 1; i < MIN(token->text.len, sizeof "della"); i++)
        if (ascii_is_upper(token->text.ptr[i]))
            return !token_has(token, TRAIT_NOTE);
    return false;
}

/* Steps over particles and one word with its hyphens; stays put if there is none. */
static const Token *skip_word(const Token *start)
{
    const Token *token = start;
    while (token->kind == TOKEN_LOWER && token_has(token, TRAIT_PARTICLE))
        token += token[1].mark == '-' ? 2 : 1;
    if (!is_name_word(token))
        return start;
    for (token++; token->mark == '-' && token_is_word(token + 1);)
        token += 2;
    return token;
}

static const Token *skip_family(const Token *start)
{
    const Token *end = skip_word(start);
    for (int words = 1; end > start && words < MOST_FAMILY_WORDS; words++) {
        bool initials_follow = is_joined_initials(end) && !is_joined_initials(end + 1) &&
                               !(end[1].mark == ',' && end[-1].kind == TOKEN_UPPER);
        if (initials_follow || token_has(end, TRAIT_SUFFIX | TRAIT_AND))
            break;
        end = skip_word(end);
    }
    return end;
}

static const Token *skip_suffix(const Token *token)
{
    const Token *suffix = token + (token->mark == ',');
    if (!token_has(suffix, TRAIT_SUFFIX))
        return token;
    return suffix + (suffix[1].mark == '.' && suffix[2].mark == ',' ? 2 : 1);
}

PersonName name_initials_first(const Token *start)
{
    const Token *family = skip_leading_initials(start);
    if (family == start && is_joined_initials(start) && start[1].kind == TOKEN_CAPITAL &&
        start->length < MOST_JOINED_INITIALS)
        family++;
    const Token *end = skip_family(family);
    if (!name_may_end_at(end) || end->mark == ':')
        end = token_has(family, TRAIT_PARTICLE) ? end : skip_word(family);
    if (family == start || end == family)
        return (PersonName){0};
    return (PersonName){{start, family}, {family, end}, skip_suffix(end)};
}

/* Words that are in titles and venues, and not in people's names. */
static bool has_common_word(Phrase phrase)
{
    for (const Token *token = phrase.from; token < phrase.to; token++)
        if (token_has(token, TRAIT_VENUE | TRAIT_GROUP | TRAIT_NOTE) || token_is(token, "the") ||
            token_is(token, "press"))
            return true;
    return false;
}

PersonName name_in_full(const Token *start)
{
    const Token *family = start;
    const Token *end = skip_word(start);
    for (int parts = 1; end > start && parts < MOST_NAME_PARTS; parts++) {
        const Token *word = skip_leading_initials(end);
        const Token *next = skip_word(word);
        if (next == word || token_has(word, TRAIT_SUFFIX))
            break;
        bool follows_particle =
            family > start && word == end && end == family + 1 && token_has(family, TRAIT_PARTICLE);
        bool follows_stop = word[-1].mark == '.' && !token_has(word, TRAIT_PARTICLE);
        family = follows_particle ? family : word;
        end = next;
        if (follows_stop) /* more words would be a title after "Example A." */
            break;
    }
    bool ends_in_initials = is_joined_initials(family) && start->kind != TOKEN_UPPER;
    if (family == start || ends_in_initials || !name_may_end_at(end) ||
        has_common_word((Phrase){start, end}))
        return (PersonName){0};
    return (PersonName){{start, family}, {family, end}, skip_suffix(end)};
}

/* "Example, A. van" */
static const Token *skip_trailing_particles(const Token *start)
{
    const Token *token = start;
    while (token->kind == TOKEN_LOWER && token_has(token, TRAIT_PARTICLE))
        token++;
    return name_may_end_at(token) ? token : start;
}

PersonName name_inverted(const Token *start)
{
    const Token *family_end = skip_family(start);
    const Token *comma = skip_suffix(family_end);
    if (family_end == start || comma->mark != ',')
        return (PersonName){0};
    const Token *end = skip_trailing_initials(comma + 1);
    if (end == comma + 1 || (end[-1].length > 1 && !name_may_end_at(end)))
        return (PersonName){0};
    end = skip_trailing_particles(end);
    return (PersonName){{comma + 1, end}, {start, family_end}, skip_suffix(end)};
}

PersonName name_inverted_full(const Token *start)
{
    const Token *comma = skip_word(start);
    if (token_has(start, TRAIT_PARTICLE) || start->kind == TOKEN_UPPER)
        comma = skip_family(start);
    if (comma == start || comma->mark != ',')
        return (PersonName){0};
    const Token *words_end = skip_family(comma + 1);
    const Token *end = is_initial(words_end) ? skip_trailing_initials(words_end) : words_end;
    if (words_end == comma + 1 || (end == words_end && !name_may_end_at(end)) ||
        has_common_word((Phrase){start, end}))
        return (PersonName){0};
    return (PersonName){{comma + 1, end}, {start, comma}, skip_suffix(end)};
}

PersonName name_initials_last(const Token *start)
{
    const Token *given = skip_family(start);
    const Token *end = skip_trailing_initials(given);
    if (given == start || end == given || has_common_word((Phrase){start, given}))
        return (PersonName){0};
    if (end[-1].mark != '.' && end->kind == TOKEN_NUMBER && end[1].kind == TOKEN_LOWER &&
        end->length == 1)
        return (PersonName){{given, end}, {start, given}, end + 2}; /* Example AB 3rd */
    if (end[-1].mark != '.' && !name_may_end_at(end) && !token_is_capitalized(end))
        return (PersonName){0};
    return (PersonName){{given, end}, {start, given}, skip_suffix(end)};
}

PersonName name_caseless(const Token *start)
{
    if (start->kind != TOKEN_CASELESS || start->length > LONGEST_CASELESS_NAME)
        return (PersonName){0};
    const Token *end = start + 1;
    if (token_is(end, "외") || token_is(end, "等"))
        return (PersonName){.family = {start, end}, .end = end + 1};
    return name_may_end_at(end) ? (PersonName){.family = {start, end}, .end = end}
                                : (PersonName){0};
}

/* In "Department of Stones and Rivers", what follows "and" is neither a group nor a person. */
static bool is_within_group(const Token *start, const Token *conjunction)
{
    const Token *end = conjunction + 1;
    while (token_is_capitalized(end) && end->length > 1)
        end++;
    return phrase_has((Phrase){start, conjunction}, TRAIT_FUNCTION) && end > conjunction + 1 &&
           token_is_any(end, ".(") && !token_has(conjunction - 1, TRAIT_GROUP) &&
           !phrase_has((Phrase){conjunction, end}, TRAIT_GROUP);
}

PersonName name_of_group(const Token *start)
{
    const Token *end = start;
    while (end - start < MOST_GROUP_TOKENS &&
           (token_is_capitalized(end) || token_has(end, TRAIT_FUNCTION | TRAIT_GROUP) ||
            (token_is(end, "and") &&
             (!phrase_has((Phrase){start, end}, TRAIT_GROUP) || is_within_group(start, end))) ||
            end->mark == '-' || (end->kind == TOKEN_NUMBER && !end->spaced)))
        end++;
    Phrase words = {start, end};
    if (!phrase_has(words, TRAIT_GROUP) || phrase_has(words, TRAIT_VENUE) || !name_may_end_at(end))
        return (PersonName){0};
    return (PersonName){.family = words, .end = end};
}
