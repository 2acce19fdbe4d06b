/* The end of a title is told by the best sign that the entry offers: a closing quote; an "In"; the
 * start of a journal's name, where there is a volume; and failing those, its punctuation. */
#include "refs/parse/steps.h"

#include "refs/names/names.h"

enum {
    FEWEST_PROSE_WORDS = 3, /* in lower case; a journal's name seldom has as many */
    SHORTEST_LONE_TITLE = 7,
};

/* The title, and where what follows it begins. */
typedef struct {
    Phrase title;
    const Token *next;
} Cut;

/* It comes first, or after names that were not read or a standard's number: 'TS 12.3: "Title"'. */
static const Token *find_opening_quote(Phrase rest)
{
    for (const Token *token = rest.from; token < rest.to; token++) {
        if (token_is_any(token, "\"'") && token == rest.from)
            return token;
        if (token->mark == '"' &&
            (token[-1].mark == ',' || (token[-1].mark == ':' && token[-2].kind == TOKEN_NUMBER)))
            return token;
        if (token->kind == TOKEN_LOWER && token->length > 2 && !token->traits)
            break;
    }
    return NULL;
}

/* A closing quote stands by punctuation; an apostrophe or a quote within the title does not. */
static Cut cut_at_quote(Phrase rest)
{
    const Token *quote = find_opening_quote(rest);
    if (!quote)
        return (Cut){0};
    const Token *start = token_skip(quote, "\"'");
    for (const Token *token = start; token < rest.to; token++) {
        if (!token_is_any(token, "\"'"))
            continue;
        const Token *next = token_skip(token, "\"'");
        if (token_is_any(token - 1, ",.?!") || token_is_any(next, ",.;(") || next == rest.to ||
            (token->mark == '"' && (token_is_capitalized(next) || token_is(next, "in")) &&
             !token->spaced) ||
            (token->mark == '"' && next->kind == TOKEN_CASELESS))
            return (Cut){{start, token}, next};
        token = next - 1;
    }
    return (Cut){0};
}

/* "In" opens a container after a full stop; "in" after a comma needs more to show for it. */
static bool opens_container(const Token *token)
{
    if (!token_is(token, "in") || token[1].mark == '-' || token_is(token + 1, "press") ||
        token_has(token + 1, TRAIT_NOTE) || token_is(token + 1, "vitro") ||
        token_is(token + 1, "vivo") || token_is(token + 1, "situ"))
        return false;
    if (token[1].mark == ':')
        return true;
    if (token_is_any(token - 1, ".?!\"'"))
        return token->kind != TOKEN_LOWER || token[1].kind != TOKEN_LOWER;
    return token[-1].mark == ',' && (token[1].kind != TOKEN_LOWER || token[1].traits & TRAIT_VENUE);
}

static Cut cut_at_container(Phrase rest, Phrase numbers, const Work *work)
{
    for (const Token *token = rest.from + 1; token < rest.to; token++) {
        if (token > numbers.from && work->volume.len)
            break;
        if (opens_container(token))
            return (Cut){{rest.from, token}, token};
        if (token->mark == '/' && token[1].mark == '/') /* as Chinese and Russian styles have it */
            return (Cut){{rest.from, token}, token + 2};
    }
    return (Cut){0};
}

static const Token *find_sentence_end(Phrase words)
{
    const Token *token = words.from;
    while (token < words.to && !parse_ends_sentence(token))
        token++;
    return token;
}

static Cut cut_after(const Token *start, const Token *mark, const Token *end)
{
    const Token *next = mark < end ? mark + 1 : end;
    return (Cut){{start, token_is_any(mark, "?!") ? next : mark}, next};
}

static bool reads_as_prose(Phrase words)
{
    int count = 0;
    for (const Token *token = words.from; token < words.to; token++)
        count += token->kind == TOKEN_LOWER && !token->traits && token->length > 3;
    return count >= FEWEST_PROSE_WORDS && !token_has(words.from, TRAIT_VENUE) &&
           !token_has(words.from + 1, TRAIT_VENUE);
}

