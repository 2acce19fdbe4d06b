/* BM25 over lists that are sorted by id, so every step is a merge. It has no term for length, as
 * passages are of a bounded size. */
#include "search/matches.h"

#include <math.h>

#define SATURATION 0.9F /* BM25's k1: how soon repeating a term stops counting */

float matches_score(float occurrences, size_t having, size_t passage_count)
{
    float others = (float)(passage_count - MIN(having, passage_count));
    return log1pf((others + 0.5F) / ((float)having + 0.5F)) * occurrences /
           (occurrences + SATURATION);
}

void matches_add(Arena *arena, IndexMatches *matches, const Postings *postings,
                 size_t passage_count, float weight)
{
    float rarity = matches_score(1, postings->count, passage_count) * (1 + SATURATION);
    size_t capacity = matches->count + postings->count;
    IndexMatches merged = {NEW_ARRAY(arena, Posting, capacity), 0, capacity};
    size_t old = 0;
    VEC_EACH (const Posting, posting, postings) {
        while (old < matches->count && matches->items[old].passage_id < posting->passage_id)
            merged.items[merged.count++] = matches->items[old++];
        float score = weight * rarity * posting->weight / (posting->weight + SATURATION);
        if (old < matches->count && matches->items[old].passage_id == posting->passage_id)
            score += matches->items[old++].weight;
        merged.items[merged.count++] = (Posting){posting->passage_id, score};
    }
    while (old < matches->count)
        merged.items[merged.count++] = matches->items[old++];
    *matches = merged;
}

void matches_keep_passages(IndexMatches *matches, const Postings *postings)
{
    size_t kept = 0;
    size_t next = 0;
    VEC_EACH (const Posting, match, matches) {
        while (next < postings->count && postings->items[next].passage_id < match->passage_id)
            next++;
        if (next < postings->count && postings->items[next].passage_id == match->passage_id)
            matches->items[kept++] = *match;
    }
    matches->count = kept;
}

void matches_keep_documents(IndexMatches *matches, const DocumentIds *documents)
{
    size_t kept = 0;
    size_t next = 0;
    VEC_EACH (const Posting, match, matches) {
        int64_t document_id = passage_document_id(match->passage_id);
        while (next < documents->count && documents->items[next] < document_id)
            next++;
        if (next < documents->count && documents->items[next] == document_id)
            matches->items[kept++] = *match;
    }
    matches->count = kept;
}

static bool is_better(const Posting *a, const Posting *b)
{
    return a->weight > b->weight || (a->weight >= b->weight && a->passage_id < b->passage_id);
}

static void sink(IndexMatches *heap, size_t at)
{
    Posting *items = heap->items;
    Posting sinking = items[at];
    for (size_t child = 2 * at + 1; child < heap->count; child = 2 * at + 1) {
        if (child + 1 < heap->count && is_better(&items[child + 1], &items[child]))
            child++;
        if (!is_better(&items[child], &sinking))
            break;
        items[at] = items[child];
        at = child;
    }
    items[at] = sinking;
}

void matches_order(IndexMatches *matches)
{
    for (size_t i = matches->count / 2; i-- > 0;)
        sink(matches, i);
}

Posting matches_take_best(IndexMatches *matches)
{
    Posting best = matches->items[0];
    matches->items[0] = matches->items[--matches->count];
    sink(matches, 0);
    return best;
}
