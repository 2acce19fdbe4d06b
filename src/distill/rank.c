/* Signals, most of them from 0 to 1, are weighted and summed as evidence: BM25 among the document's
 * passages, the heading, the neighbours, the section, a few cues, and in a paper the priors. The
 * score is e to that power, so it is in proportion to the odds that the passage answers. */
#include "distill/rank.h"

#include "distill/matches.h"
#include "distill/priors.h"

#include <math.h>
#include <stdlib.h>

/* BM25's k1 and b. */
#define SATURATION 1.2
#define LENGTH_PENALTY 0.5

/* The evidence that each signal gives at its strongest. */
#define OWN_WEIGHT 2.5
#define COVERAGE_WEIGHT 1.0
#define HEADING_WEIGHT 1.0   /* once for its share of the query, once for its share of the best */
#define NEIGHBOUR_WEIGHT 0.5 /* each */
#define SECTION_WEIGHT 1.0
#define PAIR_WEIGHT 0.25
#define NUMBER_WEIGHT 1.5
#define PHRASE_WEIGHT 5.0
#define SOLE_WEIGHT 3.0 /* so that no prior hides the one place that has a word */

/* What a term counts for, next to one in the passage itself. */
#define PARENT_HEADING_SHARE 0.5
#define INDIRECT_COVERAGE 0.5

/* What a passage that a colon announces gets at least, of the score of the one with the colon. */
#define ANNOUNCED_SHARE 0.8

/* The document is about something else if no passage has the first share of the query, and more
 * than the second is nowhere. The words of a long query may be all there, but scattered. */
#define LEAST_COVERAGE 0.25
#define MOST_MISSING 0.6

enum {
    FEWEST_NUMBERS = 2, /* one alone is often a citation or a year */
    GIST_PASSAGES = 5,  /* what stands for a missing abstract */
    SHORTEST_GIST = 80, /* bytes; anything shorter is a byline or a label */
};

typedef struct {
    Arena *arena;
    const Query *query;
    size_t count; /* of passages */
    const Str *texts;
    const size_t *sections;  /* of each passage; past the last section for one that is in none */
    const Sections *outline; /* only titles and depths are read */
    const Document *paper;   /* with `passages`, for the priors; NULL if it is no paper */
    const Passages *passages;
    TermMatches *matches;             /* for each passage */
    float **headings;                 /* for each section, each term's presence in its path */
    double weights[QUERY_MOST_TERMS]; /* how telling each term is; they add up to 1 */
    uint32_t found_terms;             /* a bit for each that is anywhere */
    uint32_t sole_terms;              /* a bit for each that is in one passage only */
    double mean_length;
    const double *own;    /* for each passage, its BM25 as a share of the best */
    const double *titled; /* the same for its heading */
} Ranker;

/* A section's path is its own heading and, counting for less, its parent's path. */
static void match_headings(Ranker *ranker, Matcher *matcher)
{
    const Sections *sections = ranker->outline;
    size_t terms = ranker->query->terms.count;
    ranker->headings = NEW_ARRAY(ranker->arena, float *, sections->count);
    size_t *path = NEW_ARRAY(ranker->arena, size_t, sections->count);
    for (size_t i = 0, depth = 0; i < sections->count; i++) {
        while (depth && sections->items[path[depth - 1]].depth >= sections->items[i].depth)
            depth--;
        const float *parent = depth ? ranker->headings[path[depth - 1]] : NULL;
        float *own = matcher_count(matcher, sections->items[i].title).counts;
        if (parent && !own)
            own = NEW_ARRAY(ranker->arena, float, terms);
        for (size_t t = 0; own && t < terms; t++)
            own[t] = fmaxf(fminf(own[t], 1), parent ? parent[t] * (float)PARENT_HEADING_SHARE : 0);
        ranker->headings[i] = own;
        path[depth++] = i;
    }
}

static double in_heading(const Ranker *ranker, size_t index, size_t term)
{
    size_t section = ranker->sections[index];
    const float *path = section < ranker->outline->count ? ranker->headings[section] : NULL;
    return path ? path[term] : 0;
}

