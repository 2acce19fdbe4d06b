/* Citations by author and year. From each year in the text we read backwards over the words that
 * may be names. An entry is cited if it has that year and one of those words is its first author;
 * among several, the other names, "et al." and the year's letter decide. */
#include "refs/cite/styles.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/work.h"
#include "text/particles.h"

enum {
    MAX_PHRASE_WORDS = 16,
    MAX_WORD_BYTES = 48,
    MAX_LEAD_WORDS = 8,
    MAX_YEARS = 4,      /* in one entry */
    MAX_NAMESAKES = 32, /* with one name and year */
    OPENING_BYTES = 300,
};

/* What speaks for an entry, and against it. */
enum {
    FOR_FAMILY_NAME = 3,
    FOR_OWN_YEAR = 3,
    FOR_AUTHOR_COUNT = 2,
    FOR_SECOND_AUTHOR = 2,
    FOR_COAUTHOR = 6,
    FOR_SUFFIX = 8,
    AGAINST_STRANGER = 7,
};

/* Group 1 is the year and group 2 its letter. */
static const char YEAR[] =
    "(?<![0-9])((?:1[5-9]|20)[0-9]{2}|in press|n\\.d\\.|forthcoming)([a-z]?)(?![0-9a-z])";

/* An entry's first author ends here, in any style. */
static const char LEAD_END[] = "[,;:(0-9&]| and | et al|(?<=\\p{L}{2})\\. ";

/* As in "World Health Organization (WHO)". */
static const char ACRONYM[] = "^[^.0-9(\\[]{8,120}[(\\[](\\p{Lu}{2,10})[)\\]]";

static const char *const OTHERS[] = {"al",   "colleagues",    "coworkers", "others", "col",
                                     "cols", "colaboradores", "coll",      "autres"};
static const char *const JOINERS[] = {"and", "&",  "et", "e",  "y",   "und", "i",  "en",
                                      "och", "og", "ve", "of", "for", "on",  "the"};
/* The names before a year, nearest first. */
typedef struct {
    struct {
        Str key;
        size_t start;
        bool joined; /* a comma or "and" stands between it and the name after it */
    } names[MAX_PHRASE_WORDS];
    size_t count;
    bool has_others;
} CitedNames;

typedef struct {
    Str year;
    char suffix;
} Date;

static Str make_key(Arena *arena, Str name, Str year)
{
    Buf key = buf_new(arena);
    buf_add(&key, name);
    buf_add_part(&key, S(" "), year);
    return buf_str(&key);
}

typedef struct {
    Str key;
    int standing;
} Alias;

typedef VEC(Alias) Aliases;

/* Each word of a name may be the one cited, and an organisation may go by its initials. */
static void add_aliases(Arena *arena, Aliases *aliases, Str name, int standing)
{
    Buf initials = buf_new(arena);
    for (size_t i = 0; i < MAX_LEAD_WORDS && name.len > 0; i++) {
        Str word = str_cut(&name, ' '), key = utf8_squash(arena, word);
        if (key.len > 1)
            VEC_PUSH(arena, aliases, (Alias){key, standing});
        if (ascii_is_upper(str_first(word)))
            buf_add_char(&initials, ascii_lower(str_first(word)));
    }
    if (initials.len > 2)
        VEC_PUSH(arena, aliases, (Alias){buf_str(&initials), 0});
}

/* The printed opening is used too, in case the entry was parsed amiss. */
static Aliases first_author_aliases(Arena *arena, const Reference *reference)
{
    Aliases aliases = {0};
    if (work_creators(&reference->work)->count > 0)
        add_aliases(arena, &aliases, work_creators(&reference->work)->items[0].family,
                    FOR_FAMILY_NAME);
    Match end;
    if (regex_find(arena, LEAD_END, reference->raw, &end))
        add_aliases(arena, &aliases, str_slice(reference->raw, 0, end.start), 0);
    if (regex_find(arena, ACRONYM, reference->raw, &end))
        add_aliases(arena, &aliases, end.groups[1], 0);
    return aliases;
}

static void index_date(Arena *arena, NameIndex *index, const Aliases *aliases, Date date,
                       NameEntry entry)
{
    VEC_EACH (const Alias, alias, aliases) {
        size_t *first = map_slot(arena, &index->first, make_key(arena, alias->key, date.year));
        NameEntry *latest = *first ? &index->entries.items[*first - 1] : NULL;
        if (latest && latest->reference == entry.reference) {
            latest->suffix = (char)MAX(latest->suffix, date.suffix);
            continue;
        }
        VEC_PUSH(
            arena, &index->entries,
            (NameEntry){entry.reference, *first, date.suffix, entry.standing + alias->standing});
        *first = index->entries.count;
    }
}

