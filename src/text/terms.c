/* The scanner only finds where words begin and end. The vocabulary maps each spelling, byte for
 * byte, to its term, so the costly folding and stemming happen once for each. */
#include "text/terms.h"

#include "base/utf8.h"
#include "text/latex/signs.h"

#include <libstemmer.h>
#include <stdlib.h>

enum {
    LONGEST_WORD = 64,    /* bytes; the rest of a longer one is not compared */
    SHORTEST_HUMP = 3,    /* "maxTokens" has parts, but "arXiv" and "fMRI" do not */
    DIGITS_IN_GROUP = 3,  /* as in 1,000 */
    SHORTEST_STEMMED = 3, /* the stemmer leaves shorter words as they are */
    MOST_SPELLINGS =
        200000, /* past any language: the rest are ids and hashes, which do not recur */
    SOFT_HYPHEN = 0xAD,
    HYPHEN = 0x2010,
    NO_BREAK_HYPHEN = 0x2011,
    CURLY_APOSTROPHE = 0x2019,
};

static const char STOP_WORDS[] =
    "a about above after again all also am an and any are as at be because been before being "
    "below between both but by can could did do does doing during each few for from further had "
    "has have having he her here hers him his how i if in into is it its itself just many may me "
    "might more most much must my no nor not of off on once only or other our ours out over own "
    "same shall she should so some such than that the their theirs them themselves then there "
    "these they this those through to too under until up upon us very was we were what when where "
    "whether which while who whom whose why will with would you your yours "
    "arent cant didnt doesnt dont isnt thats wasnt werent whats wont";

/* In capitals these are names, not stop words. */
static const char *const ACRONYMS[] = {"US", "IT", "WHO", "NO", "CAN", "AM"};

static const char *const CONTRACTIONS[] = {"s", "t", "d", "m", "re", "ve", "ll"};

/* Scripts besides CJK that put no spaces between words: Thai and Lao, Myanmar, Khmer. */
static const struct {
    Rune first, last;
} UNSPACED_SCRIPTS[] = {{0x0E00, 0x0EFF}, {0x1000, 0x109F}, {0x1780, 0x17FF}};

struct Vocabulary {
    Arena *arena;
    struct sb_stemmer *stemmer;
    Map stop_words;
    Map spellings; /* to an index in `terms` */
    Map stems;     /* to an id, plus 1 */
    VEC(Term) terms;
};

static void delete_stemmer(void *stemmer)
{
    sb_stemmer_delete(stemmer);
}

Vocabulary *vocabulary_new(Arena *arena)
{
    Vocabulary *vocabulary = NEW(arena, Vocabulary);
    vocabulary->arena = arena;
    vocabulary->stemmer = sb_stemmer_new("english", "UTF_8");
    if (!vocabulary->stemmer)
        abort(); /* out of memory */
    arena_defer(arena, delete_stemmer, vocabulary->stemmer);
    for (Str rest = str_from(STOP_WORDS); rest.len;)
        map_add(arena, &vocabulary->stop_words, str_cut(&rest, ' '));
    return vocabulary;
}

static bool is_unspaced(Rune rune)
{
    if (rune < UNSPACED_SCRIPTS[0].first)
        return false;
    bool listed = rune_is_cjk(rune);
    for (size_t i = 0; i < COUNT_OF(UNSPACED_SCRIPTS); i++)
        listed |= rune >= UNSPACED_SCRIPTS[i].first && rune <= UNSPACED_SCRIPTS[i].last;
    return listed && (rune_is_letter(rune) || rune_is_mark(rune));
}

/* The byte at `at`, or NUL past the end. */
static char byte_at(Str text, size_t at)
{
    return (char)(at < text.len ? text.ptr[at] : '\0');
}

static bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

/* Whether a word of a script with spaces can start at `at`. */
static bool starts_word(Str text, size_t at)
{
    if (is_ascii(byte_at(text, at)))
        return ascii_is_alnum(byte_at(text, at));
    Rune rune = utf8_next(text, &at);
    return rune_is_alnum(rune) && !is_unspaced(rune);
}