static double in_passage(const Ranker *ranker, size_t index, size_t term)
{
    const float *counts = ranker->matches[index].counts;
    return counts ? counts[term] : 0;
}

/* The weight of a term for how few passages have it. Notes whether it is found, and only once. */
static double rarity(Ranker *ranker, size_t term)
{
    double having = 0;
    size_t having_exactly = 0;
    bool is_found = false;
    for (size_t i = 0; i < ranker->count; i++) {
        having += fmin(in_passage(ranker, i, term), 1);
        having_exactly += (ranker->matches[i].exact >> term) & 1U;
        is_found |= in_passage(ranker, i, term) > 0 || in_heading(ranker, i, term) > 0;
    }
    ranker->found_terms |= (uint32_t)is_found << term;
    ranker->sole_terms |= (uint32_t)(having_exactly == 1) << term;
    return log(1 + (double)ranker->count / (having + 1));
}

/* A term that is not found may be no word at all: a compound, which is judged by its parts, a part
 * of one that is found, or a pair of characters that straddles two words. */
static bool is_excused(const Ranker *ranker, const Term *term)
{
    for (size_t t = 0; t < ranker->query->terms.count; t++) {
        const Term *other = &ranker->query->terms.items[t].term;
        if ((ranker->found_terms & (1U << t)) && other->start < term->end &&
            term->start < other->end)
            return true;
    }
    return term->is_compound;
}

/* Sets the weights, and notes the words that are nowhere. */
static void weigh_terms(Ranker *ranker, Ranking *ranking)
{
    const Query *query = ranker->query;
    double *weights = ranker->weights;
    for (size_t t = 0; t < query->terms.count; t++)
        weights[t] = query->terms.items[t].weight * rarity(ranker, t);

    double total = 0;
    double missing = 0;
    for (size_t t = 0; t < query->terms.count; t++) {
        const QueryTerm *asked = &query->terms.items[t];
        bool is_found = ranker->found_terms & (1U << t);
        if (!is_found && is_excused(ranker, &asked->term)) {
            weights[t] = 0;
        } else if (!is_found && asked->weight >= 1) {
            missing += weights[t];
            VEC_PUSH(ranker->arena, &ranking->missing,
                     str_slice(query->text, asked->term.start, asked->term.end));
        }
        total += weights[t];
    }
    for (size_t t = 0; total > 0 && t < query->terms.count; t++)
        weights[t] /= total;
    ranking->missing_share = total > 0 ? missing / total : 0;
}

static double bm25(const Ranker *ranker, size_t index)
{
    double length = (double)ranker->matches[index].length / ranker->mean_length;
    double damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * length);
    double sum = 0;
    for (size_t t = 0; t < ranker->query->terms.count; t++) {
        double count = in_passage(ranker, index, t);
        sum += ranker->weights[t] * count / (count + damping);
    }
    return sum;
}

static double heading_score(const Ranker *ranker, size_t index)
{
    double sum = 0;
    for (size_t t = 0; t < ranker->query->terms.count; t++)
        sum += ranker->weights[t] * in_heading(ranker, index, t);
    return sum;
}

static double coverage(const Ranker *ranker, size_t index)
{
    double sum = 0;
    for (size_t t = 0; t < ranker->query->terms.count; t++) {
        double indirect = in_passage(ranker, index, t) > 0 ? 1 : in_heading(ranker, index, t);
        bool is_exact = ranker->matches[index].exact & (1U << t);
        sum += ranker->weights[t] * (is_exact ? 1 : INDIRECT_COVERAGE * indirect);
    }
    return fmin(sum, 1);
}

/* A signal for each passage, as a share of the best. */
static double *shares_of_best(const Ranker *ranker, double (*signal)(const Ranker *, size_t))
{
    size_t count = ranker->count;
    double *values = NEW_ARRAY(ranker->arena, double, count);
    double best = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = signal(ranker, i);
        best = fmax(best, values[i]);
    }
    for (size_t i = 0; best > 0 && i < count; i++)
        values[i] /= best;
    return values;
}