/* Folded, with a space on each side of every word, and hyphenated names as one word. */
static Str fold_opening(Arena *arena, const Reference *reference)
{
    Buf names = buf_new(arena);
    VEC_EACH (const Author, author, work_creators(&reference->work))
        if (names.len < OPENING_BYTES)
            buf_add_part(&names, S(" "), author->family);
    buf_add_part(&names, S(" "), utf8_prefix(reference->raw, OPENING_BYTES));
    Str folded = utf8_fold(arena, regex_replace(arena, "[-‐'’]", buf_str(&names), S("")));
    return str_format(arena, " %.*s ", STR_ARG(folded));
}

NameIndex cite_index_names(Arena *arena, const References *references)
{
    NameIndex index = {.references = references,
                       .openings = NEW_ARRAY(arena, Str, references->count)};
    for (size_t i = references->count; i-- > 0;) {
        const Reference *reference = &references->items[i];
        Aliases aliases = first_author_aliases(arena, reference);
        if (reference->work.year > 0)
            index_date(arena, &index, &aliases,
                       (Date){str_format(arena, "%d", reference->work.year), 0},
                       (NameEntry){.reference = i, .standing = FOR_OWN_YEAR});
        Match match = {0};
        for (int n = 0; n < MAX_YEARS && regex_next(arena, YEAR, reference->raw, &match); n++)
            index_date(arena, &index, &aliases, (Date){match.groups[1], str_first(match.groups[2])},
                       (NameEntry){.reference = i});
    }
    return index;
}

static bool is_name_rune(Rune rune)
{
    return rune_is_letter(rune) || rune_is_mark(rune) || rune == '-' || rune == U'‐' ||
           rune == '\'' || rune == U'’' || rune == '&';
}

/* The word that ends at `*at`, which steps back over it. */
static Str word_before(Str text, size_t *at)
{
    size_t end = *at;
    for (size_t back = end;
         back > 0 && end - back < MAX_WORD_BYTES && is_name_rune(utf8_previous(text, &back));)
        *at = back;
    Str word = str_slice(text, *at, end);
    if (str_ends(word, S("’s")) || str_ends(word, S("'s")))
        word.len -= str_ends(word, S("'s")) ? S("'s").len : S("’s").len;
    return word;
}

/* Steps back over a few bytes of `set`, and says whether a comma or semicolon was among them. */
static bool skip_back(Str text, size_t *at, const char *set)
{
    bool comma = false;
    for (int i = 0; i < 4 && *at > 0 && ascii_is_any(text.ptr[*at - 1], set); i++)
        comma |= ascii_is_any(text.ptr[--*at], ",;");
    return comma;
}

static bool has_capital(Str word)
{
    for (size_t at = 0; at < word.len;) {
        Rune rune = utf8_next(word, &at);
        if (rune_is_upper(rune) || rune_is_cjk(rune))
            return true;
    }
    return false;
}

static CitedNames read_phrase(Arena *arena, Str text, size_t at)
{
    CitedNames phrase = {0};
    bool joined = false;
    skip_back(text, &at, " ,.([])");
    for (size_t i = 0; i < MAX_PHRASE_WORDS && at > 0; i++) {
        size_t end = at;
        Str word = word_before(text, &at);
        bool capital = has_capital(word);
        if (at == end)
            break;
        if (phrase.count == 0 && str_lookup(word, OTHERS, COUNT_OF(OTHERS)) >= 0) {
            phrase.has_others = true;
        } else if (capital && utf8_length(word) > 1 && !str_equal(word, S("ET"))) {
            phrase.names[phrase.count].key = utf8_squash(arena, word);
            phrase.names[phrase.count].start = at;
            phrase.names[phrase.count].joined = joined && phrase.count > 0;
            phrase.count++;
            joined = false;
        } else if (str_lookup(word, JOINERS, COUNT_OF(JOINERS)) >= 0) {
            joined = true;
        } else if (is_name_particle(word)) {
            if (phrase.count > 0)
                phrase.names[phrase.count - 1].start = at;
        } else if (word.len > 0 && !capital) {
            break;
        }
        joined |= skip_back(text, &at, phrase.count == 0 ? " ,." : " ,;");
    }
    return phrase;
}

static bool names_author(const CiteSearch *search, size_t reference, Str key)
{
    Str *opening = &search->names->openings[reference];
    if (opening->len == 0)
        *opening = fold_opening(search->arena, &search->names->references->items[reference]);
    return str_contains(*opening, str_format(search->arena, " %.*s ", STR_ARG(key)));
}