/* Most words need no more than this. Returns nothing for any other. */
static Str fold_simply(Arena *arena, Str spelling)
{
    bool has_capitals = false;
    for (size_t i = 0; i < spelling.len; i++) {
        if (!ascii_is_alnum(spelling.ptr[i]))
            return (Str){0};
        has_capitals |= ascii_is_upper(spelling.ptr[i]);
    }
    return has_capitals ? str_lower(arena, spelling) : spelling;
}

/* Drops accents, joiners and a possessive, and keeps the signs of "3.14" and "C++". */
static Str fold(Arena *arena, Str spelling)
{
    Str simple = fold_simply(arena, spelling);
    if (simple.len)
        return simple;
    if (is_unspaced(utf8_first(spelling)))
        return spelling;
    Str rest = spelling;
    if (str_ends_nocase(rest, S("'s")) || str_ends_nocase(rest, S("’s")))
        rest.len--;
    Buf word = buf_new(arena);
    size_t start = 0;
    for (size_t at = 0; at <= rest.len; at++) {
        if (at < rest.len && !ascii_is_any(rest.ptr[at], ".+#"))
            continue;
        buf_add(&word, utf8_squash(arena, str_slice(rest, start, at)));
        buf_add(&word, str_slice(rest, at, at + 1));
        start = at + 1;
    }
    return word.len ? buf_str(&word) : spelling;
}

static bool is_acronym(Str spelling)
{
    int index = str_lookup(spelling, ACRONYMS, COUNT_OF(ACRONYMS));
    return index >= 0 && str_equal(spelling, str_from(ACRONYMS[index]));
}

static Str stem(Vocabulary *vocabulary, Str word)
{
    if (word.len < SHORTEST_STEMMED || !ascii_is_alpha(str_last(word)))
        return word;
    const sb_symbol *symbols =
        sb_stemmer_stem(vocabulary->stemmer, (const sb_symbol *)word.ptr, (int)word.len);
    Str cut = {(const char *)symbols, symbols ? (size_t)sb_stemmer_length(vocabulary->stemmer) : 0};
    if (cut.len == 0)
        return word;
    return str_starts(word, cut) ? str_slice(word, 0, cut.len) : str_copy(vocabulary->arena, cut);
}

static Term learn(Vocabulary *vocabulary, Str spelling)
{
    Arena *arena = vocabulary->arena;
    spelling = str_copy(arena, spelling);
    Term term = {.word = fold(arena, spelling)};
    Str name = utf8_length(term.word) == 1 ? latex_greek_name(arena, utf8_first(term.word)) : S("");
    term.stem = stem(vocabulary, name.len ? name : term.word);
    term.is_stop = map_find(&vocabulary->stop_words, term.word) && !is_acronym(spelling);
    size_t *id = map_slot(arena, &vocabulary->stems, term.stem);
    if (*id == 0)
        *id = vocabulary->stems.count;
    term.id = *id - 1;
    if (vocabulary->terms.count < MOST_SPELLINGS) {
        *map_slot(arena, &vocabulary->spellings, spelling) = vocabulary->terms.count;
        VEC_PUSH(arena, &vocabulary->terms, term);
    }
    return term;
}

static Term term_between(const TermScanner *scanner, size_t start, size_t end)
{
    Vocabulary *vocabulary = scanner->vocabulary;
    Str spelling = {scanner->text.ptr + start, end - start};
    if (spelling.len > LONGEST_WORD)
        spelling = utf8_prefix(spelling, LONGEST_WORD);
    const size_t *known = map_find(&vocabulary->spellings, spelling);
    Term term = known ? vocabulary->terms.items[*known] : learn(vocabulary, spelling);
    term.start = start;
    term.end = end;
    return term;
}

