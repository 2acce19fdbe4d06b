/* Evidence is weighed in order: identifiers, then the title, then the place in a journal. Titles
 * are compared exactly, after folding, since any tolerance would also join "GPT-2" and "GPT-3". */
#include "refs/match.h"

#include "base/map.h"
#include "base/utf8.h"
#include "doc/work.h"

enum {
    TITLE_MOST_BYTES = 600,
    FRAGMENT_BYTES = 3,           /* a title no longer than this is mostly a misread piece of one */
    DISTINCTIVE_TITLE_BYTES = 28, /* shorter ones, such as "Deep learning", are often reused */
    PUBLICATION_LAG_YEARS = 2,    /* from a preprint to its published version */
    AUTHORS_COMPARED = 12,
    TELLING_WORD_BYTES = 4,
};

/* The DOIs of preprint servers and repositories, which a published version does not keep. */
static const char *const PREPRINT_DOIS[] = {
    "10.48550/", "10.1101/",  "10.64898/", "10.2139/",  "10.21203/", "10.20944/", "10.26434/",
    "10.31219/", "10.31234/", "10.31235/", "10.36227/", "10.22541/", "10.5281/",  "10.3386/",
};

static const char *const ARTICLES[] = {"a", "an", "the"};

typedef enum {
    UNKNOWN,
    AGREE,
    DIFFER,
} Agreement;

/* The signs that are part of a name, as in "C++" or "UNet++", are kept as a word. */
Str match_title_key(Arena *arena, Str title)
{
    title = utf8_prefix(title, TITLE_MOST_BYTES);
    Buf key = buf_new(arena);
    Str words = utf8_fold(arena, title);
    Str rest = words;
    if (str_lookup(str_cut(&rest, ' '), ARTICLES, COUNT_OF(ARTICLES)) >= 0)
        words = rest;
    while (words.len) {
        Str word = str_cut(&words, ' ');
        if (!str_equal(word, S("and"))) /* "&" folds to nothing */
            buf_add(&key, word);
    }
    if (key.len && str_contains(title, S("++")))
        buf_add(&key, S("++"));
    return buf_str(&key);
}

bool match_titles(Arena *arena, Str a, Str b)
{
    Str key = match_title_key(arena, a);
    return key.len && str_equal(key, match_title_key(arena, b));
}

static Agreement compare_texts(Str a, Str b)
{
    if (a.len == 0 || b.len == 0)
        return UNKNOWN;
    return str_equal_nocase(a, b) ? AGREE : DIFFER;
}

/* The last word of the family name, since particles and double names are split in many ways. */
static Str surname(Arena *arena, const Author *author)
{
    Str name = utf8_fold(arena, author->family);
    size_t space = str_find_last(name, ' ');
    return space == STR_NOT_FOUND ? name : str_skip(name, space + 1);
}

/* Given names count too, as the two are often taken for each other. */
static bool has_author(Arena *arena, const Work *work, Str name)
{
    Str word = str_format(arena, " %.*s ", STR_ARG(name));
    for (size_t i = 0;
         name.len > 1 && i < MIN(work_creators(work)->count, (size_t)AUTHORS_COMPARED); i++) {
        const Author *author = &work_creators(work)->items[i];
        Str full = str_format(arena, " %.*s %.*s ", STR_ARG(utf8_fold(arena, author->given)),
                              STR_ARG(utf8_fold(arena, author->family)));
        if (str_contains(full, word))
            return true;
    }
    return false;
}

/* The order of authors may change between versions. */
static Agreement compare_authors(Arena *arena, const Work *a, const Work *b)
{
    if (work_creators(a)->count == 0 || work_creators(b)->count == 0)
        return UNKNOWN;
    bool shared = has_author(arena, b, surname(arena, work_creators(a)->items)) ||
                  has_author(arena, a, surname(arena, work_creators(b)->items));
    return shared ? AGREE : DIFFER;
}

static Agreement compare_years(const Work *a, const Work *b, int tolerance)
{
    if (a->year == 0 || b->year == 0)
        return UNKNOWN;
    return MAX(a->year, b->year) - MIN(a->year, b->year) <= tolerance ? AGREE : DIFFER;
}

static bool is_number(Str word)
{
    return str_trim_any(word, "0123456789").len < word.len || str_trim_any(word, "ivx").len == 0;
}

/* "Part I" and "Part II": the same words, but for one that is a number in both. */
static bool titles_are_siblings(Arena *arena, Str a, Str b)
{
    Str ours = utf8_fold(arena, utf8_prefix(a, TITLE_MOST_BYTES));
    Str theirs = utf8_fold(arena, utf8_prefix(b, TITLE_MOST_BYTES));
    while (ours.len && theirs.len) {
        Str our_word = str_cut(&ours, ' ');
        Str their_word = str_cut(&theirs, ' ');
        if (!str_equal(our_word, their_word))
            return is_number(our_word) && is_number(their_word) && str_equal(ours, theirs);
    }
    return false;
}

static Map telling_words(Arena *arena, Str title)
{
    Map words = {0};
    for (Str rest = utf8_fold(arena, utf8_prefix(title, TITLE_MOST_BYTES)); rest.len;) {
        Str word = str_cut(&rest, ' ');
        if (word.len >= TELLING_WORD_BYTES)
            (void)map_add(arena, &words, word);
    }
    return words;
}

