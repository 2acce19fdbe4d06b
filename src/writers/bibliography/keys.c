/* Entries are merged from the oldest on, so that a newer document never renames a work. */
#include "writers/bibliography/keys.h"

#include "base/codec.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/work.h"
#include "refs/match.h"
#include "text/url_secrets.h"

#include <stdlib.h>

enum {
    DIGEST_DIGITS = 4,
    NAMELESS_DIGEST_DIGITS = 8, /* with no words in a key, the digest alone keeps it apart */
    LONGEST_WORD = 16,
    SHORT_TITLE_BYTES = 12, /* "Editorial" and "Preface" recur, so their year counts */
    MOST_CANDIDATES = 32,   /* for one index key; bounds the work when thousands share a title */
};

static const char *const EMPTY_WORDS[] = {"a",      "an",      "and",  "are",  "do",  "for", "from",
                                          "how",    "in",      "is",   "of",   "on",  "the", "to",
                                          "toward", "towards", "what", "when", "why", "with"};

static Str ascii_part(Arena *arena, Str word)
{
    Buf kept = buf_new(arena);
    for (size_t i = 0; i < word.len && kept.len < LONGEST_WORD; i++)
        if (ascii_is_alnum(word.ptr[i]))
            buf_add_char(&kept, word.ptr[i]);
    return buf_str(&kept);
}

static Str first_word(Arena *arena, Str text)
{
    for (Str words = utf8_fold(arena, text); words.len;) {
        Str word = ascii_part(arena, str_cut(&words, ' '));
        if (word.len > 1 && ascii_is_alpha(word.ptr[0]) &&
            str_lookup(word, EMPTY_WORDS, COUNT_OF(EMPTY_WORDS)) < 0)
            return word;
    }
    return S("");
}

/* Only the last word, since parsers differ on whether "van der" is given or family. */
static Str first_author(Arena *arena, const Work *work)
{
    Str name =
        work_creators(work)->count ? utf8_fold(arena, work_creators(work)->items[0].family) : S("");
    size_t space = str_find_last(name, ' ');
    bool is_person = name.len && work_creators(work)->items[0].given.len;
    if (!is_person)
        return first_word(arena, name);
    name = ascii_part(arena, space == STR_NOT_FOUND ? name : str_skip(name, space + 1));
    return ascii_is_alpha(str_first(name)) ? name : S("");
}

static Str digest(Arena *arena, Str text, size_t digits)
{
    return str_slice(codec_sha256(arena, text), 0, digits);
}

static bool is_known_by_url(const Entry *entry)
{
    const Work *work = &entry->work;
    return entry->kind != KIND_PAPER && work->url.len && !work->doi.len && !work->arxiv.len;
}

static Str identity(Arena *arena, const Entry *entry)
{
    const Work *work = &entry->work;
    if (is_known_by_url(entry) && url_is_masked(work->url))
        return str_format(arena, "%.*s %.*s", STR_ARG(work->url), STR_ARG(work->title));
    if (is_known_by_url(entry))
        return work->url;
    Str title = match_title_key(arena, work->title);
    if (title.len >= SHORT_TITLE_BYTES)
        return title;
    if (title.len)
        return str_format(arena, "%.*s %d", STR_ARG(title), work->year);
    if (work_creators(work)->count && work->volume.len && work->page_range.len) {
        Str pages = utf8_fold(arena, work->page_range);
        Str first_page = str_cut(&pages, ' ');
        return str_format(arena, "%.*s %.*s", STR_ARG(work->volume), STR_ARG(first_page));
    }
    Str url = work_url(arena, work);
    return url.len ? url
                   : utf8_squash(arena, entry->raw.len ? entry->raw : work_describe(arena, work));
}

Str keys_make(Arena *arena, const Entry *entry)
{
    const Work *work = &entry->work;
    if (work->key.len &&
        regex_test(arena, work->imported.len ? "^[^\\s,{}]+$" : "^[\\w:./+-]+$", work->key))
        return work->key;
    Buf key = buf_new(arena);
    buf_add(&key, first_author(arena, work));
    buf_add_part(&key, S("-"), first_word(arena, work->title));
    if (!key.len)
        buf_add(&key, first_word(arena, entry->raw));
    size_t digits = key.len ? DIGEST_DIGITS : NAMELESS_DIGEST_DIGITS;
    if (!key.len)
        buf_add(&key, S("work"));
    buf_add_part(&key, S("-"), digest(arena, identity(arena, entry), digits));
    return buf_str(&key);
}

/* Merging */

typedef VEC(size_t) Indexes;

typedef struct {
    Arena *arena;
    Arena *scratch; /* for what one entry needs */
    Entries works;
    Map index; /* an index key, to its place in `holders`, from 1 */
    VEC(Indexes) holders;
} Merger;

static int compare_keys(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    int order = str_compare(a->key, b->key);
    order = order ? order : str_compare(a->raw, b->raw);
    order = order ? order : str_compare(a->work.doi, b->work.doi);
    order = order ? order : str_compare(a->work.url, b->work.url);
    return order ? order : a->work.year - b->work.year;
}

static int compare_ages(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    return a->age == b->age ? compare_keys(a, b) : (a->age > b->age) - (a->age < b->age);
}

static void sort(Entries *entries, int (*compare)(const void *, const void *))
{
    if (entries->count)
        qsort(entries->items, entries->count, sizeof(Entry), compare);
}

static Str description(Arena *arena, const Entry *entry)
{
    Str fields = work_describe(arena, &entry->work), url = work_url(arena, &entry->work);
    Str raw = entry->work.title.len ? S("") : utf8_squash(arena, entry->raw);
    return str_format(arena, "%.*s %.*s %.*s", STR_ARG(fields), STR_ARG(url), STR_ARG(raw));
}

