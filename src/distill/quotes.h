/* The sentences of a document that are most worth quoting. docs/reading.md explains the scale. */
#ifndef LECTERN_DISTILL_QUOTES_H
#define LECTERN_DISTILL_QUOTES_H

#include "distill/passages.h"

typedef struct {
    Str query;       /* with none, the most central sentences are chosen */
    bool only_facts; /* see facts.h */
    size_t most;
} QuoteRequest;

typedef struct {
    Passage passage;
    double confidence; /* from 0 to 1 */
} Quote;

typedef struct {
    VEC(Quote) best; /* the most confident first, and none that repeats another */
    Strs missing;    /* the query's words that no sentence has */
} Quotes;

/* The selection's blocks must be loaded. */
Quotes quotes_choose(Arena *arena, const Document *doc, const Selection *selection,
                     const QuoteRequest *request);

#endif
