/* An entry is read from both ends, since its middle is the least regular part. Links come off the
 * end and authors off the start; then the run of volume, pages and date is found; and the words
 * that are left between are the title and the venue. See steps.h. */
#include "refs/parse/parse.h"

#include "base/utf8.h"
#include "refs/names/names.h"
#include "refs/parse/steps.h"

enum {
    LONGEST_ENTRY = 64 * 1024, /* room for a few thousand authors */
    LONGEST_LABEL = 12,
    MOST_LABEL_DIGITS = 3,
    MOST_BYLINE_TOKENS = 14,
    MOST_ASIDE_TOKENS = 12,
};

Str reference_take_label(Str *entry)
{
    Str text = str_trim(*entry);
    size_t digits = 0;
    while (digits < text.len && ascii_is_digit(text.ptr[digits]))
        digits++;
    size_t start = ascii_is_any(str_first(text), "[(") ? 1 : 0;
    size_t end = digits;
    if (start)
        end = str_find(str_slice(text, 0, LONGEST_LABEL + 2), text.ptr[0] == '[' ? S("]") : S(")"));
    Str label = str_trim(str_slice(text, start, end));
    Str rest = str_skip(str_skip(text, end), 1);
    int64_t number = 0;
    bool is_number = label.len <= MOST_LABEL_DIGITS && str_to_int(label, &number);
    bool is_closed = start ? end != STR_NOT_FOUND
                           : ascii_is_any(str_first(str_skip(text, end)), ".)") &&
                                 !ascii_is_digit(str_first(rest));
    if (!is_closed || !str_trim(rest).len || (!is_number && str_first(text) != '['))
        return (Str){0};
    *entry = str_trim(rest);
    return label;
}

static bool is_role(Phrase aside)
{
    return phrase_has(aside, TRAIT_EDITOR | TRAIT_GROUP) || token_is(aside.to - 2, "al");
}

/* Steps over "(eds.)", ", editors", "(Example Collaboration)" or "(A. Example et al.)". */
static const Token *skip_role(const Token *start)
{
    const Token *token = token_skip(start, ".,");
    if (token_has(token, TRAIT_EDITOR) && token_is_any(token + 1, ".,:"))
        return token + 1;
    if (!token_is_any(token, "(["))
        return start;
    for (const Token *end = token; end->kind && end - token < MOST_ASIDE_TOKENS; end++)
        if (token_is_any(end, ")]"))
            return is_role((Phrase){token, end}) ? end + 1 : start;
    return start;
}

/* Steps over "(2001a)", "2001." or "(2001, May 3)" after the authors. */
static const Token *read_date(const Token *start, Work *work)
{
    const Token *token = token_skip(start, ".,:;");
    bool in_brackets = token_is_any(token, "([");
    token += in_brackets;
    bool is_undated = in_brackets && ((token_is(token, "n") && token[1].mark == '.') ||
                                      (token_is(token, "in") && token_is(token + 1, "press")));
    if (!token_year(token) && !is_undated)
        return start;
    work->year = token_year(token);
    for (const Token *end = token; in_brackets && end->kind && end - token < MOST_ASIDE_TOKENS;
         end++)
        if (token_is_any(end, ")]"))
            return end + 1;
    token++;
    return token + (token->kind == TOKEN_LOWER && token->length == 1 && !token->spaced);
}

/* Whatever precedes an early date is the author, whatever its form: "ExampleLab (2020). Title". */
static const Token *find_early_date(const Token *start)
{
    for (const Token *token = start; token->kind && token - start < MOST_BYLINE_TOKENS; token++) {
        if (token->kind != TOKEN_NUMBER || (!token->spaced && token[-1].mark != '('))
            continue;
        const Token *next = token + 1 + (token[1].length == 1 && token[1].kind == TOKEN_LOWER);
        const Token *title = token_skip(next, ").,:\"'");
        bool is_date = token_year(token) && title > next && token_is_word(title) &&
                       !token_has(title, TRAIT_PAGES | TRAIT_VOLUME);
        return is_date && token > start ? token - (token[-1].mark == '(') : NULL;
    }
    return NULL;
}