/* Whether more than half of the shorter title's words are in the other. */
static bool titles_overlap(Arena *arena, Str a, Str b)
{
    Map ours = telling_words(arena, a);
    Map theirs = telling_words(arena, b);
    size_t shared = 0;
    for (size_t i = 0; i < ours.capacity; i++)
        shared += ours.entries[i].hash && map_find(&theirs, ours.entries[i].key);
    return shared * 2 > MIN(ours.count, theirs.count);
}

bool match_reworded_title(Arena *arena, Str a, Str b)
{
    return titles_overlap(arena, a, b) && !titles_are_siblings(arena, a, b);
}

static bool has_first_and_last(Arena *arena, const Work *work, const Authors *authors)
{
    return has_author(arena, work, surname(arena, authors->items)) &&
           has_author(arena, work, surname(arena, VEC_LAST(authors)));
}

/* Either may have a name that was split amiss. */
static bool have_same_byline(Arena *arena, const Work *a, const Work *b)
{
    return work_creators(a)->count && work_creators(a)->count == work_creators(b)->count &&
           (has_first_and_last(arena, a, work_creators(b)) ||
            has_first_and_last(arena, b, work_creators(a)));
}

/* A mistyped identifier, or one from the next entry, comes with another work's description. That
 * entry often has the same first author, so only the whole byline vouches for a new title. */
static bool describe_different_works(Arena *arena, const Work *a, const Work *b)
{
    if (match_titles(arena, a->title, b->title))
        return false;
    Agreement authors = compare_authors(arena, a, b);
    if (a->title.len == 0 || b->title.len == 0)
        return authors == DIFFER && compare_years(a, b, 0) == DIFFER;
    if (have_same_byline(arena, a, b))
        return titles_are_siblings(arena, a->title, b->title);
    return !match_reworded_title(arena, a->title, b->title) ||
           (authors == DIFFER && compare_years(a, b, 0) == DIFFER);
}

static bool is_preprint_doi(Str doi)
{
    for (size_t i = 0; i < COUNT_OF(PREPRINT_DOIS); i++)
        if (str_starts(doi, str_from(PREPRINT_DOIS[i])))
            return true;
    return false;
}

/* A DOI that was cut at the end of a line says nothing against the whole one. */
static Agreement compare_identifiers(const Work *a, const Work *b)
{
    Agreement doi = compare_texts(a->doi, b->doi);
    Agreement arxiv = compare_texts(a->arxiv, b->arxiv);
    Agreement pmid = compare_texts(a->pmid, b->pmid);
    if (doi == AGREE || arxiv == AGREE || pmid == AGREE)
        return AGREE;
    bool dois_differ = doi == DIFFER && !is_preprint_doi(a->doi) && !is_preprint_doi(b->doi) &&
                       !str_starts(a->doi, b->doi) && !str_starts(b->doi, a->doi);
    return dois_differ || arxiv == DIFFER ? DIFFER : UNKNOWN;
}

/* Works with one title. If their identifiers differ, one may be wrong, but all else must agree. */
static bool namesakes_match(Arena *arena, const Work *a, const Work *b, Agreement identifiers)
{
    Agreement authors = compare_authors(arena, a, b);
    size_t length = match_title_key(arena, a->title).len;
    if (length <= FRAGMENT_BYTES)
        return false;
    if (identifiers == DIFFER)
        return authors == AGREE && compare_years(a, b, 0) == AGREE &&
               compare_texts(a->volume, b->volume) != DIFFER;
    if (authors == AGREE)
        return compare_texts(a->volume, b->volume) != DIFFER ||
               compare_years(a, b, PUBLICATION_LAG_YEARS) != DIFFER;
    if (length < DISTINCTIVE_TITLE_BYTES)
        return authors == UNKNOWN && compare_years(a, b, 0) == AGREE;
    if (authors == DIFFER)
        return compare_years(a, b, 0) == AGREE;
    return compare_years(a, b, PUBLICATION_LAG_YEARS) != DIFFER;
}

/* "einstein 47 777": the first author, the volume and the first page. */
static Str place_key(Arena *arena, const Work *work)
{
    Str pages = utf8_fold(arena, work->page_range);
    if (work_creators(work)->count == 0 || work->volume.len == 0 || pages.len == 0)
        return (Str){0};
    Str first_page = str_cut(&pages, ' ');
    return str_format(arena, "%.*s %.*s %.*s", STR_ARG(surname(arena, work_creators(work)->items)),
                      STR_ARG(utf8_squash(arena, work->volume)), STR_ARG(first_page));
}

bool match_works(Arena *arena, const Work *a, const Work *b)
{
    Agreement identifiers = compare_identifiers(a, b);
    if (identifiers == AGREE)
        return !describe_different_works(arena, a, b);
    if (a->title.len && b->title.len)
        return match_titles(arena, a->title, b->title) && namesakes_match(arena, a, b, identifiers);
    return identifiers == UNKNOWN && compare_years(a, b, 0) == AGREE &&
           compare_texts(place_key(arena, a), place_key(arena, b)) == AGREE;
}

Strs match_keys(Arena *arena, const Work *work)
{
    const struct {
        const char *kind;
        Str value;
    } parts[] = {
        {"doi", str_lower(arena, work->doi)},
        {"arxiv", str_lower(arena, work->arxiv)},
        {"pmid", work->pmid},
        {"title", match_title_key(arena, work->title)},
        {"place", place_key(arena, work)},
    };
    Strs keys = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].value.len)
            VEC_PUSH(arena, &keys,
                     str_format(arena, "%s:%.*s", parts[i].kind, STR_ARG(parts[i].value)));
    return keys;
}
