/* A list keeps to one style, so it is read once in each, and the reading that gets furthest wins.
 */
#include "refs/names/names.h"

#include "refs/names/forms.h"

enum {
    MOST_LATER_FORMS = 4
};

typedef struct {
    NameForm *first;
    NameForm *later[MOST_LATER_FORMS];
} NameStyle;

static NameForm name_among_initials;

/* The earlier one wins a tie. */
static const NameStyle STYLES[] = {
    {name_of_group, {name_inverted, name_initials_first, name_initials_last, name_of_group}},
    {name_inverted, {name_inverted, name_initials_first, name_initials_last, name_of_group}},
    {name_initials_last, {name_initials_last, name_inverted, name_of_group}},
    {name_initials_first, {name_initials_first, name_among_initials, name_of_group}},
    {name_in_full, {name_in_full, name_initials_first, name_of_group}},
    {name_inverted_full, {name_in_full, name_inverted, name_inverted_full, name_initials_first}},
    {name_caseless, {name_caseless}},
};

typedef struct {
    const Token *end;
    bool has_and;
} Separator;

/* A lone "e" or "y" joins names only in lower case. */
static bool is_and(const Token *token)
{
    return token->mark == '&' ||
           (token_has(token, TRAIT_AND) && (token->length > 1 || token->kind == TOKEN_LOWER));
}

static Separator read_separator(const Token *start)
{
    const Token *token = token_skip(start, ",;");
    if (token->mark == '.' && (token[1].mark == '.' || token > start))
        token = token_skip(token, ".,"); /* APA's ellipsis before the last author */
    else if (token->mark == '.' && !token[1].spaced && token[1].kind == TOKEN_CASELESS)
        token++;
    return (Separator){token + is_and(token), is_and(token)};
}

/* Among names with initials, one in full is a title unless the list clearly includes it. */
static PersonName name_among_initials(const Token *start)
{
    PersonName name = name_in_full(start);
    if (!name.end || is_and(start - 1))
        return name;
    const Token *next = read_separator(name.end).end;
    return name_initials_first(next).end && !token_is(next, "j") ? name : (PersonName){0};
}

static const Token *skip_et_al(const Token *start)
{
    const Token *token = token_skip(start, ",;");
    if (token_is(token, "etal"))
        return token + 1;
    const Token *second = token + (token[1].mark == '.' ? 2 : 1);
    if (is_and(token) && (token_is(second, "al") || token_is(second, "others")))
        return second + 1;
    return start;
}

/* "J. Chem. Phys." and "J. Algebra 12" have the form of a name. */
static bool is_journal(const Token *start, PersonName name)
{
    const Token *next = token_skip(name.end, ",.");
    bool starts_as_journal = (token_is(start, "j") || token_is(start, "z")) &&
                             name.given.from == start && name.given.to <= start + 2;
    bool starts_with_word = name.given.from == start && start->length > 2;
    if ((starts_as_journal || starts_with_word) && next->kind == TOKEN_NUMBER &&
        !token_year(next) && (name.end->mark != '.' || starts_as_journal))
        return true;
    if (starts_as_journal && phrase_has(name.family, TRAIT_ABBREVIATION | TRAIT_VENUE))
        return true;
    if (starts_as_journal && name.end->mark == '.' && token_has(next, TRAIT_ABBREVIATION) &&
        next[1].mark == '.' && start[-1].mark == ',')
        return true;
    return name.end->mark == '.' && name.end[-1].kind == TOKEN_CAPITAL &&
           token_has(name.end - 1, TRAIT_ABBREVIATION) && !is_and(start - 1) && !token_year(next);
}

/* "Physica A 12" has the form of a name, and so has the start of "A Study of". */
static bool runs_on(PersonName name)
{
    if (name.end->kind == TOKEN_NUMBER)
        return !token_year(name.end);
    return name.end[-1].mark != '.' && !name_may_end_at(name.end);
}

