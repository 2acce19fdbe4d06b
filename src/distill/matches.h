/* Counting a query's terms in passages and headings: the one pass that ranking makes over text. */
#ifndef LECTERN_DISTILL_MATCHES_H
#define LECTERN_DISTILL_MATCHES_H

#include "distill/query.h"

typedef struct {
    float *counts;       /* for each query term; a word that is only like it counts for less than 1.
                            NULL when all are 0. */
    uint32_t exact;      /* a bit for each query term that is itself there */
    size_t length;       /* in terms, without stop words */
    size_t pairs;        /* how many of the query's terms come straight after the one before them */
    size_t phrases;      /* how many of its quoted phrases are there */
    size_t numbers;      /* terms that start with a digit */
    size_t names;        /* words with a capital in the middle of a sentence */
    bool tells_own_work; /* as in "we trained" */
    bool cites_table;
} TermMatches;

typedef struct Matcher Matcher;

/* With `in_paper`, research words such as "corpus" and "data set" stand in for one another. */
Matcher *matcher_new(Arena *arena, const Query *query, bool in_paper);

TermMatches matcher_count(Matcher *matcher, Str text);

#endif