/* Whether the stop or comma at `at` is inside a number. */
static bool continues_number(Str text, size_t at)
{
    if (!ascii_is_digit(text.ptr[at - 1]))
        return false;
    size_t digits = 0;
    while (ascii_is_digit(byte_at(text, at + 1 + digits)))
        digits++;
    return text.ptr[at] == '.' ? digits > 0 : digits == DIGITS_IN_GROUP;
}

/* Whether the letters at `at`, after an apostrophe, end a word such as "don't". */
static bool is_contraction(Str text, size_t at)
{
    size_t end = at;
    while (ascii_is_alpha(byte_at(text, end)))
        end++;
    return str_lookup(str_slice(text, at, end), CONTRACTIONS, COUNT_OF(CONTRACTIONS)) >= 0;
}

/* The offset past a character that belongs to the word before it, or `at` if it does not. */
static size_t step_inside_word(Str text, size_t at)
{
    if (at >= text.len || text.ptr[at] == ' ')
        return at;
    size_t next = at;
    Rune rune = utf8_next(text, &next);
    if (rune == '.' || rune == ',')
        return continues_number(text, at) ? next : at;
    if (rune == '\'' || rune == CURLY_APOSTROPHE)
        return is_contraction(text, next) ? next : at;
    bool belongs = rune == SOFT_HYPHEN || rune_is_alnum(rune) || rune_is_mark(rune);
    return belongs && !is_unspaced(rune) ? next : at;
}

/* The length of the "++" or "#" that makes a language's name of the word before `at`. */
static size_t name_signs(Str text, size_t at)
{
    char sign = byte_at(text, at);
    if (sign == '+' && byte_at(text, at + 1) == '+')
        return ascii_is_alpha(text.ptr[at - 1]) ? 2 : 0;
    return sign == '#' && ascii_is_alpha(text.ptr[at - 1]) && !starts_word(text, at + 1);
}

static size_t word_end(Str text, size_t start)
{
    for (size_t at = start;;) {
        while (ascii_is_alnum(byte_at(text, at)))
            at++;
        size_t next = step_inside_word(text, at);
        if (next == at)
            return at + name_signs(text, at);
        at = next;
    }
}

/* The offset past the hyphen or underscores at `at` if a word follows them, or else `at`. */
static size_t step_over_joiner(Str text, size_t at)
{
    if (at >= text.len || text.ptr[at] == ' ')
        return at;
    size_t next = at;
    Rune rune = utf8_next(text, &next);
    while (rune == '_' && byte_at(text, next) == '_')
        next++;
    bool joins = rune == '_' || rune == '-' || rune == HYPHEN || rune == NO_BREAK_HYPHEN;
    return joins && starts_word(text, next) ? next : at;
}

static size_t compound_end(Str text, size_t end)
{
    for (size_t next; (next = step_over_joiner(text, end)) > end;)
        end = word_end(text, next);
    return end;
}

static bool is_camel_case(Str text, size_t start)
{
    size_t at = start;
    while (ascii_is_lower(byte_at(text, at)))
        at++;
    return at - start >= SHORTEST_HUMP && ascii_is_upper(byte_at(text, at));
}

/* The end of the part at `start` in a compound: its next hump if it has them, or the word's end. */
static size_t part_end(const TermScanner *scanner, size_t start)
{
    Str text = scanner->text;
    if (scanner->has_humps)
        for (size_t at = start + 1; ascii_is_alnum(byte_at(text, at)); at++)
            if (ascii_is_upper(text.ptr[at]) && ascii_is_lower(text.ptr[at - 1]))
                return at;
    return word_end(text, start);
}

/* The end of a word that is only small ASCII letters after its first, and is followed by a space,
 * as most are; else `start`. */
static size_t simple_word_end(Str text, size_t start)
{
    size_t at = start + 1;
    while (at < text.len && ascii_is_lower(text.ptr[at]))
        at++;
    return is_ascii(text.ptr[start]) && byte_at(text, at) == ' ' ? at : start;
}

