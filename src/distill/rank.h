/* How much each passage of a document bears on a query.
 *
 *     Query query = query_parse(arena, text);
 *     Passages passages = passages_of(arena, doc, selection);
 *     Ranking ranking = rank_passages(arena, &query, doc, &passages);
 *
 * To rank sentences, pass passages that are one sentence each. */
#ifndef LECTERN_DISTILL_RANK_H
#define LECTERN_DISTILL_RANK_H

#include "distill/passages.h"
#include "distill/query.h"

typedef struct {
    /* In proportion to the odds that it answers, so only ratios mean anything. From its words, its
     * heading, its neighbours, and in a paper its place. It is 0 when nothing speaks for the
     * passage. */
    double score;
    /* From 0 to 1, comparable between queries and documents: how much of the query the passage has,
     * with rare terms counting for more, and those that the document lacks for the most. A term
     * that is only in its heading, or a word like it, counts in part. */
    double coverage;
    bool has_word_pair; /* it has two of the words that name the query's subject */
} Relevance;

typedef struct {
    Relevance *of; /* one for each passage */
    size_t *order; /* the passages' indexes, best first */
    Strs missing;  /* the query's words that no passage or heading has, as they were written */
    double missing_share; /* how much of the query those are, weighted as for coverage */
    bool is_answered;     /* false when nothing is relevant, whatever the scores */
} Ranking;

/* The passages must be in document order. A general query is covered by the abstract, or else by
 * the start of the text. */
Ranking rank_passages(Arena *arena, const Query *query, const Document *doc,
                      const Passages *passages);

/* The same for texts that come from anywhere, each with its own heading and no neighbours. */
Ranking rank_texts(Arena *arena, const Query *query, const Strs *texts, const Strs *headings);

#endif