static bool is_same(Arena *arena, const Entry *a, const Entry *b)
{
    if (a->work.imported.len || b->work.imported.len) /* each of the user's entries stands alone */
        return str_equal(a->key, b->key) && (str_equal(a->work.imported, b->work.imported) ||
                                             !a->work.imported.len || !b->work.imported.len);
    if (is_known_by_url(a) || is_known_by_url(b))
        return str_equal(a->work.url, b->work.url) &&
               (!url_is_masked(a->work.url) || str_equal(a->work.title, b->work.title));
    return match_works(arena, &a->work, &b->work) ||
           (str_equal(a->key, b->key) && str_equal(description(arena, a), description(arena, b)));
}

/* After the user's own entry a title counts most, then being published, then each detail. */
static size_t fullness(Arena *arena, const Work *work)
{
    if (work->imported.len)
        return SIZE_MAX;
    bool is_published = work->venue.len && !regex_test(arena, "(?i)arxiv|corr\\b", work->venue);
    const bool details[] = {work->year, work->volume.len, work->page_range.len, work->doi.len,
                            work_creators(work)->count &&
                                utf8_length(work_creators(work)->items[0].given) > 2};
    size_t score = (2U * (work->title.len && work_creators(work)->count) + is_published) *
                   (COUNT_OF(details) + 1);
    for (size_t i = 0; i < COUNT_OF(details); i++)
        score += details[i];
    return score;
}

static void absorb(Arena *arena, Entry *kept, const Entry *entry)
{
    Entry other = *entry;
    if (fullness(arena, &entry->work) > fullness(arena, &kept->work)) {
        other = *kept;
        *kept = *entry;
        kept->key = other.key;
        kept->aliases = other.aliases;
    }
    Work *work = &kept->work;
    work->doi = work->doi.len ? work->doi : other.work.doi;
    work->arxiv = work->arxiv.len ? work->arxiv : other.work.arxiv;
    work->pmid = work->pmid.len ? work->pmid : other.work.pmid;
    work->year = work->year ? work->year : other.work.year;
    if (!str_equal(entry->key, kept->key))
        VEC_PUSH(arena, &kept->aliases, entry->key);
}

static Indexes *holders_of(Merger *merger, Str key)
{
    const size_t *place = map_find(&merger->index, key);
    if (place)
        return &merger->holders.items[*place - 1];
    VEC_PUSH(merger->arena, &merger->holders, (Indexes){0});
    *map_slot(merger->arena, &merger->index, str_copy(merger->arena, key)) = merger->holders.count;
    return VEC_LAST(&merger->holders);
}

/* The index of the work that the entry is, or the number of works. */
static size_t find_work(Merger *merger, const Entry *entry, const Strs *keys)
{
    VEC_EACH (const Str, key, keys) {
        const Indexes *holders = holders_of(merger, *key);
        VEC_EACH (const size_t, holder, holders)
            if (is_same(merger->scratch, &merger->works.items[*holder], entry))
                return *holder;
    }
    return merger->works.count;
}

static void merge_entry(Merger *merger, const Entry *entry)
{
    Arena *arena = merger->arena;
    Strs keys = match_keys(merger->scratch, &entry->work);
    VEC_PUSH(merger->scratch, &keys, is_known_by_url(entry) ? entry->work.url : entry->key);
    size_t found = find_work(merger, entry, &keys);
    if (found < merger->works.count)
        absorb(arena, &merger->works.items[found], entry);
    else
        VEC_PUSH(arena, &merger->works, *entry);
    VEC_EACH (const Str, key, &keys) {
        Indexes *holders = holders_of(merger, *key);
        if (holders->count < MOST_CANDIDATES && (!holders->count || *VEC_LAST(holders) != found))
            VEC_PUSH(arena, holders, found);
    }
}

/* Neither keeps a key that two works share, so that it never cites the wrong one. */
static void make_unique(Arena *arena, Entries *works)
{
    Map uses = {0};
    VEC_EACH (const Entry, work, works)
        ++*map_slot(arena, &uses, work->key);
    VEC_EACH (Entry, work, works) {
        if (*map_find(&uses, work->key) == 1 || (work->work.imported.len && work->work.key.len))
            continue;
        Str more = digest(arena, description(arena, work), DIGEST_DIGITS);
        work->key = str_format(arena, "%.*s%.*s", STR_ARG(work->key), STR_ARG(more));
        size_t count = ++*map_slot(arena, &uses, work->key);
        if (count > 1)
            work->key = str_format(arena, "%.*s-%zu", STR_ARG(work->key), count);
    }
    VEC_EACH (Entry, work, works) {
        Strs aliases = {0};
        VEC_EACH (const Str, alias, &work->aliases)
            if (map_add(arena, &uses, *alias))
                VEC_PUSH(arena, &aliases, *alias);
        work->aliases = aliases;
    }
}

Entries keys_merge(Arena *arena, const Entries *entries)
{
    Entries by_age = {NEW_ARRAY(arena, Entry, entries->count), entries->count, entries->count};
    for (size_t i = 0; i < entries->count; i++)
        by_age.items[i] = entries->items[i];
    sort(&by_age, compare_ages);
    Merger merger = {arena};
    for (size_t i = 0; i < by_age.count; i++) {
        merger.scratch = entry_scratch(merger.scratch, i);
        merge_entry(&merger, &by_age.items[i]);
    }
    arena_free(merger.scratch);
    make_unique(arena, &merger.works);
    sort(&merger.works, compare_keys);
    return merger.works;
}