static Term read_word(TermScanner *scanner)
{
    size_t start = scanner->at;
    if (start < scanner->compound_end) {
        scanner->at = part_end(scanner, start);
        return term_between(scanner, start, scanner->at);
    }
    scanner->at = simple_word_end(scanner->text, start);
    if (scanner->at > start)
        return term_between(scanner, start, scanner->at);
    size_t end = word_end(scanner->text, start);
    scanner->has_humps = is_camel_case(scanner->text, start);
    scanner->compound_start = start;
    scanner->compound_end = compound_end(scanner->text, end);
    scanner->at = scanner->has_humps ? part_end(scanner, start) : end;
    scanner->compound_due = scanner->at < scanner->compound_end;
    return term_between(scanner, start, scanner->at);
}

static bool step_if_unspaced(Str text, size_t *at)
{
    size_t next = *at;
    if (next >= text.len || !is_unspaced(utf8_next(text, &next)))
        return false;
    *at = next;
    return true;
}

/* Two characters, or one that stands alone. The next pair starts at the second of them. */
static Term read_pair(TermScanner *scanner)
{
    size_t start = scanner->at;
    (void)utf8_next(scanner->text, &scanner->at);
    size_t end = scanner->at;
    (void)step_if_unspaced(scanner->text, &end);
    if (!step_if_unspaced(scanner->text, &(size_t){end}))
        scanner->at = end;
    return term_between(scanner, start, end);
}

/* Steps over the LaTeX command at the scanner, if it is one, and says whether it is a term. A Greek
 * letter is, and a function's name is left to be read as a word. */
static bool read_command(TermScanner *scanner, Term *term)
{
    Str text = scanner->text;
    Arena *arena = scanner->vocabulary->arena;
    size_t start = scanner->at++, end = scanner->at;
    while (ascii_is_alpha(byte_at(text, end)))
        end++;
    Str name = str_slice(text, start + 1, end);
    const LatexSign *sign = name.len ? latex_sign_named(arena, str_slice(text, start, end)) : NULL;
    if (!sign && !latex_is_layout(name))
        return false;
    scanner->at = end;
    if ((str_equal(name, S("begin")) || str_equal(name, S("end"))) && byte_at(text, end) == '{')
        while (ascii_is_alpha(byte_at(text, scanner->at + 1)))
            scanner->at++;
    scanner->at += scanner->at > end;
    Str greek = sign ? latex_greek_name(arena, sign->rune) : S("");
    if (greek.len)
        *term = term_between(scanner, end - MIN(greek.len, name.len), end);
    return greek.len > 0;
}

TermScanner terms_scan(Vocabulary *vocabulary, Str text)
{
    return (TermScanner){.vocabulary = vocabulary, .text = text};
}

bool terms_next(TermScanner *scanner, Term *term)
{
    if (scanner->compound_due) {
        scanner->compound_due = false;
        *term = term_between(scanner, scanner->compound_start, scanner->compound_end);
        term->is_compound = true;
        return true;
    }
    for (Str text = scanner->text; scanner->at < text.len;) {
        size_t next = scanner->at + 1;
        if (starts_word(text, scanner->at)) {
            *term = read_word(scanner);
            return true;
        }
        if (text.ptr[scanner->at] == '\\') {
            if (read_command(scanner, term))
                return true;
            continue;
        }
        if (!is_ascii(text.ptr[scanner->at])) {
            next = scanner->at;
            if (is_unspaced(utf8_next(text, &next))) {
                *term = read_pair(scanner);
                return true;
            }
        }
        scanner->at = next;
    }
    return false;
}

Map terms_stem_set(Vocabulary *vocabulary, Str text)
{
    Map stems = {0};
    TermScanner scanner = terms_scan(vocabulary, text);
    for (Term term; terms_next(&scanner, &term);)
        map_add(vocabulary->arena, &stems, term.stem);
    return stems;
}