/* A name that is spelled out does not start with a long abbreviation, so that word is a title. */
static bool starts_with_one_word_title(Phrase words)
{
    if (words.to - words.from < 4 || words.from->length < SHORTEST_LONE_TITLE ||
        words.from->traits || words.from[1].mark != '.')
        return false;
    for (const Token *token = words.from + 2; token < words.to; token++)
        if (token->mark == '.' || token_has(token, TRAIT_ABBREVIATION))
            return false;
    return true;
}

/* In a style whose fields end in full stops, a comma is inside the venue. */
static Cut cut_at_journal(Phrase words, bool uses_commas)
{
    const Token *journal = parse_find_journal(words);
    if (journal == words.from && reads_as_prose(words))
        return (Cut){words, words.to};
    if (journal == words.from && !uses_commas && starts_with_one_word_title(words))
        return cut_after(words.from, words.from + 1, words.to);
    if (journal > words.from && token_is_any(journal - 1, ",;")) {
        const Token *stop = find_sentence_end((Phrase){words.from, journal});
        bool starts_as_journal =
            token_has(journal, TRAIT_ABBREVIATION | TRAIT_VENUE) || token_is(journal, "j");
        bool leaves_words = stop < journal - 2; /* between the stop and the supposed journal */
        bool venue_follows = token_has(stop + 1, TRAIT_VENUE);
        if (leaves_words && (venue_follows || !(uses_commas || starts_as_journal)))
            return cut_after(words.from, stop, words.to);
    }
    return (Cut){{words.from, journal}, journal};
}

/* A bracket that holds an imprint, an edition or a date: "(Example Press, Oslo, 1990)". */
static bool opens_imprint(const Token *token)
{
    if (token->mark != '(')
        return false;
    for (token++; token->kind && !token_is_any(token, "()"); token++)
        if (token_year(token) || token_has(token, TRAIT_PUBLISHER | TRAIT_NOTE | TRAIT_EDITOR))
            return true;
    return false;
}

/* In a title, a comma is followed by lower case, or is one of an enumeration. */
static bool comma_ends_title(const Token *comma)
{
    const Token *next = comma + 1;
    if (next->kind == TOKEN_LOWER)
        return token_has(next, TRAIT_NOTE | TRAIT_EDITOR | TRAIT_VOLUME | TRAIT_PAGES) ||
               token_has(next + 1, TRAIT_NOTE);
    return !token_is(next + 1, "and") && !(next[1].mark == ',' && token_is(next + 2, "and"));
}

static Cut cut_at_punctuation(Phrase rest, bool uses_commas)
{
    const Token *stop = find_sentence_end(rest);
    bool has_more = phrase_trim((Phrase){stop, rest.to}).to > stop + 1;
    for (const Token *token = rest.from; token < stop; token++) {
        bool by_comma =
            token->mark == ',' &&
            (token_year(token + 1) || ((uses_commas || !has_more) && comma_ends_title(token)));
        bool by_publisher = token->mark == ';' && (token_has(token + 1, TRAIT_PUBLISHER) ||
                                                   token_has(token + 2, TRAIT_PUBLISHER));
        if (by_comma || by_publisher || opens_imprint(token))
            return (Cut){{rest.from, token}, token};
    }
    return cut_after(rest.from, stop, rest.to);
}

/* Drops a tag for the type of work, as in "Title[J]". */
static Phrase trim_title(Phrase title)
{
    title = phrase_trim(title);
    if (title.to - title.from > 3 && title.to[-1].mark == ']' && title.to[-3].mark == '[')
        title.to -= 3;
    return phrase_trim(title);
}

/* "Ph.D. thesis" or "to be published" may stand where the title would. */
static bool is_remark(Phrase words)
{
    for (const Token *token = words.from; token < words.to; token++)
        if (token->length > 2 && !token_has(token, TRAIT_NOTE) && !token_is(token, "private") &&
            !token_is(token, "personal") && !token_is(token, "press"))
            return false;
    return phrase_has(words, TRAIT_NOTE) || token_is(words.to - 1, "press");
}

/* "LAB-TR-12" */
static bool is_report_number(Phrase words)
{
    return words.from->kind == TOKEN_UPPER && words.from[1].mark == '-' &&
           words.from[2].kind != TOKEN_CAPITAL && words.from[2].kind != TOKEN_LOWER;
}

