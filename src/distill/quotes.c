/* Every statement gets a confidence: from the ranker if there is a query, and else from how much it
 * is made of the words that the document keeps using. The best are then taken in turn, unless they
 * say again what one taken before says. */
#include "distill/quotes.h"

#include "distill/facts.h"
#include "distill/priors.h"
#include "distill/rank.h"
#include "distill/statements.h"

#include <math.h>
#include <stdlib.h>

/* Below this, a sentence shares a word or two with the query by chance. But no sentence has much of
 * a long query, and then two words will do. */
#define LEAST_RELEVANCE 0.25

/* The share of a sentence's coverage that depends on its rank, which only orders equals. */
#define RANK_SHARE 0.3

/* What centrality is multiplied by. */
#define OUTSIDE_SUMMARY 0.8
#define ASIDE 0.5
#define LEANING 0.7

/* Without a query, how much of a fact's confidence comes from its cues; the rest is centrality. */
#define CUE_SHARE 0.5

/* The strength of a sentence that only says what is so: a fact if asked for, but no key claim. */
#define PLAIN_STATEMENT 0.25

/* A sentence repeats another when this share of its terms is in the other. */
#define REPEATED_SHARE 0.7

enum {
    /* As if each sentence had this many more words of no weight, so the shortest do not win. */
    PADDING_TERMS = 3,
};

/* A term of a sentence, listed once. */
typedef struct {
    size_t id;
    bool is_decisive; /* a number or a negation: it alone makes another statement */
} SentenceTerm;

typedef VEC(SentenceTerm) Tokens;

typedef struct {
    size_t sentences; /* that have it */
    size_t last_seen; /* the stamp of the last list that it was put in, or marked from */
    bool in_title;
} Usage;

typedef struct {
    Arena *arena;
    const Document *doc;
    Vocabulary *vocabulary;
    VEC(Usage) usage; /* by term id */
    size_t stamp;
} Chooser;

typedef struct {
    Quote quote;
    size_t index;
    Tokens tokens;
} QuoteCandidate;

typedef VEC(QuoteCandidate) QuoteCandidates;

static Tokens read_tokens(Chooser *chooser, Str text)
{
    Tokens tokens = {0};
    chooser->stamp++;
    TermScanner scanner = terms_scan(chooser->vocabulary, text);
    for (Term term; terms_next(&scanner, &term);) {
        bool is_decisive = ascii_is_digit(str_first(term.word)) || str_equal(term.word, S("not"));
        while (chooser->usage.count <= term.id)
            VEC_PUSH(chooser->arena, &chooser->usage, (Usage){0});
        Usage *usage = &chooser->usage.items[term.id];
        bool is_empty = term.is_stop || term.is_compound || term.word.len == 1;
        if ((is_empty && !is_decisive) || usage->last_seen == chooser->stamp)
            continue;
        usage->last_seen = chooser->stamp;
        usage->sentences++;
        VEC_PUSH(chooser->arena, &tokens, (SentenceTerm){term.id, is_decisive});
    }
    return tokens;
}

/* The mean weight of its terms: 1 for the title's and the most used, 0 for those used once. */
static double centrality(const Chooser *chooser, const Tokens *tokens, size_t most_used)
{
    double sum = 0;
    VEC_EACH (const SentenceTerm, token, tokens) {
        const Usage *usage = &chooser->usage.items[token->id];
        if (!token->is_decisive)
            sum += usage->in_title ? 1 : log((double)usage->sentences) / log((double)most_used);
    }
    return sqrt(sum / (double)(tokens->count + PADDING_TERMS));
}

static double weight_of_place(const Document *doc, const Passage *passage)
{
    const Section *section = passage_section(doc, passage);
    Role role = section ? section->role : ROLE_NONE;
    if (priors_in_abstract(doc, passage) || role == ROLE_CONCLUSION)
        return 1;
    bool is_aside = role == ROLE_RELATED || role == ROLE_ACKNOWLEDGEMENTS ||
                    role == ROLE_APPENDIX || passage->block->type == BLOCK_FOOTNOTE ||
                    block_takes_caption(passage->block);
    return is_aside ? ASIDE : OUTSIDE_SUMMARY;
}

static void rate_by_centrality(Chooser *chooser, QuoteCandidates *candidates)
{
    VEC_EACH (QuoteCandidate, candidate, candidates)
        candidate->tokens = read_tokens(chooser, passage_text(&candidate->quote.passage));
    Tokens title = read_tokens(chooser, chooser->doc->work.title);
    VEC_EACH (const SentenceTerm, token, &title)
        chooser->usage.items[token->id].in_title = true;
    size_t most_used = 2;
    VEC_EACH (const Usage, usage, &chooser->usage)
        most_used = MAX(most_used, usage->sentences);
    VEC_EACH (QuoteCandidate, candidate, candidates) {
        const Passage *passage = &candidate->quote.passage;
        bool leans = facts_leans_on_context(chooser->arena, passage_text(passage));
        candidate->quote.confidence = centrality(chooser, &candidate->tokens, most_used) *
                                      weight_of_place(chooser->doc, passage) *
                                      (leans ? LEANING : 1);
    }
}

