/* Three passes, each in time proportional to the text: units with the same key; units that lie
 * within the other version's text; and for the rest, the likest unit among those that share a word.
 */
#include "distill/diff/units.h"

#include "base/map.h"

#include <stdlib.h>

#define LEAST_LIKENESS 0.5
#define SAME_PLACE_BONUS 0.1

enum {
    OPENING_BYTES = 16, /* a shorter unit may be within the text by chance */
    MOST_A_LIST = 64,   /* of the units that have one opening, or one word */
};

typedef VEC(DiffUnit *) UnitList;

typedef struct {
    Map numbers; /* from a key to 1 + an index in `lists` */
    VEC(UnitList) lists;
} UnitIndex;

typedef struct {
    DiffUnit *older, *newer;
    double likeness;
} Candidate;
typedef VEC(Candidate) Candidates;

static void index_add(Arena *arena, UnitIndex *index, Str key, DiffUnit *unit)
{
    size_t *number = map_slot(arena, &index->numbers, key);
    if (!*number) {
        VEC_PUSH(arena, &index->lists, (UnitList){0});
        *number = index->lists.count;
    }
    UnitList *list = &index->lists.items[*number - 1];
    if (list->count < MOST_A_LIST && (!list->count || *VEC_LAST(list) != unit))
        VEC_PUSH(arena, list, unit);
}

static UnitList index_find(const UnitIndex *index, Str key)
{
    const size_t *number = map_find(&index->numbers, key);
    return number && index->lists.items ? index->lists.items[*number - 1] : (UnitList){0};
}

/* Each unit of the other version is the twin of one, so that a changed copy of a repeated row
 * shows. */
static void mark_twins(Arena *arena, DiffUnits *units, const DiffUnits *others)
{
    Map counts = {0};
    VEC_EACH (const DiffUnit, other, others)
        ++*map_slot(arena, &counts, other->key);
    VEC_EACH (DiffUnit, unit, units) {
        size_t *count = map_slot(arena, &counts, unit->key);
        unit->has_twin = *count > 0;
        *count -= unit->has_twin;
    }
}

static void mark_contained(Arena *arena, DiffUnits *units, const DiffUnits *others)
{
    UnitIndex openings = {0};
    VEC_EACH (DiffUnit, unit, units)
        if (!unit->has_twin && unit->type != DIFF_ROW && unit->key.len >= OPENING_BYTES)
            index_add(arena, &openings, str_slice(unit->key, 0, OPENING_BYTES), unit);
    Buf text = buf_new(arena);
    VEC_EACH (const DiffUnit, other, others)
        if (!other->has_twin || other->key.len < OPENING_BYTES)
            buf_add(&text, other->key);
    for (Str rest = buf_str(&text); rest.len >= OPENING_BYTES; rest = str_skip(rest, 1)) {
        UnitList list = index_find(&openings, str_slice(rest, 0, OPENING_BYTES));
        VEC_EACH (DiffUnit *, unit, &list)
            (*unit)->is_contained = (*unit)->is_contained || str_starts(rest, (*unit)->key);
    }
}

/* Headings are short, so one may be a sentence in the other version. */
static bool are_comparable(const DiffUnit *a, const DiffUnit *b)
{
    return !(a->is_contained && b->is_contained) &&
           (a->type == b->type || (a->type <= DIFF_HEADING && b->type <= DIFF_HEADING));
}

/* Rows of one name are alike, though all their numbers differ. */
static double likeness(const DiffUnit *older, const DiffUnit *newer, size_t shared)
{
    double share = 2.0 * (double)shared / (double)(older->words.count + newer->words.count);
    Str old_row = str_slice(older->block->text, older->start, older->end);
    Str new_row = str_slice(newer->block->text, newer->start, newer->end);
    Str name = str_cut(&old_row, '\t');
    bool is_same_place = str_equal(older->place, newer->place);
    if (newer->type == DIFF_ROW && is_same_place && name.len &&
        str_equal(name, str_cut(&new_row, '\t')))
        share = (share + 1) / 2;
    return share + (is_same_place ? SAME_PLACE_BONUS : 0);
}

/* `shared` has a zeroed count for each older unit, and is left so. */
static void add_candidates(Arena *arena, const UnitIndex *index, const DiffUnits *older,
                           DiffUnit *unit, size_t *shared, Candidates *candidates)
{
    UnitList met = {0};
    VEC_EACH (const DiffWord, word, &unit->words) {
        UnitList list = index_find(index, word->key);
        VEC_EACH (DiffUnit *, other, &list)
            if (shared[*other - older->items]++ == 0)
                VEC_PUSH(arena, &met, *other);
    }
    VEC_EACH (DiffUnit *, other, &met) {
        size_t *count = &shared[*other - older->items];
        Candidate candidate = {*other, unit,
                               likeness(*other, unit, MIN(*count, (*other)->words.count))};
        if (candidate.likeness >= LEAST_LIKENESS && are_comparable(*other, unit))
            VEC_PUSH(arena, candidates, candidate);
        *count = 0;
    }
}

static int likest_first(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    if (a->likeness > b->likeness || a->likeness < b->likeness)
        return a->likeness > b->likeness ? -1 : 1;
    return a->newer != b->newer ? (a->newer > b->newer) - (a->newer < b->newer)
                                : (a->older > b->older) - (a->older < b->older);
}

void pairs_find(Arena *arena, DiffUnits *older, DiffUnits *newer)
{
    mark_twins(arena, older, newer);
    mark_twins(arena, newer, older);
    mark_contained(arena, older, newer);
    mark_contained(arena, newer, older);
    UnitIndex index = {0};
    VEC_EACH (DiffUnit, unit, older)
        for (size_t i = 0; !unit->has_twin && i < unit->words.count; i++)
            index_add(arena, &index, unit->words.items[i].key, unit);
    Candidates candidates = {0};
    size_t *shared = NEW_ARRAY(arena, size_t, older->count);
    VEC_EACH (DiffUnit, unit, newer)
        if (!unit->has_twin)
            add_candidates(arena, &index, older, unit, shared, &candidates);
    if (candidates.count)
        qsort(candidates.items, candidates.count, sizeof(Candidate), likest_first);
    VEC_EACH (const Candidate, candidate, &candidates) {
        if (candidate->older->partner || candidate->newer->partner)
            continue;
        candidate->older->partner = candidate->newer;
        candidate->newer->partner = candidate->older;
    }
}
