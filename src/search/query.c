/* A passage matches if it has any of the query's terms and all of its phrases.
 *
 * A word that the library lacks is taken for a typo if a word that it has is one edit away. The
 * edits are tried against the index itself, so there is no word list to keep in step with it.
 *
 * In a large library, reading where the commonest terms are would be most of the work, and they
 * tell least. So they are sought only in the passages that the others rate best. */
#include "search/query.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "search/entries.h"
#include <stdlib.h>

enum {
    QUERY_MOST_BYTES = 2000,
    TYPO_LEAST_LETTERS = 5, /* shorter words are one edit from too many others */
    TYPO_MOST_LETTERS = 24,
    MOST_TYPOS_A_QUERY = 3, /* each costs some hundreds of look-ups */
    MOST_TYPOS_A_CALL = 30,
    COMMON_ENOUGH = 100,     /* passages; counting further would not change the choice much */
    SPELLING_PASSAGES = 100, /* read for a word's spelling, from all over the library */
    SHORTEST_COMPLETED = 3,
    MOST_POSTINGS = 40000,
    RESCORED_PASSAGES = 300,
};

typedef struct {
    const QueryTerm *asked;
    size_t passages; /* about how many have it; 0 if that was not asked */
} Sought;
typedef VEC(Sought) SoughtTerms;

/* The word with `removed` letters at `at` replaced by `added`. */
static Str splice(Arena *arena, Str word, size_t at, size_t removed, Str added)
{
    return str_format(arena, "%.*s%.*s%.*s", STR_ARG(str_slice(word, 0, at)), STR_ARG(added),
                      STR_ARG(str_skip(word, at + removed)));
}

/* The first letter is seldom wrong, so it is only swapped. */
static Strs edits_of(Arena *arena, Str word)
{
    const Str alphabet = S("abcdefghijklmnopqrstuvwxyz");
    Strs edits = {0};
    for (size_t at = 1; at < word.len; at++) {
        const char swapped[] = {word.ptr[at], word.ptr[at - 1]};
        VEC_PUSH(arena, &edits, splice(arena, word, at - 1, 2, (Str){swapped, 2}));
        VEC_PUSH(arena, &edits, splice(arena, word, at, 1, S("")));
    }
    for (size_t at = 1; at <= word.len; at++) {
        for (size_t i = 0; i < alphabet.len; i++) {
            VEC_PUSH(arena, &edits, splice(arena, word, at, 0, str_slice(alphabet, i, i + 1)));
            VEC_PUSH(arena, &edits, splice(arena, word, at, 1, str_slice(alphabet, i, i + 1)));
        }
    }
    return edits;
}

/* An edit can have the right stem and be no word, as "rezending" has that of the name Rezende. So
 * the library must have an edit itself, or one without its ending. Empty if it has neither. */
static Str spelling_of(Arena *arena, Store *store, Vocabulary *vocabulary, const Term *guess,
                       const Map *edits)
{
    Str spelling = {0};
    Postings postings = store_postings(arena, store, guess->stem);
    for (size_t i = 0; i < postings.count; i += 1 + postings.count / SPELLING_PASSAGES) {
        StoredPassage passage = store_load_passage(arena, store, postings.items[i].passage_id);
        Str text = str_format(arena, "%.*s\n%.*s", STR_ARG(passage.path), STR_ARG(passage.text));
        TermScanner scanner = terms_scan(vocabulary, text);
        for (Term term; terms_next(&scanner, &term);) {
            if (term.id != guess->id)
                continue;
            if (map_find(edits, term.word))
                return term.word;
            if (str_starts(guess->word, term.word) || str_starts(term.word, guess->word))
                spelling = term.word;
        }
    }
    return spelling;
}

/* The commonest word in the library that is one edit from `word`; empty if there is none. */
static Str nearest_word(Arena *arena, Store *store, Vocabulary *vocabulary, Str word)
{
    Strs edits = edits_of(arena, word);
    Map spellings = {0};
    Map stems = {0};
    Term best = {0};
    size_t most = 0;
    VEC_EACH (const Str, edit, &edits) {
        TermScanner scanner = terms_scan(vocabulary, *edit);
        Term term;
        (void)map_add(arena, &spellings, *edit);
        if (most == COMMON_ENOUGH || !terms_next(&scanner, &term) ||
            !map_add(arena, &stems, term.stem))
            continue;
        size_t count = store_count_term(arena, store, term.stem, COMMON_ENOUGH);
        if (count > most) {
            most = count;
            best = term;
        }
    }
    return most ? spelling_of(arena, store, vocabulary, &best, &spellings) : (Str){0};
}

