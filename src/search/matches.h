/* The first, rough order of all the passages that match a query. */
#ifndef LECTERN_SEARCH_MATCHES_H
#define LECTERN_SEARCH_MATCHES_H

#include "store/lookup.h"

/* Passages with their scores as weights: in order of id while they are gathered, then a heap. */
typedef Postings IndexMatches;

/* What a term that `having` passages have adds to the score of one. */
float matches_score(float occurrences, size_t having, size_t passage_count);

/* Adds the passages that have a term, scored by its weight and its rarity among `passage_count`. */
void matches_add(Arena *arena, IndexMatches *matches, const Postings *postings,
                 size_t passage_count, float weight);

/* Each keeps only the matches that are among its second argument. */
void matches_keep_passages(IndexMatches *matches, const Postings *postings);
void matches_keep_documents(IndexMatches *matches, const DocumentIds *documents);

/* Ends the gathering. Few of the matches are ever looked at, so they are not sorted. */
void matches_order(IndexMatches *matches);

/* Takes out the best; there must be one. Of equals, the first in the library comes first. */
Posting matches_take_best(IndexMatches *matches);

#endif