static PersonName read_later_name(const NameStyle *style, Separator separator)
{
    const Token *start = separator.end;
    for (size_t i = 0; i < MOST_LATER_FORMS && style->later[i]; i++) {
        PersonName name = style->later[i](start);
        if (!name.end || is_journal(start, name))
            continue;
        bool starts_with_article = token_is(start, "a") && start[1].mark != '.';
        if (separator.has_and || (!runs_on(name) && !(starts_with_article && start[-2].length > 1 &&
                                                      name.end > start + 2)))
            return name;
    }
    return (PersonName){0};
}

static Author as_author(PersonName name)
{
    Str given = phrase_text(name.given);
    /* After "Example AB" a full stop ends the list, and belongs to no initial. */
    if (str_last(given) == '.' && name.given.to[-2].kind == TOKEN_UPPER &&
        name.given.to[-2].length > 1)
        given = str_trim_end(given, ". ");
    Author author = {.given = given, .family = phrase_text(name.family)};
    const Token *start =
        name.given.from && name.given.from < name.family.from ? name.given.from : name.family.from;
    for (const Token *token = start; name.end && token < name.end; token++)
        if (token_has(token, TRAIT_SUFFIX) &&
            (token >= name.family.to && (token < name.given.from || token >= name.given.to)))
            author.suffix = phrase_text(
                (Phrase){token, token + 1 + (token[1].mark == '.' && token->kind != TOKEN_UPPER)});
    return author;
}

static NameList read_in_style(Arena *arena, const NameStyle *style, const Token *start)
{
    NameList list = {.end = start};
    PersonName name = style->first(start);
    if (name.end && is_journal(start, name))
        return list;
    for (bool was_last = false; name.end;) {
        VEC_PUSH(arena, &list.authors, as_author(name));
        list.end = skip_et_al(name.end);
        Separator separator = read_separator(name.end);
        if (list.end > name.end || separator.end == name.end || (was_last && !separator.has_and))
            break;
        was_last = separator.has_and;
        name = read_later_name(style, separator);
    }
    return list;
}

NameList names_read(Arena *arena, const Token *start)
{
    NameList best = {.end = start};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        NameList list = read_in_style(arena, &STYLES[i], start);
        if (list.end > best.end)
            best = list;
    }
    return best;
}

static bool is_all_read(const Token *end)
{
    return end && token_skip(end, ".,;")->kind == TOKEN_END;
}

static Author split_phrase(Phrase phrase)
{
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        PersonName name = STYLES[i].first(phrase.from);
        if (name.end && token_skip(name.end, ".") == phrase.to)
            return as_author(name);
    }
    for (const Token *comma = phrase.from + 1; comma + 1 < phrase.to; comma++)
        if (comma->mark == ',' && !phrase_has(phrase, TRAIT_GROUP | TRAIT_PUBLISHER))
            return as_author((PersonName){{comma + 1, phrase.to}, {phrase.from, comma}});
    return (Author){.family = phrase_text(phrase)};
}

Author names_split_one(Arena *arena, Str text)
{
    return split_phrase(scan_text(arena, text));
}

Authors names_split_list(Arena *arena, Str text)
{
    Phrase all = scan_text(arena, text);
    NameList list = names_read(arena, all.from);
    if (is_all_read(list.end))
        return list.authors;

    /* Some name is of no known form, so only the separators can be trusted. */
    bool has_semicolon = str_contains(text, S(";"));
    Authors authors = {0};
    for (const Token *start = all.from, *token = start; token <= all.to; token++) {
        if (token < all.to && token->mark != (has_semicolon ? ';' : ',') && !is_and(token))
            continue;
        Str name = phrase_text((Phrase){start, token});
        if (name.len && !token_is(start, "al"))
            VEC_PUSH(arena, &authors, names_split_one(arena, name));
        start = token + 1;
    }
    return authors;
}