/* Returns the query's missing words. */
static Strs rate_by_query(const Chooser *chooser, const Query *query, const Passages *statements,
                          QuoteCandidates *candidates)
{
    Ranking ranking = rank_passages(chooser->arena, query, chooser->doc, statements);
    double best = statements->count ? ranking.of[ranking.order[0]].score : 0;
    bool is_well_covered = false;
    for (size_t i = 0; i < candidates->count; i++)
        is_well_covered |= ranking.of[i].coverage >= LEAST_RELEVANCE / (1 - RANK_SHARE);
    for (size_t i = 0; best > 0 && i < candidates->count; i++) {
        Relevance relevance = ranking.of[i];
        double confidence = relevance.coverage * (1 - RANK_SHARE * (1 - relevance.score / best));
        bool is_relevant =
            confidence >= LEAST_RELEVANCE || (!is_well_covered && relevance.has_word_pair);
        candidates->items[i].quote.confidence = is_relevant ? confidence : 0;
    }
    return ranking.missing;
}

static void keep_facts(const Chooser *chooser, bool has_query, QuoteCandidates *candidates)
{
    VEC_EACH (QuoteCandidate, candidate, candidates) {
        Quote *quote = &candidate->quote;
        const Section *section = passage_section(chooser->doc, &quote->passage);
        bool is_thanks = section && section->role == ROLE_ACKNOWLEDGEMENTS;
        if (has_query && quote->confidence <= 0)
            continue;
        double strength =
            is_thanks ? 0 : facts_strength(chooser->arena, passage_text(&quote->passage));
        if (strength <= (has_query ? 0 : PLAIN_STATEMENT))
            quote->confidence = 0;
        else if (!has_query)
            quote->confidence = CUE_SHARE * strength + (1 - CUE_SHARE) * quote->confidence;
    }
}

static int most_confident_first(const void *left, const void *right)
{
    const QuoteCandidate *a = left;
    const QuoteCandidate *b = right;
    if (a->quote.confidence != b->quote.confidence)
        return a->quote.confidence > b->quote.confidence ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static bool repeats(Chooser *chooser, const QuoteCandidate *later, const QuoteCandidate *earlier)
{
    if (!chooser->usage.items) /* no sentence has any term */
        return true;
    chooser->stamp++;
    VEC_EACH (const SentenceTerm, token, &earlier->tokens)
        chooser->usage.items[token->id].last_seen = chooser->stamp;
    size_t shared = 0;
    VEC_EACH (const SentenceTerm, token, &later->tokens) {
        bool is_shared = chooser->usage.items[token->id].last_seen == chooser->stamp;
        if (token->is_decisive && !is_shared)
            return false;
        shared += is_shared;
    }
    return (double)shared >= REPEATED_SHARE * (double)later->tokens.count;
}

static void take_best(Chooser *chooser, QuoteCandidates *candidates, size_t most, Quotes *quotes)
{
    if (candidates->count)
        qsort(candidates->items, candidates->count, sizeof(QuoteCandidate), most_confident_first);
    QuoteCandidates taken = {0};
    VEC_EACH (QuoteCandidate, candidate, candidates) {
        if (taken.count == most || candidate->quote.confidence <= 0)
            break;
        if (candidate->tokens.count == 0)
            candidate->tokens = read_tokens(chooser, passage_text(&candidate->quote.passage));
        bool is_new = true;
        for (size_t i = 0; is_new && i < taken.count; i++)
            is_new = !repeats(chooser, candidate, &taken.items[i]);
        if (!is_new)
            continue;
        VEC_PUSH(chooser->arena, &taken, *candidate);
        VEC_PUSH(chooser->arena, &quotes->best, candidate->quote);
    }
}

Quotes quotes_choose(Arena *arena, const Document *doc, const Selection *selection,
                     const QuoteRequest *request)
{
    Query query = query_parse(arena, request->query);
    Chooser chooser = {arena, doc, query.vocabulary};
    Passages statements = statements_of(arena, doc, selection);
    QuoteCandidates candidates = {0};
    for (size_t i = 0; i < statements.count; i++)
        VEC_PUSH(arena, &candidates,
                 (QuoteCandidate){.quote.passage = statements.items[i], .index = i});

    Quotes quotes = {0};
    bool has_query = request->query.len && !query.is_general;
    if (has_query)
        quotes.missing = rate_by_query(&chooser, &query, &statements, &candidates);
    else
        rate_by_centrality(&chooser, &candidates);
    if (request->only_facts)
        keep_facts(&chooser, has_query, &candidates);
    take_best(&chooser, &candidates, request->most, &quotes);
    return quotes;
}
