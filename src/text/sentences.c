/* Each run of stops is judged by the word before it and the word after it. Both looks are bounded,
 * so the whole is linear. In doubt the sentence goes on: two sentences quoted as one are still
 * true, and half of one may not be. */
#include "text/sentences.h"

#include "base/utf8.h"

enum {
    WORD_MAX_BYTES = 16,
    CITATION_MAX_BYTES = 40,
    OPENERS_MAX = 4,
    LABEL_MAX_BYTES = 4,
    ITEM_NUMBER_MAX_DIGITS = 2,
};

/* These lead into what follows. */
static const char *const LEADING[] = {
    "e.g", "i.e", "eg",  "ie",  "cf",   "vs",   "viz", "approx", "ca",    "resp", "incl",
    "esp", "Dr",  "Mrs", "Mr",  "Prof", "Mt",   "Rev", "w.r.t",  "a.k.a", "s.t",  "z.B",
    "bzw", "vgl", "Mme", "Sra", "Capt", "Supp", "Lt",  "Suppl",  "Univ",  "Dept", "Proc",
};

/* These come before a number or a label, and may otherwise be words that end a sentence. */
static const char *const NUMBERING[] = {
    "fig", "figs", "eq",   "eqs", "eqn",  "eqns", "sec", "secs", "sect", "tab",
    "tbl", "ref",  "refs", "no",  "nos",  "vol",  "p",   "pp",   "ch",   "chap",
    "app", "alg",  "thm",  "def", "prop", "lem",  "cor", "art",  "ex",   "exp",
    "ver", "v",    "nr",   "abb", "jan",  "feb",  "mar", "apr",  "jun",  "jul",
    "aug", "sep",  "sept", "oct", "nov",  "dec",  "etc", "max",  "avg",  "c",
};

/* These may be the last word of a sentence, and more often are not. */
static const char *const DOUBTFUL[] = {
    "al", "Inc", "Ltd", "Co", "Corp", "Jr", "Sr", "St", "Ph.D", "sp", "spp", "ed", "eds", "v",
};

/* Capitalised, these start a sentence, and are no part of a name. */
static const char *const STARTERS[] = {
    "A",      "After",   "All",   "Also",        "Although", "An",   "And",     "As",
    "At",     "Because", "Both",  "But",         "By",       "Each", "Finally", "For",
    "Figure", "From",    "Given", "Furthermore", "Hence",    "Here", "However", "If",
    "In",     "It",      "Its",   "Moreover",    "Most",     "Note", "On",      "Our",
    "She",    "Since",   "Some",  "Such",        "Table",    "That", "The",     "Their",
    "Then",   "There",   "These", "Therefore",   "They",     "This", "Those",   "Thus",
    "To",     "We",      "What",  "When",        "While",    "With", "You",     "Consider",
    "Let",    "Suppose", "Using", "First",       "Next",     "Now",  "Recall",
};

static const Rune PLAIN_STOPS[] = {'.', '?', '!', 0x2026, 0};

/* Stops that have no other use: CJK, Arabic, Urdu, Devanagari, Armenian, Ethiopic and Burmese. */
static const Rune SURE_STOPS[] = {0x3002, 0xFF01, 0xFF1F, 0xFF61, 0x061F, 0x06D4,
                                  0x0964, 0x0965, 0x0589, 0x1362, 0x104B, 0};

static const Rune CLOSERS[] = {'"',    '\'',   ')',    ']',    '*',    0x2019, 0x201D,
                               0x00BB, 0x300D, 0x300F, 0x3011, 0x300B, 0xFF09, 0};

static const Rune OPENERS[] = {'"', '\'', '(', '[', 0x2018, 0x201C, 0x201E, 0x00AB, 0};

static const Rune SUPERSCRIPTS[] = {0x2070, 0x00B9, 0x00B2, 0x00B3, 0x2074, 0x2075, 0x2076,
                                    0x2077, 0x2078, 0x2079, 0x207B, 0x2020, 0x2021, 0};

#define IS_LISTED(word, table) (str_lookup((word), (table), COUNT_OF(table)) >= 0)

static bool is_among(Rune rune, const Rune *set)
{
    while (*set && *set != rune)
        set++;
    return *set != 0;
}

static bool is_stop(Rune rune)
{
    return is_among(rune, PLAIN_STOPS) || (rune >= 0x80 && is_among(rune, SURE_STOPS));
}

static size_t skip_while(Str text, size_t at, bool (*wanted)(Rune))
{
    for (size_t next = at; next < text.len && wanted(utf8_next(text, &next));)
        at = next;
    return at;
}

static bool is_closer(Rune rune)
{
    return is_among(rune, CLOSERS) || is_among(rune, SUPERSCRIPTS);
}

/* The length of a citation such as ^{1,2}, ^3 or [4] at the start of the text, or 0. */
static size_t citation_length(Str text)
{
    text = str_slice(text, 0, CITATION_MAX_BYTES);
    if (str_starts(text, S("^{")) || str_first(text) == '[') {
        size_t close = str_find(text, str_first(text) == '[' ? S("]") : S("}"));
        return close == STR_NOT_FOUND ? 0 : close + 1;
    }
    return str_first(text) == '^' ? skip_while(text, 1, rune_is_alnum) : 0;
}

