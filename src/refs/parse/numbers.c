/* Numbers also occur in titles and in the names of conferences, so every run of them is weighed,
 * and the heaviest is the one that locates the work. Within it, words such as "vol." name a number;
 * the rest go by their order. */
#include "refs/parse/steps.h"

enum {
    TRAIT_LOCATOR = TRAIT_VOLUME | TRAIT_ISSUE | TRAIT_PAGES,
    MOST_CITING_PAGE_DIGITS = 2,
    LONGEST_AFFIX = 2, /* "e1003", "S12", "12a", "권" */

    WEIGHT_YEAR = 1,
    WEIGHT_NUMBER = 2,
    WEIGHT_LOCATOR = 3,
    WEIGHT_AT_END = 2,
};

static bool is_number(const Token *token)
{
    return token->kind == TOKEN_NUMBER;
}

int parse_year(const Token *token)
{
    bool in_range = (token[-1].mark == '-' && is_number(token - 2)) ||
                    (token[1].mark == '-' && is_number(token + 2));
    bool in_identifier =
        (token_is_any(token - 1, "./") && !token->spaced && is_number(token - 2)) ||
        token[-1].mark == '/' ||
        (token_is_any(token + 1, "./") && is_number(token + 2) && !token[2].spaced);
    return in_range || in_identifier ? 0 : token_year(token);
}

Phrase parse_drop_citing_pages(Phrase entry)
{
    const Token *first = entry.to - 1;
    if (!is_number(first) || first->length > MOST_CITING_PAGE_DIGITS)
        return entry;
    while (first[-1].mark == ',' && is_number(first - 2) &&
           first[-2].length <= MOST_CITING_PAGE_DIGITS)
        first -= 2;
    bool follows_date = first[-1].mark == '.' && (token_year(first - 2) || first[-2].mark == ')');
    const Token *comma = first - 2 - (token_is_word(first - 2) && first[-2].length == 1);
    bool follows_page = is_number(first - 1) && comma->mark == ',' && is_number(comma - 1) &&
                        !token_year(comma - 1);
    return first->spaced && (follows_date || follows_page) ? (Phrase){entry.from, first} : entry;
}

/* "vol. 3", "pp. S12" or "May 3". */
static bool names_number(const Token *token, unsigned traits)
{
    if (!token_has(token, traits) || (token->length == 1 && token->kind == TOKEN_UPPER))
        return false;
    const Token *value = token + 1 + token_is_any(token + 1, ".:,");
    return is_number(value) || (value->length == 1 && is_number(value + 1) && !value[1].spaced);
}

static bool is_affix(const Token *token)
{
    if (!token_is_word(token) || token->length > LONGEST_AFFIX)
        return false;
    return (is_number(token + 1) && !token[1].spaced) ||
           (is_number(token - 1) && !token->spaced && token->length == 1);
}

static bool continues_run(const Token *token)
{
    return is_number(token) || token_is_any(token, ".,;:-()[]/+") || is_affix(token) ||
           names_number(token, TRAIT_LOCATOR) || token_has(token, TRAIT_MONTH);
}

/* "COVID-19", "p53" and "3rd" are words. */
static bool starts_run(const Token *token)
{
    if (!is_number(token))
        return names_number(token, TRAIT_LOCATOR) ||
               (names_number(token, TRAIT_MONTH) && token[-1].kind == TOKEN_MARK);
    bool ends_word = token[-1].mark == '-' && token_is_word(token - 2);
    bool starts_word = token_is_word(token + 1) && !token[1].spaced && token[1].length > 1;
    return !ends_word && !starts_word;
}

static int weigh(Phrase run, const Token *end)
{
    /* A run that flows on into words is part of a phrase: "the 2019 Conference". */
    if (run.to < end && run.to[-1].kind != TOKEN_MARK && run.to - run.from <= 3)
        return 0;
    /* So is a lone number between words: "Counting to 100. In". */
    if (run.to < end && run.to - run.from <= 2 && !token_year(run.from) &&
        (token_is_word(run.from - 1) || run.from[-1].mark == '-'))
        return 0;
    int weight = run.to == end ? WEIGHT_AT_END : 0;
    for (const Token *token = run.from; token < run.to; token++) {
        if (is_number(token))
            weight += token_year(token) ? WEIGHT_YEAR : WEIGHT_NUMBER;
        else if (names_number(token, TRAIT_LOCATOR))
            weight += WEIGHT_LOCATOR;
        else if (token_has(token, TRAIT_MONTH))
            weight -= WEIGHT_NUMBER; /* its day is no volume */
    }
    return MAX(weight, 1);
}