/* How much of the query is in this passage and in no other. */
static double sole_share(const Ranker *ranker, size_t index)
{
    double sum = 0;
    for (size_t t = 0; t < ranker->query->terms.count; t++)
        if (ranker->matches[index].exact & ranker->sole_terms & (1U << t))
            sum += ranker->weights[t];
    return sum;
}

static double cues(const Ranker *ranker, size_t index)
{
    const TermMatches *matches = &ranker->matches[index];
    size_t phrases = MAX(ranker->query->phrases.count, 1);
    return PAIR_WEIGHT * (matches->pairs > 0) + SOLE_WEIGHT * sole_share(ranker, index) +
           PHRASE_WEIGHT * (double)matches->phrases / (double)phrases +
           NUMBER_WEIGHT * (ranker->query->wants_number && matches->numbers >= FEWEST_NUMBERS);
}

static double priors(const Ranker *ranker, size_t index)
{
    bool could_answer = ranker->query->is_question || ranker->own[index] > 0;
    return priors_of_place(ranker->paper, ranker->passages, index) +
           priors_of_question(ranker->arena, ranker->query, ranker->paper,
                              &ranker->passages->items[index], &ranker->matches[index]) +
           (could_answer ? priors_of_wording(&ranker->matches[index]) : 0);
}

/* A question to a paper is often answered without any of its words, where the priors point. */
static bool may_answer_in_other_words(const Ranker *ranker, size_t index)
{
    return ranker->paper && ranker->query->is_question &&
           ranker->sections[index] != PASSAGE_IN_REFERENCES;
}

static bool has_word_pair(const Ranker *ranker, size_t index)
{
    size_t words = 0;
    for (size_t t = 0; t < ranker->query->terms.count; t++) {
        const QueryTerm *asked = &ranker->query->terms.items[t];
        words += (ranker->matches[index].exact >> t & 1U) && asked->weight >= 1 &&
                 !asked->term.is_compound && ascii_is_alpha(str_first(asked->term.word));
    }
    return words >= 2;
}

/* Scores the passages from `first` to `end`, which are one section's. */
static void score_section(const Ranker *ranker, size_t first, size_t end, Relevance *relevance)
{
    const double *own = ranker->own;
    double best = 0;
    for (size_t i = first; i < end; i++)
        best = fmax(best, own[i]);
    for (size_t i = first; i < end; i++) {
        double beside = (i > first ? own[i - 1] : 0) + (i + 1 < end ? own[i + 1] : 0);
        relevance[i].coverage = coverage(ranker, i);
        relevance[i].has_word_pair = has_word_pair(ranker, i);
        double evidence = OWN_WEIGHT * own[i] + COVERAGE_WEIGHT * relevance[i].coverage +
                          HEADING_WEIGHT * (heading_score(ranker, i) + ranker->titled[i]) +
                          NEIGHBOUR_WEIGHT * beside;
        if (evidence > 0 || may_answer_in_other_words(ranker, i))
            relevance[i].score = exp(evidence + SECTION_WEIGHT * best + cues(ranker, i) +
                                     (ranker->paper ? priors(ranker, i) : 0));
        if (i > first && str_last(ranker->texts[i - 1]) == ':')
            relevance[i].score = fmax(relevance[i].score, ANNOUNCED_SHARE * relevance[i - 1].score);
    }
}

static void score_by_terms(Ranker *ranker, Ranking *ranking)
{
    Matcher *matcher = matcher_new(ranker->arena, ranker->query, ranker->paper != NULL);
    ranker->matches = NEW_ARRAY(ranker->arena, TermMatches, ranker->count);
    size_t length = 1;
    for (size_t i = 0; i < ranker->count; i++) {
        ranker->matches[i] = matcher_count(matcher, ranker->texts[i]);
        length += ranker->matches[i].length;
    }
    ranker->mean_length = (double)length / (double)MAX(ranker->count, 1);
    match_headings(ranker, matcher);
    weigh_terms(ranker, ranking);

    ranker->own = shares_of_best(ranker, bm25);
    ranker->titled = shares_of_best(ranker, heading_score);
    for (size_t first = 0, end = 0; first < ranker->count; first = end) {
        while (end < ranker->count && ranker->sections[end] == ranker->sections[first])
            end++;
        score_section(ranker, first, end, ranking->of);
    }
}

