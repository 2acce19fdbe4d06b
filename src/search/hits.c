/* The best matches by the index's rough score are read, and the ranker takes a closer look at them.
 * The rough score keeps a say, since only it knows titles, acronyms and what the library has
 * little of. */
#include "search/hits.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "distill/rank.h"

#include <stdlib.h>

#define RANKER_SHARE 0.4 /* beside a rough score of at most 1 */

enum {
    SPARE_CANDIDATES = 20,
    CANDIDATES_A_DOCUMENT = 4, /* when each document is shown once */
    MOST_READ = 3000,          /* passages; it bounds a query whose phrase is only nearly there */
};

typedef VEC(Hit) HitCandidates;

/* A text's folded words, with a space before and after each. */
static Str words_of(Arena *arena, Vocabulary *vocabulary, Str text)
{
    Buf words = buf_new(arena);
    buf_add_char(&words, ' ');
    TermScanner scanner = terms_scan(vocabulary, text);
    for (Term term; terms_next(&scanner, &term);) {
        if (term.is_compound)
            continue;
        buf_add(&words, term.word);
        buf_add_char(&words, ' ');
    }
    return buf_str(&words);
}

static bool has_phrase(Arena *arena, Vocabulary *vocabulary, Str text, Str phrase)
{
    if (rune_is_cjk(utf8_first(phrase)) && str_contains(text, phrase))
        return true;
    return str_contains(words_of(arena, vocabulary, text), words_of(arena, vocabulary, phrase));
}

/* The index matched the stems of the phrases; this wants their very words. */
static bool has_phrases(Arena *arena, Store *store, const Query *query, const Hit *hit)
{
    VEC_EACH (const Str, phrase, &query->phrases)
        if (!has_phrase(arena, query->vocabulary, hit->passage.text, *phrase) &&
            !has_phrase(arena, query->vocabulary, hit->passage.path, *phrase) &&
            !has_phrase(arena, query->vocabulary,
                        store_load_holding(arena, store, hit->document_id).work.title, *phrase))
            return false;
    return true;
}

/* A counter for a document, in a map that is keyed by the bytes of ids. */
static size_t *count_for(Arena *arena, Map *counts, int64_t document_id)
{
    return map_slot(arena, counts,
                    str_copy(arena, (Str){(const char *)&document_id, sizeof document_id}));
}

/* A paper's licence speaks of data, use and authors, but answers no question about those. */
static bool is_unwanted_licence(Arena *arena, Store *store, const Query *query, const Hit *hit)
{
    static const char LICENCE[] = "(?i)\\bcreative ?commons\\b|\\bopen[- ]access "
                                  "article\\b|permission to make digital|\\ball rights reserved";
    static const char ASKS_FOR_ONE[] =
        "(?i)licen[cs]|copyright|commons|\\bcc\\b|rights|open[- ]access";
    return !hit->is_note && !query->phrases.count &&
           regex_test(arena, LICENCE, hit->passage.text) &&
           regex_test(arena, "(?i)©|\\b(?:this (?:article|work|is an)|copyright|permits)\\b",
                      hit->passage.text) &&
           !regex_test(arena, ASKS_FOR_ONE, query->text) &&
           store_load_holding(arena, store, hit->document_id).kind == KIND_PAPER;
}

static HitCandidates read_candidates(Arena *arena, const Searcher *searcher, SearchQuery *query)
{
    HitCandidates candidates = {0};
    Map texts = {0};
    Map taken = {0};
    size_t distinct = 0; /* that could all be shown in one reply */
    size_t wanted = searcher->limit + SPARE_CANDIDATES;
    for (size_t read = 0; query->matches.count && read < MOST_READ &&
                          (distinct < searcher->limit || candidates.count < wanted);) {
        Posting match = matches_take_best(&query->matches);
        Hit hit = {passage_document_id(match.passage_id),
                   .is_note = passage_is_note(match.passage_id), .score = (double)match.weight};
        size_t *count = count_for(arena, &taken, hit.document_id);
        if (searcher->once_a_document && *count == CANDIDATES_A_DOCUMENT)
            continue;
        read++;
        hit.passage = store_load_passage(arena, searcher->store, match.passage_id);
        if (!has_phrases(arena, searcher->store, &query->parsed, &hit) ||
            is_unwanted_licence(arena, searcher->store, &query->parsed, &hit) ||
            !map_add(arena, &texts, hit.passage.text))
            continue;
        VEC_PUSH(arena, &candidates, hit);
        if (map_find(&searcher->shown, hit.passage.text))
            continue;
        distinct += !searcher->once_a_document || *count == 0;
        ++*count;
    }
    return candidates;
}