static bool may_be_in_names(const Token *token)
{
    if (token_has(token, TRAIT_ABBREVIATION | TRAIT_VENUE | TRAIT_PUBLISHER | TRAIT_NOTE))
        return false;
    return token_is_capitalized(token) || token_is_any(token, ".,;&-*") ||
           token_has(token, TRAIT_AND | TRAIT_PARTICLE) ||
           (token->kind == TOKEN_LOWER && token->length <= 2) ||
           (token->kind == TOKEN_LOWER && token[-1].mark == '*');
}

/* A name of no known form stops a list short. If only names lie between it and a date that the
 * title follows, they are the rest of the list. Returns that date; else NULL. */
static const Token *find_date_after_names(const Token *start)
{
    const Token *token = start;
    bool has_initial = false;
    for (; may_be_in_names(token); token++)
        has_initial = has_initial || (token->kind == TOKEN_UPPER && token->length == 1);
    const Token *date = token + (token->mark == '(');
    const Token *title = token_skip(date + 1 + (date[1].kind == TOKEN_LOWER), ").,:\"'");
    bool is_before_title = token_year(date) && token_is_capitalized(title);
    return start->mark != '.' && has_initial && is_before_title ? token : NULL;
}

/* "ExampleLab. A title", or a family name alone before "et al.". */
static bool starts_with_lone_name(const Token *start)
{
    return token_is_capitalized(start) && start->length > 1 && !start->traits &&
           ((start[1].mark == '.' && !token_has(start + 2, TRAIT_ABBREVIATION)) ||
            token_is(start + 1 + (start[1].mark == ','), "et"));
}

static const Token *read_authors(Arena *arena, const Token *start, Work *work)
{
    const Token *first = token_skip(start, "-_,.*"); /* a rule stands for the previous authors */
    if (first > start && token_is(first, "and"))
        first = token_skip(first + 1, "-_,.*");
    NameList list = names_read(arena, first);
    work->authors = list.authors;
    const Token *date = find_early_date(first);
    if (date && !list.authors.count) {
        work->authors = names_split_list(arena, phrase_text(phrase_trim((Phrase){first, date})));
        return date;
    }
    if (!list.authors.count && first == start && starts_with_lone_name(first)) {
        VEC_PUSH(arena, &work->authors, (Author){.family = first->text});
        const Token *et = token_skip(first + 1, ",");
        return token_is(et, "et") && token_is(et + 1, "al") ? et + 2 : first + 1;
    }
    date = find_date_after_names(list.end);
    if (date) {
        Authors more = names_split_list(arena, phrase_text(phrase_trim((Phrase){list.end, date})));
        VEC_EACH (const Author, author, &more)
            VEC_PUSH(arena, &work->authors, *author);
        return date;
    }
    return skip_role(list.end);
}

/* The last year, short of a date of access. */
static int find_year(Phrase phrase)
{
    int year = 0;
    for (const Token *token = phrase.from; token < phrase.to; token++) {
        if (token_has(token, TRAIT_ACCESS) && !token_is(token, "url") && year)
            break;
        if (parse_year(token))
            year = parse_year(token);
    }
    return year;
}

Work reference_parse(Arena *arena, Str raw)
{
    Work work = {0};
    Phrase whole = scan_text(arena, utf8_prefix(raw, LONGEST_ENTRY));
    Phrase links = {parse_links(arena, whole, &work), whole.to};
    Phrase entry = parse_drop_citing_pages((Phrase){whole.from, links.from});
    if (parse_by_standard(arena, phrase_text(entry), &work))
        return work;
    if (entry.to < whole.to) /* so that the rules meet its end */
        entry = scan_text(arena, phrase_text(entry));

    Phrase rest = {read_date(read_authors(arena, entry.from, &work), &work), entry.to};
    Phrase numbers = parse_find_numbers(rest);
    parse_numbers(arena, numbers, &work);
    parse_title(arena, rest, numbers, &work);
    if (!work.year)
        work.year = find_year(entry);
    if (!work.year)
        work.year = find_year(links);
    return work;
}