/* What follows a title with no volume after it may be a venue, a publisher or a remark. */
static void read_source(Arena *arena, Phrase source, Work *work)
{
    if (!token_is_word(source.from) && !token_is_word(source.from + 1))
        return;
    Work found = {0};
    Phrase name = {source.from, parse_container(arena, source, &found)};
    bool is_other = phrase_has(name, TRAIT_NOTE | TRAIT_PUBLISHER) || work->publisher.len ||
                    token_has(name.from, TRAIT_ACCESS | TRAIT_MONTH | TRAIT_EDITOR | TRAIT_PAGES |
                                             TRAIT_VOLUME) ||
                    token_is(name.from, "tech") || !token_is_word(name.from) ||
                    name.from[-1].mark == '(' || is_report_number(name);
    if (phrase_has(name, TRAIT_VENUE) || !is_other)
        work->venue = found.venue;
}

static void read_after_title(Arena *arena, Phrase after, Phrase numbers, Work *work)
{
    after.from = token_skip(after.from, ".,;:");
    if (after.from >= after.to)
        return;
    if (token_is(after.from, "in") && !token_is(after.from + 1, "press") &&
        !token_has(after.from + 1, TRAIT_NOTE)) {
        bool volume_follows = work->volume.len && numbers.from > after.from;
        Phrase container = {after.from + 1, volume_follows ? numbers.from : after.to};
        after.from = parse_container(arena, container, work);
        work->publisher = phrase_text(parse_find_publisher(after));
    } else if (work->volume.len && numbers.from > after.from && !is_report_number(after) &&
               !token_is(after.from, "technical")) {
        parse_set_venue((Phrase){after.from, numbers.from}, work);
    } else {
        work->publisher = phrase_text(parse_find_publisher(after));
        read_source(arena, after, work);
    }
}

/* A volume or pages after a publisher's name belong to a book. */
static bool is_in_journal(Phrase words, Phrase numbers, const Work *work)
{
    if (words.from >= words.to || (!work->volume.len && !work->page_range.len))
        return false;
    Phrase name = {parse_find_journal(words), words.to};
    if (is_report_number(name) && numbers.from[-1].mark == '-')
        return false;
    if (phrase_has(name, TRAIT_VENUE | TRAIT_ABBREVIATION) && !phrase_has(name, TRAIT_PUBLISHER) &&
        work->volume.len)
        return true;
    bool is_lone_number = !work->page_range.len && !work->issue.len;
    if (is_lone_number &&
        (numbers.to->kind || (name.from == words.from && words.to[-1].kind == TOKEN_LOWER)))
        return false;
    return work->volume.len ? !phrase_has(name, TRAIT_PUBLISHER | TRAIT_NOTE)
                            : name.from == words.from && words.to - words.from <= 2;
}

void parse_title(Arena *arena, Phrase rest, Phrase numbers, Work *work)
{
    const Token *start = token_skip(rest.from, ".,;:)-");
    bool uses_commas = start[-1].mark == ',';
    rest.from = start;
    Phrase words = phrase_trim((Phrase){start, MAX(start, numbers.from)});

    Cut cut = cut_at_quote(rest);
    if (cut.next && !work->authors.count) { /* some lists put the title first */
        NameList list = names_read(arena, token_skip(cut.next, ".,"));
        work->authors = list.authors;
        cut.next = list.end;
    }
    if (!cut.next && token_is(start, "in") && (start->kind == TOKEN_LOWER || start[1].mark == ':'))
        cut = (Cut){{start, start}, start};
    if (!cut.next)
        cut = cut_at_container(rest, numbers, work);
    if (!cut.next && is_in_journal(words, numbers, work))
        cut = cut_at_journal(words, uses_commas);
    if (!cut.next && words.from < words.to && token_has(words.to - 1, TRAIT_ABBREVIATION) &&
        parse_find_journal(words) == start)
        cut = (Cut){{start, start}, start};
    if (!cut.next)
        cut = cut_at_punctuation(rest, uses_commas);

    Phrase title = trim_title(cut.title);
    if (title.from != numbers.from && !is_remark(title))
        work->title = phrase_text(title);
    read_after_title(arena, (Phrase){cut.next, rest.to}, numbers, work);
}