Phrase parse_find_numbers(Phrase rest)
{
    Phrase best = {rest.to, rest.to};
    int best_weight = 1;
    for (const Token *token = rest.from; token < rest.to; token++) {
        if (!starts_run(token))
            continue;
        Phrase run = {token, token + 1};
        while (continues_run(run.to))
            run.to++;
        int weight = weigh(run, rest.to);
        if (weight >= best_weight) {
            best = run;
            best_weight = weight;
        }
        token = run.to - 1;
    }
    return best;
}

/* A number or a range, with its affixes. */
typedef struct {
    Phrase first, last; /* `last` is empty unless it is a range */
    const Token *end;
    unsigned named;   /* the trait of the word that names it */
    bool in_brackets; /* by itself */
} Item;

static Phrase read_value(const Token *number, const Token *start)
{
    bool has_prefix = number > start && is_affix(number - 1) && !number->spaced &&
                      number[-1].kind != TOKEN_CASELESS && !token_has(number - 1, TRAIT_PAGES);
    bool has_suffix =
        is_affix(number + 1) && number[1].kind == TOKEN_UPPER && !is_number(number + 2);
    return (Phrase){number - has_prefix, number + 1 + has_suffix};
}

static Item read_item(const Token *number, const Token *start)
{
    Item item = {.first = read_value(number, start)};
    item.end = item.first.to;
    const Token *last = token_skip(item.end, "-");
    if (last > item.end && is_number(last + is_affix(last))) {
        item.last = read_value(last + is_affix(last), start);
        item.end = item.last.to;
    }
    const Token *before = item.first.from - 1;
    const Token *name = before - token_is_any(before, ".:");
    if (name >= start && names_number(name, TRAIT_LOCATOR | TRAIT_MONTH))
        item.named = name->traits;
    else if (token_has(item.end, TRAIT_MONTH) && !token_year(number))
        item.named = TRAIT_MONTH;
    if (token_is(item.end, "호") || token_is(item.end, "期") || token_is(item.end, "号"))
        item.named = TRAIT_ISSUE;
    item.in_brackets = before->mark == '(' && item.end->mark == ')';
    return item;
}

static Str item_text(Arena *arena, const Item *item)
{
    Str first = phrase_text(item->first);
    Str last = phrase_text(item->last);
    return last.len ? str_format(arena, "%.*s-%.*s", STR_ARG(first), STR_ARG(last)) : first;
}

/* A page can look like a year, so the one in brackets is preferred, then one that opens the run,
 * then the last. */
static const Token *choose_year(Phrase numbers)
{
    const Token *year = NULL;
    for (const Token *token = numbers.from; token < numbers.to; token++) {
        if (!parse_year(token) || token_has(token - 1 - (token[-1].mark == '.'), TRAIT_PAGES))
            continue;
        if (token[-1].mark == '(' && (token[1].mark == ')' || token[2].mark == ')'))
            return token;
        if (year != numbers.from || !token_is_any(year + 1, ",;"))
            year = token;
    }
    return year;
}

static Str *choose_field(const Item *item, bool is_last, Work *work)
{
    if (item->named & TRAIT_VOLUME)
        return &work->volume;
    if (item->named & TRAIT_PAGES)
        return &work->page_range;
    if ((item->named & TRAIT_ISSUE) || (item->in_brackets && work->volume.len))
        return &work->issue;
    if (item->last.from)
        return &work->page_range;
    if (!work->volume.len)
        return work->page_range.len ? NULL : &work->volume;
    return is_last || work->issue.len ? &work->page_range : &work->issue;
}

/* Whether no number but the year is left. */
static bool is_last_item(const Token *from, Phrase numbers, const Token *year)
{
    for (const Token *token = from; token < numbers.to; token++)
        if (is_number(token) && token != year)
            return token_has(token - 1, TRAIT_MONTH) || token[-1].mark == '.';
    return true;
}

void parse_numbers(Arena *arena, Phrase numbers, Work *work)
{
    const Token *year = choose_year(numbers);
    if (year && work->year && token_year(year) != work->year && year[-1].mark != '(')
        year = NULL;
    if (year && !work->year)
        work->year = token_year(year);
    for (const Token *token = numbers.from; token < numbers.to; token++) {
        if (!is_number(token) || token == year)
            continue;
        Item item = read_item(token, numbers.from);
        Str *field = choose_field(&item, is_last_item(item.end, numbers, year), work);
        if (field && !field->len && !(item.named & TRAIT_MONTH))
            *field = item_text(arena, &item);
        token = item.end - 1;
    }
}