static Str as_typed(const Query *query, const Term *term)
{
    return str_slice(query->text, term->start, term->end);
}

/* Quoted words, names in capitals and anything with a digit are meant as they are. */
static bool may_be_typo(Arena *arena, const Query *query, const Term *term)
{
    Str typed = as_typed(query, term);
    VEC_EACH (const Str, phrase, &query->phrases)
        if (typed.ptr >= phrase->ptr && typed.ptr < phrase->ptr + phrase->len)
            return false;
    return !term->is_compound && !term->is_stop && term->word.len >= TYPO_LEAST_LETTERS &&
           term->word.len <= TYPO_MOST_LETTERS && !ascii_is_upper(str_last(typed)) &&
           regex_test(arena, "^[a-z]+$", term->word);
}

/* "resending" is a word, though the library may have only "sending". */
static bool is_built_on_known_word(Arena *arena, Store *store, Vocabulary *vocabulary, Str word)
{
    Match parts;
    if (!regex_find(arena, "^(?:re|un|non|pre|post|anti|over|under|mis|sub)([a-z]{4,})$", word,
                    &parts))
        return false;
    TermScanner scanner = terms_scan(vocabulary, parts.groups[1]);
    Term root;
    return terms_next(&scanner, &root) && store_count_term(arena, store, root.stem, 1);
}

static bool is_being_typed(const Searcher *searcher, const Query *query, const Term *term)
{
    return searcher->completes_words && term->end == query->text.len &&
           term->word.len >= SHORTEST_COMPLETED;
}

static void correct_typos(Arena *arena, Searcher *searcher, SearchQuery *query)
{
    Store *store = searcher->store;
    const Query *parsed = &query->parsed;
    Buf corrected = buf_new(arena);
    size_t copied = 0;
    size_t most_tried = MIN(searcher->typos_tried + MOST_TYPOS_A_QUERY, (size_t)MOST_TYPOS_A_CALL);
    VEC_EACH (const QueryTerm, asked, &parsed->terms) {
        const Term *term = &asked->term;
        if (searcher->typos_tried == most_tried || !may_be_typo(arena, parsed, term) ||
            store_count_term(arena, store, term->stem, 1) ||
            is_being_typed(searcher, parsed, term) ||
            is_built_on_known_word(arena, store, parsed->vocabulary, term->word))
            continue;
        searcher->typos_tried++;
        Str meant = nearest_word(arena, store, parsed->vocabulary, term->word);
        if (meant.len == 0)
            continue;
        VEC_PUSH(arena, &query->corrections, (Correction){as_typed(parsed, term), meant});
        buf_add(&corrected, str_slice(parsed->text, copied, term->start));
        buf_add(&corrected, meant);
        copied = term->end;
    }
    buf_add(&corrected, str_skip(parsed->text, copied));
    if (query->corrections.count)
        query->parsed = query_parse(arena, buf_str(&corrected));
}

/* Scripts without spaces are indexed in pairs of characters. */
static Postings postings_of(Arena *arena, Store *store, Str terms)
{
    terms = str_trim(terms);
    if (rune_is_cjk(utf8_first(terms)) && utf8_length(terms) == 1)
        return store_prefix_postings(arena, store, terms);
    return store_postings(arena, store, terms);
}

static int rarest_first(const void *left, const void *right)
{
    const Sought *a = left, *b = right;
    return a->passages != b->passages ? (a->passages > b->passages) - (a->passages < b->passages)
                                      : (a->asked > b->asked) - (a->asked < b->asked);
}

static SoughtTerms terms_by_rarity(Arena *arena, const Searcher *searcher, const Query *query)
{
    bool may_defer = searcher->passage_count > MOST_POSTINGS && !searcher->is_narrowed &&
                     searcher->role == ROLE_NONE;
    SoughtTerms terms = {0};
    VEC_EACH (const QueryTerm, asked, &query->terms)
        if (!asked->is_sign)
            VEC_PUSH(arena, &terms,
                     (Sought){asked, may_defer ? store_estimate_term(arena, searcher->store,
                                                                     asked->term.stem)
                                               : 0});
    if (terms.count)
        qsort(terms.items, terms.count, sizeof(Sought), rarest_first);
    return terms;
}

