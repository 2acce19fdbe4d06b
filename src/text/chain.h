/* The best chain of heading numbers.
 *
 * Many lines start with a number: headings, but also list items, table rows and footnotes. The
 * headings are those whose numbers follow one another through the whole text: 1, 2, 2.1, 3. Each
 * reader says what a step from one number to the next is worth, and this finds the chain that is
 * worth most. Of two that are worth the same, the earlier wins. */
#ifndef LECTERN_TEXT_CHAIN_H
#define LECTERN_TEXT_CHAIN_H

#include "text/numbering.h"

typedef struct ChainLink {
    void *item; /* the caller's */
    Numbering number;

    /* Of the best chain that ends here; its length is 0 if none does. */
    int total;
    size_t length;
    const struct ChainLink *first, *previous;
    const struct ChainLink *latest[NUMBERING_MAX_DEPTH]; /* at each depth */
} ChainLink;

typedef VEC(ChainLink) ChainLinks;

#define CHAIN_NO_STEP INT32_MIN

/* What `next` adds to a chain that ends in `previous`, or CHAIN_NO_STEP. At the start of a chain,
 * `previous` is zeroed. */
typedef int ChainStep(const void *context, const ChainLink *previous, const ChainLink *next);

/* The last link of the best chain, or NULL if none is worth anything. */
const ChainLink *chain_find(ChainLinks *links, ChainStep *step, const void *context);

#endif
