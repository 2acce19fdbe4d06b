/* What each stem means for the query is worked out when the stem is first met, and kept in an array
 * by its id, so a word of the text costs one look-up. */
#include "distill/matches.h"

#include "base/map.h"
#include "base/utf8.h"

#define LIKENESS 0.4F /* what a synonym or a word of the same root counts for */

enum {
    SHORTEST_ROOT = 5, /* "annot" joins "annotator" and "annotation"; "comp" would join too much */
    LONGEST_ENDING = 3,
    DEED_REACH = 2, /* words after "we", as in "we also use" */
};

static const char *const RESEARCH_SYNONYMS[] = {
    "dataset corpus corpora data benchmark collection",
    "baseline compare comparison",
    "metric measure accuracy precision recall score f1",
    "result outperform achieve improve performance",
    "method approach technique algorithm",
    "model architecture",
    "size large big contain consist total",
    "annotate annotator label crowdsource",
    "limitation drawback weakness shortcoming",
    "participant subject volunteer patient",
    "evaluate experiment test",
    "agreement kappa reliability",
    "language english",
};

/* What writers say that they did, after "we". */
static const char DEEDS[] =
    "use employ adopt choose chose select collect recruit measure train test "
    "evaluate compare experiment consider report";

typedef struct {
    uint32_t exact, alike; /* a bit for each query term */
    bool is_known;
    bool is_we, is_deed, is_table;
} Meaning;

typedef VEC(size_t) Ids;

struct Matcher {
    Arena *arena;
    const Query *query;
    VEC(Meaning) meanings; /* by id */
    Map synonyms;          /* from a stem to the bits of the terms that it stands in for */
    Map deeds;
    VEC(Ids) phrases;
    Ids ids; /* of the text in hand, kept only if there are phrases */
};

static uint32_t terms_with_id(const Query *query, size_t id)
{
    for (size_t i = 0; i < query->terms.count; i++)
        if (query->terms.items[i].term.id == id)
            return 1U << i;
    return 0;
}

static void add_synonyms(Matcher *matcher, Str group)
{
    uint32_t asked = 0;
    TermScanner scanner = terms_scan(matcher->query->vocabulary, group);
    for (Term term; terms_next(&scanner, &term);)
        asked |= terms_with_id(matcher->query, term.id);
    scanner = terms_scan(matcher->query->vocabulary, group);
    for (Term term; asked && terms_next(&scanner, &term);)
        *map_slot(matcher->arena, &matcher->synonyms, term.stem) |= asked;
}

static void add_phrase(Matcher *matcher, Str phrase)
{
    Ids ids = {0};
    TermScanner scanner = terms_scan(matcher->query->vocabulary, phrase);
    for (Term term; ids.count < QUERY_MOST_TERMS && terms_next(&scanner, &term);)
        if (!term.is_compound)
            VEC_PUSH(matcher->arena, &ids, term.id);
    if (ids.count)
        VEC_PUSH(matcher->arena, &matcher->phrases, ids);
}

Matcher *matcher_new(Arena *arena, const Query *query, bool in_paper)
{
    Matcher *matcher = NEW(arena, Matcher);
    *matcher = (Matcher){arena, query, .deeds = terms_stem_set(query->vocabulary, str_from(DEEDS))};
    for (size_t i = 0; in_paper && i < COUNT_OF(RESEARCH_SYNONYMS); i++)
        add_synonyms(matcher, str_from(RESEARCH_SYNONYMS[i]));
    VEC_EACH (const Str, phrase, &query->phrases)
        add_phrase(matcher, *phrase);
    return matcher;
}

/* Stems that differ only in their endings, as the stemmer leaves "analysis" and "analyse". */
static bool share_root(Str a, Str b)
{
    size_t shorter = MIN(a.len, b.len);
    size_t common = 0;
    while (common < shorter && a.ptr[common] == b.ptr[common] && !ascii_is_digit(a.ptr[common]))
        common++;
    return common >= SHORTEST_ROOT && common + 1 >= shorter &&
           common + LONGEST_ENDING >= MAX(a.len, b.len);
}

/* One Chinese character can be a word, but in running text it is found only inside pairs. */
static bool is_half_of(Str asked, Str pair)
{
    return rune_is_cjk(utf8_first(asked)) && utf8_length(asked) == 1 && str_contains(pair, asked);
}