/* Returns the terms that are too common to be read. */
static SoughtTerms match_terms(Arena *arena, const Searcher *searcher, SearchQuery *query)
{
    SoughtTerms terms = terms_by_rarity(arena, searcher, &query->parsed), deferred = {0};
    bool has_subject = false;
    size_t read = 0;
    VEC_EACH (const Sought, sought, &terms) {
        const QueryTerm *asked = sought->asked;
        if (sought->passages && read + sought->passages > MOST_POSTINGS &&
            query->matches.count >= RESCORED_PASSAGES && has_subject) {
            VEC_PUSH(arena, &deferred, *sought);
            continue;
        }
        Postings postings = postings_of(arena, searcher->store, asked->term.stem);
        if (!postings.count && utf8_length(asked->term.word) == 1) /* as format 1 indexed α */
            postings = postings_of(arena, searcher->store, asked->term.word);
        if (!postings.count && is_being_typed(searcher, &query->parsed, &asked->term))
            postings = store_prefix_postings(arena, searcher->store, asked->term.word);
        if (postings.count)
            matches_add(arena, &query->matches, &postings, searcher->passage_count,
                        (float)asked->weight);
        else if (!asked->term.is_compound && asked->weight >= 1)
            VEC_PUSH(arena, &query->unknown, as_typed(&query->parsed, &asked->term));
        has_subject |= postings.count && asked->weight >= 1;
        read += postings.count;
    }
    /* The words that frame a question are no reason for a hit when its subject is unknown. */
    if (!has_subject && query->unknown.count)
        query->matches.count = 0;
    return deferred;
}

/* The best matches gain what the deferred terms are worth in them. */
static void add_deferred(Arena *arena, const Searcher *searcher, const SoughtTerms *deferred,
                         IndexMatches *matches)
{
    Strs stems = {0};
    VEC_EACH (const Sought, sought, deferred)
        VEC_PUSH(arena, &stems, sought->asked->term.stem);
    Postings best = {0};
    while (matches->count && best.count < RESCORED_PASSAGES)
        VEC_PUSH(arena, &best, matches_take_best(matches));
    VEC_EACH (Posting, match, &best) {
        float weights[QUERY_MOST_TERMS] = {0};
        store_weigh_terms(arena, searcher->store, match->passage_id, &stems, weights);
        for (size_t i = 0; i < stems.count; i++)
            match->weight +=
                (float)deferred->items[i].asked->weight *
                matches_score(weights[i], deferred->items[i].passages, searcher->passage_count);
        VEC_PUSH(arena, matches, *match);
    }
    matches_order(matches);
}

static void match_phrases(Arena *arena, const Searcher *searcher, SearchQuery *query)
{
    VEC_EACH (const Str, phrase, &query->parsed.phrases) {
        Str terms = entries_phrase(arena, query->parsed.vocabulary, *phrase);
        if (str_trim(terms).len == 0)
            continue;
        Postings postings = postings_of(arena, searcher->store, terms);
        matches_add(arena, &query->matches, &postings, searcher->passage_count, 1);
        matches_keep_passages(&query->matches, &postings);
        if (query->matches.count == 0)
            return;
    }
}

SearchQuery search_query(Arena *arena, Searcher *searcher, Str text)
{
    Str typed = regex_replace(arena, "“|”|„", utf8_prefix(text, QUERY_MOST_BYTES), S("\""));
    SearchQuery query = {.parsed = query_parse(arena, typed)};
    query.was_cut = text.len > QUERY_MOST_BYTES || query.parsed.terms.count == QUERY_MOST_TERMS;
    correct_typos(arena, searcher, &query);
    SoughtTerms deferred = match_terms(arena, searcher, &query);
    match_phrases(arena, searcher, &query);
    matches_keep_documents(&query.matches, &searcher->documents);
    if (searcher->role != ROLE_NONE)
        matches_keep_passages(&query.matches, &searcher->in_role);
    matches_order(&query.matches);
    if (deferred.count)
        add_deferred(arena, searcher, &deferred, &query.matches);
    return query;
}