/* How well an entry fits, if the name at `lead` is its first author. Below 0, it does not. */
static int score_entry(const CiteSearch *search, const CitedNames *phrase, size_t lead,
                       const NameEntry *entry, char suffix)
{
    if (suffix && entry->suffix && suffix != entry->suffix)
        return -1;
    const Authors *authors =
        work_creators(&search->names->references->items[entry->reference].work);
    int score = entry->standing + (suffix && suffix == entry->suffix ? FOR_SUFFIX : 0);
    size_t named = 1;
    for (size_t i = lead; i-- > 0;) {
        Str key = phrase->names[i].key;
        score += names_author(search, entry->reference, key) ? FOR_COAUTHOR : -AGAINST_STRANGER;
        if (phrase->names[i + 1].joined && ++named == 2 && authors->count > 1 &&
            str_contains(utf8_squash(search->arena, authors->items[1].family), key))
            score += FOR_SECOND_AUTHOR;
    }
    if (phrase->has_others ? authors->count > named + 1 : authors->count == named)
        score += FOR_AUTHOR_COUNT;
    return score;
}

typedef struct {
    int score;
    size_t reference;
    size_t start;
    int ties;
} Choice;

static Choice choose_entry(const CiteSearch *search, const CitedNames *phrase, Date date)
{
    const NameIndex *index = search->names;
    Choice best = {.score = -1};
    for (size_t lead = 0; lead < phrase->count; lead++) {
        const size_t *first =
            map_find(&index->first, make_key(search->arena, phrase->names[lead].key, date.year));
        size_t next = first ? *first : 0;
        for (int i = 0; i < MAX_NAMESAKES && next; i++) {
            const NameEntry *entry = &index->entries.items[next - 1];
            int score = score_entry(search, phrase, lead, entry, date.suffix);
            if (score > best.score)
                best = (Choice){score, entry->reference, phrase->names[lead].start, 0};
            /* Where the entries have no letters, "2019b" is the second of its author's. */
            else if (score == best.score && ++best.ties <= date.suffix - 'a')
                best.reference = entry->reference;
            next = entry->next;
        }
    }
    return best;
}

/* "In March 2019 we" cites nobody: a year is in brackets, ends a citation, or follows "et al.". */
static bool is_set_as_citation(Str text, const Match *year, const CitedNames *phrase)
{
    return phrase->has_others ||
           (year->start > 0 && ascii_is_any(text.ptr[year->start - 1], "([")) ||
           ascii_is_any(str_first(str_trim(str_slice(text, year->end, year->end + 2))),
                        ")];,:/[(") ||
           str_ends(str_slice(text, 0, year->start), S(", "));
}

/* Adds the works of "2019a,b,c", and returns the offset after the last letter. */
static size_t add_dates(CiteSearch *search, const CitedNames *phrase, const Match *year,
                        bool named_here)
{
    Date date = {year->groups[1], str_first(year->groups[2])};
    size_t end = year->end;
    for (bool first = true;; first = false) {
        Choice choice = choose_entry(search, phrase, date);
        size_t start = !first ? end - 1 : year->start;
        bool with_name = first && named_here;
        bool closes = with_name && ascii_is_any(search->text.ptr[start - 1], "([") &&
                      ascii_is_any(str_first(str_skip(search->text, end)), ")]");
        size_t floor = search->found.count > 0 ? VEC_LAST(&search->found)->start : 0;
        if (choice.score >= 0)
            VEC_PUSH(search->arena, &search->found,
                     (Mention){with_name ? MAX(choice.start, floor) : start, end + closes,
                               choice.reference, !first});
        Match letter;
        if (!date.suffix || !regex_find(search->arena, "^[,;] ?([a-z])[,;)\\]]",
                                        str_slice(search->text, end, end + 4), &letter))
            return end;
        date.suffix = str_first(letter.groups[1]);
        end += letter.end - 1;
    }
}

/* Whether only punctuation or page numbers part two years, as in "Smith 2019: 7, 2020". */
static bool shares_authors(Arena *arena, Str between)
{
    return between.len < MAX_WORD_BYTES &&
           regex_test(arena,
                      "^(?:(?::|, pp?\\.) ?[0-9–-]+)?(?:[,;]|,? and|,? &|\\), ?\\(|\\) and \\() ?$",
                      between);
}

void cite_find_names(CiteSearch *search)
{
    CitedNames phrase = {0};
    size_t last_end = 0;
    for (Match year = {0}; regex_next(search->arena, YEAR, search->text, &year);) {
        Str between = str_slice(search->text, last_end, MAX(last_end, year.start));
        bool named_here = phrase.count == 0 || !shares_authors(search->arena, between);
        if (named_here) {
            phrase = read_phrase(search->arena, search->text, year.start);
            if (!is_set_as_citation(search->text, &year, &phrase))
                phrase.count = 0;
        }
        if (phrase.count > 0)
            last_end = add_dates(search, &phrase, &year, named_here);
    }
}