/* The abstract comes first, then the conclusion; with no abstract, the first real paragraphs. */
static void score_for_gist(const Document *doc, const Passages *passages, Relevance *relevance)
{
    bool has_abstract = false;
    VEC_EACH (const Passage, passage, passages)
        has_abstract |= priors_in_abstract(doc, passage);
    size_t openers = has_abstract && priors_apply(doc) ? 0 : GIST_PASSAGES;
    for (size_t i = 0; i < passages->count; i++) {
        const Passage *passage = &passages->items[i];
        const Section *section = passage_section(doc, passage);
        bool is_prose =
            passage->block->type == BLOCK_PARAGRAPH && passage_text(passage).len >= SHORTEST_GIST;
        bool is_opener = openers && (is_prose || passages->count - i <= openers);
        double earliness = 1 - (double)i / (double)passages->count;
        if (priors_in_abstract(doc, passage) || is_opener)
            relevance[i] = (Relevance){2 + earliness, 1};
        else if (is_prose && section && section->role == ROLE_CONCLUSION)
            relevance[i] = (Relevance){1 + earliness, INDIRECT_COVERAGE};
        openers -= is_opener;
    }
}

typedef struct {
    double score;
    size_t index;
} Ranked;

static int best_first(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static size_t *order_of(Arena *arena, const Relevance *relevance, size_t count)
{
    Ranked *ranked = NEW_ARRAY(arena, Ranked, count);
    for (size_t i = 0; i < count; i++)
        ranked[i] = (Ranked){relevance[i].score, i};
    qsort(ranked, count, sizeof *ranked, best_first);
    size_t *order = NEW_ARRAY(arena, size_t, count);
    for (size_t i = 0; i < count; i++)
        order[i] = ranked[i].index;
    return order;
}

static Ranking conclude(Arena *arena, Ranking ranking, size_t count)
{
    ranking.order = order_of(arena, ranking.of, count);
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        most = fmax(most, ranking.of[i].coverage);
        ranking.is_answered |= ranking.of[i].has_word_pair;
    }
    ranking.is_answered |=
        most >= LEAST_COVERAGE || (most > 0 && ranking.missing_share <= MOST_MISSING);
    return ranking;
}

Ranking rank_passages(Arena *arena, const Query *query, const Document *doc,
                      const Passages *passages)
{
    size_t count = passages->count;
    Ranking ranking = {.of = NEW_ARRAY(arena, Relevance, count)};
    Str *texts = NEW_ARRAY(arena, Str, count);
    size_t *sections = NEW_ARRAY(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        texts[i] = passage_text(&passages->items[i]);
        sections[i] = passages->items[i].section;
    }
    if (query->is_general)
        score_for_gist(doc, passages, ranking.of);
    else
        score_by_terms(&(Ranker){arena, query, count, texts, sections, &doc->sections,
                                 priors_apply(doc) ? doc : NULL, passages},
                       &ranking);
    return conclude(arena, ranking, count);
}

Ranking rank_texts(Arena *arena, const Query *query, const Strs *texts, const Strs *headings)
{
    Ranking ranking = {.of = NEW_ARRAY(arena, Relevance, texts->count)};
    size_t *sections = NEW_ARRAY(arena, size_t, texts->count);
    Sections outline = {0};
    for (size_t i = 0; i < texts->count; i++) {
        sections[i] = i;
        VEC_PUSH(arena, &outline, (Section){.title = headings->items[i], .depth = 1});
    }
    score_by_terms(&(Ranker){arena, query, texts->count, texts->items, sections, &outline},
                   &ranking);
    return conclude(arena, ranking, texts->count);
}