/* Steps over what still belongs to a sentence after its stop. A citation that holds a stop is left
 * alone, so that no text is stepped over twice. */
static size_t skip_closing(Str text, size_t at)
{
    for (;;) {
        at = skip_while(text, at, is_closer);
        size_t length = citation_length(str_skip(text, at));
        if (length == 0 || str_contains(str_slice(text, at, at + length), S(".")))
            return at;
        at += length;
    }
}

/* With its inner stops, as in "e.g". */
static Str word_before(Str text, size_t start, size_t end)
{
    size_t from = end;
    for (size_t at = end; at > start && end - at < WORD_MAX_BYTES; from = at) {
        Rune rune = utf8_previous(text, &at);
        if (!rune_is_alnum(rune) && !(rune > 0 && rune < 0x80 && ascii_is_any((char)rune, "._^'")))
            break;
    }
    return str_slice(text, from, end);
}

static Str first_word(Str text)
{
    text = utf8_prefix(text, WORD_MAX_BYTES);
    size_t from = 0;
    for (size_t at = 0, count = 0;
         at < text.len && count < OPENERS_MAX && is_among(utf8_next(text, &at), OPENERS); count++)
        from = at;
    return str_slice(text, from, skip_while(text, from, rune_is_alnum));
}

/* "mRNA" and "p53" keep their small letter at the start of a sentence. */
static bool can_start_sentence(Str rest)
{
    Str word = first_word(rest);
    if (!rune_is_lower(utf8_first(word)))
        return !ascii_is_any(str_first(rest), ".,;:)]");
    return skip_while(word, 0, rune_is_lower) < word.len;
}

/* "3", "(3)", "S1", "B" or "IV". */
static bool starts_with_label(Str rest)
{
    Str word = first_word(rest);
    return rune_is_digit(utf8_first(word)) ||
           (word.len <= LABEL_MAX_BYTES && !rune_is_lower(utf8_last(word))) ||
           (word.len > 1 && ascii_is_digit(word.ptr[1]));
}

static bool starts_with_starter(Str rest)
{
    Str word = first_word(rest);
    return rune_is_upper(utf8_first(word)) && IS_LISTED(word, STARTERS) &&
           !str_starts(rest, S("A."));
}

/* "J", "U.S" or "a.m": letters that stand singly. A small one alone is a variable or a unit. */
static bool is_initials(Str word)
{
    size_t at = word.len;
    Rune last = at ? utf8_previous(word, &at) : 0;
    return at == 0 ? rune_is_upper(last) : rune_is_letter(last) && word.ptr[at - 1] == '.';
}

static bool is_acronym(Str word)
{
    return utf8_length(word) > 1 && skip_while(word, 0, rune_is_upper) == word.len;
}

static bool is_item_number(Str word)
{
    return word.len && word.len <= ITEM_NUMBER_MAX_DIGITS &&
           skip_while(word, 0, rune_is_digit) == word.len;
}

/* Whether the full stop at `stop` only marks an abbreviation, given the text that follows. */
static bool abbreviates(Str text, size_t start, size_t stop, Str rest)
{
    Str word = word_before(text, start, stop);
    if (is_acronym(word) && word.len == 2 && is_acronym(first_word(rest)))
        return true; /* one name in capitals, as in "ST. LOUIS" */
    if (is_acronym(word) && !starts_with_label(rest))
        return false;
    if (IS_LISTED(word, LEADING) || str_equal(word, S("Ms")) ||
        (stop - start == word.len && is_item_number(word)))
        return true;
    if (IS_LISTED(word, NUMBERING) && starts_with_label(rest))
        return true;
    return (IS_LISTED(word, DOUBTFUL) || is_initials(word)) && !starts_with_starter(rest);
}

/* In Japanese, a quotation that ends with a stop is tied to its verb by this particle. */
static bool is_quoted_speech(Str text, size_t closed)
{
    return str_ends(str_slice(text, 0, closed), S("」")) &&
           str_starts(str_skip(text, closed), S("と"));
}

size_t sentence_end(Str text, size_t start)
{
    for (size_t at = start; at < text.len;) {
        size_t stop = at;
        if (ascii_is_alnum(text.ptr[at]) || text.ptr[at] == ' ') {
            at++;
            continue;
        }
        Rune rune = utf8_next(text, &at);
        if (!is_stop(rune))
            continue;
        size_t closed = skip_closing(text, skip_while(text, at, is_stop));
        size_t next = skip_while(text, closed, rune_is_space);
        Str rest = str_skip(text, next);
        bool is_bare_dot = rune == '.' && closed == at;
        bool is_set_off = next > closed || (rune != '.' && rune_is_cjk(utf8_first(rest)));
        if (is_among(rune, SURE_STOPS) ? !is_quoted_speech(text, closed)
                                       : is_set_off && can_start_sentence(rest) &&
                                             !(is_bare_dot && abbreviates(text, start, stop, rest)))
            return next;
        at = next;
    }
    return text.len;
}

bool sentence_is_closed(Str text)
{
    for (size_t at = text.len; at > 0 && text.len - at < CITATION_MAX_BYTES;) {
        size_t after = at;
        if (is_stop(utf8_previous(text, &at)))
            return skip_while(text, skip_closing(text, after), rune_is_space) == text.len;
    }
    return false;
}