static Ranking rank_candidates(Arena *arena, const Query *query, const HitCandidates *candidates)
{
    Strs texts = {0}, headings = {0};
    VEC_EACH (const Hit, hit, candidates) {
        VEC_PUSH(arena, &texts, hit->passage.text);
        VEC_PUSH(arena, &headings, hit->passage.path);
    }
    return rank_texts(arena, query, &texts, &headings);
}

static int best_first(const void *left, const void *right)
{
    const Hit *a = *(const Hit *const *)left;
    const Hit *b = *(const Hit *const *)right;
    if (a->score > b->score || a->score < b->score)
        return a->score > b->score ? -1 : 1;
    return (a > b) - (a < b);
}

/* There must be a candidate. Equals keep their order. */
static Hit **rerank(Arena *arena, const Query *query, HitCandidates *candidates)
{
    Ranking ranking = rank_candidates(arena, query, candidates);
    double best_rough = candidates->items[0].score;
    double best_close = ranking.of[ranking.order[0]].score;
    Hit **order = NEW_ARRAY(arena, Hit *, candidates->count);
    for (size_t i = 0; i < candidates->count; i++) {
        order[i] = &candidates->items[i];
        order[i]->score /= best_rough;
        if (best_close > 0)
            order[i]->score += RANKER_SHARE * ranking.of[i].score / best_close;
    }
    qsort((void *)order, candidates->count, sizeof(Hit *), best_first);
    return order;
}

/* A question is about its nouns and names. Short words, adverbs and most verbs only phrase it. */
static bool lacks_key_word(Arena *arena, const SearchQuery *query)
{
    VEC_EACH (const Str, word, &query->unknown)
        if (query->parsed.is_question &&
            !regex_test(arena, "^(?:[a-z]{1,4}|[a-z]+(?:ly|ed|ing))$", *word))
            return true;
    return false;
}

Hits search_hits(Arena *arena, const Searcher *searcher, SearchQuery *query)
{
    Hits hits = {0};
    HitCandidates candidates = read_candidates(arena, searcher, query);
    if (candidates.count == 0)
        return hits;
    Hit **order = rerank(arena, &query->parsed, &candidates);
    Map chosen = {0};
    hits.is_doubtful = lacks_key_word(arena, query);
    size_t limit = hits.is_doubtful ? 1 : searcher->limit;
    for (size_t i = 0; i < candidates.count && hits.best.count < limit; i++) {
        Hit *hit = order[i];
        if (map_find(&searcher->shown, hit->passage.text)) {
            hits.has_repeats = true;
        } else if (!searcher->once_a_document ||
                   ++*count_for(arena, &chosen, hit->document_id) == 1) {
            hit->holding = store_load_holding(arena, searcher->store, hit->document_id);
            hit->versions = versions_find(arena, searcher->store, &hit->holding);
            VEC_PUSH(arena, &hits.best, *hit);
        }
    }
    return hits;
}

Postings search_document_starts(Arena *arena, const Searcher *searcher)
{
    Postings starts = {0};
    if (searcher->role == ROLE_NONE) {
        VEC_EACH (const int64_t, id, &searcher->documents)
            VEC_PUSH(arena, &starts, (Posting){.passage_id = passage_first_id(*id)});
        return starts;
    }
    VEC_EACH (const Posting, posting, &searcher->in_role)
        if (starts.count == 0 || passage_document_id(VEC_LAST(&starts)->passage_id) !=
                                     passage_document_id(posting->passage_id))
            VEC_PUSH(arena, &starts, *posting);
    matches_keep_documents(&starts, &searcher->documents);
    return starts;
}