static Meaning work_out_meaning(const Matcher *matcher, const Term *term)
{
    const Query *query = matcher->query;
    const size_t *synonym = map_find(&matcher->synonyms, term->stem);
    Meaning meaning = {terms_with_id(query, term->id),
                       synonym ? (uint32_t)*synonym : 0,
                       true,
                       str_equal(term->stem, S("we")),
                       map_find(&matcher->deeds, term->stem),
                       str_equal(term->stem, S("tabl"))};
    for (size_t i = 0; i < query->terms.count; i++) {
        Str asked = query->terms.items[i].term.stem;
        if (is_half_of(asked, term->stem))
            meaning.exact |= 1U << i;
        else if (share_root(asked, term->stem))
            meaning.alike |= 1U << i;
    }
    return meaning;
}

static const Meaning *meaning_of(Matcher *matcher, const Term *term)
{
    while (matcher->meanings.count <= term->id)
        VEC_PUSH(matcher->arena, &matcher->meanings, (Meaning){0});
    Meaning *meaning = &matcher->meanings.items[term->id];
    if (!meaning->is_known)
        *meaning = work_out_meaning(matcher, term);
    return meaning;
}

static void tally(const Matcher *matcher, const Meaning *meaning, TermMatches *matches)
{
    size_t count = matcher->query->terms.count;
    if (!matches->counts)
        matches->counts = NEW_ARRAY(matcher->arena, float, count);
    matches->exact |= meaning->exact;
    for (size_t i = 0; i < count; i++) {
        if (meaning->exact & (1U << i))
            matches->counts[i] += 1;
        else if (meaning->alike & (1U << i))
            matches->counts[i] += LIKENESS;
    }
}

static bool has_run(const Ids *ids, const Ids *run)
{
    for (size_t start = 0; start + run->count <= ids->count; start++) {
        size_t same = 0;
        while (same < run->count && ids->items[start + same] == run->items[same])
            same++;
        if (same == run->count)
            return true;
    }
    return false;
}

/* A capitalised word, without digits, after a small letter or a comma. */
static bool is_name(Str text, const Term *term)
{
    if (term->is_compound || !ascii_is_upper(text.ptr[term->start]) || term->word.len < 2 ||
        ascii_is_digit(str_last(term->word)))
        return false;
    char before = str_last(str_trim_end(str_slice(text, 0, term->start), " ("));
    return ascii_is_lower(before) || before == ',';
}

static void tally_signs(const Matcher *matcher, Str text, TermMatches *matches)
{
    const Query *query = matcher->query;
    for (size_t i = 0; query->has_signs && i < query->terms.count; i++)
        if (query->terms.items[i].is_sign && str_contains(text, query->terms.items[i].term.word))
            tally(matcher, &(Meaning){.exact = 1U << i}, matches);
}

TermMatches matcher_count(Matcher *matcher, Str text)
{
    TermMatches matches = {0};
    uint32_t previous = 0;
    uint32_t paired = 0;
    size_t since_we = DEED_REACH;
    matcher->ids.count = 0;
    TermScanner scanner = terms_scan(matcher->query->vocabulary, text);
    for (Term term; terms_next(&scanner, &term);) {
        const Meaning *meaning = meaning_of(matcher, &term);
        if (meaning->exact || meaning->alike)
            tally(matcher, meaning, &matches);
        matches.tells_own_work |= meaning->is_deed && since_we < DEED_REACH;
        since_we = meaning->is_we ? 0 : since_we + 1;
        matches.cites_table |= meaning->is_table;
        if (matcher->phrases.count && !term.is_compound)
            VEC_PUSH(matcher->arena, &matcher->ids, term.id);
        if (term.is_stop && !meaning->exact)
            continue;
        uint32_t follows = meaning->exact & (previous << 1U);
        matches.pairs += (follows & ~paired) != 0;
        paired |= follows;
        previous = meaning->exact | (term.is_compound ? previous : 0);
        matches.length += !term.is_compound;
        matches.names += is_name(text, &term);
        matches.numbers += ascii_is_digit(term.stem.ptr[0]);
    }
    tally_signs(matcher, text, &matches);
    VEC_EACH (const Ids, phrase, &matcher->phrases)
        matches.phrases += has_run(&matcher->ids, phrase);
    return matches;
}
