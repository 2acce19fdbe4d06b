/* The words that two units keep are their longest common subsequence, and all between those is an
 * edit. Two edits with little between them read better as one. */
#include "distill/diff/units.h"

enum {
    MOST_COMPARED = 1 << 20, /* pairs of words; past that, all but the common ends is one edit */
    FEWEST_WORDS_BETWEEN = 2,
    MOST_WORDS_OF_A_VALUE = 4,
};

/* The words from `old_first` up to `old_end` became those from `new_first` up to `new_end`. */
typedef struct {
    size_t old_first, old_end, new_first, new_end;
} WordEdit;
typedef VEC(WordEdit) WordEdits;

static bool is_same(const DiffWords *older, size_t i, const DiffWords *newer, size_t j)
{
    return str_equal(older->items[i].key, newer->items[j].key);
}

static WordEdit without_common_ends(const DiffWords *older, const DiffWords *newer)
{
    WordEdit edit = {0, older->count, 0, newer->count};
    while (edit.old_first < edit.old_end && edit.new_first < edit.new_end &&
           is_same(older, edit.old_first, newer, edit.new_first))
        edit.old_first++, edit.new_first++;
    while (edit.old_first < edit.old_end && edit.new_first < edit.new_end &&
           is_same(older, edit.old_end - 1, newer, edit.new_end - 1))
        edit.old_end--, edit.new_end--;
    return edit;
}

static void extend(Arena *arena, WordEdits *edits, WordEdit step)
{
    WordEdit *last = edits->count ? VEC_LAST(edits) : NULL;
    if (last && step.new_first - last->new_end < FEWEST_WORDS_BETWEEN) {
        last->old_end = step.old_end;
        last->new_end = step.new_end;
    } else {
        VEC_PUSH(arena, edits, step);
    }
}

static WordEdits find_edits(Arena *arena, const DiffWords *older, const DiffWords *newer)
{
    WordEdit all = without_common_ends(older, newer);
    size_t rows = all.old_end - all.old_first, columns = all.new_end - all.new_first,
           width = columns + 1;
    WordEdits edits = {0};
    if (rows * columns > MOST_COMPARED) {
        VEC_PUSH(arena, &edits, all);
        return edits;
    }
    /* For each pair of places, how many of the words from there on are common. */
    Arena *scratch = arena_new();
    uint32_t *common = NEW_ARRAY(scratch, uint32_t, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;)
        for (size_t j = columns; j-- > 0;)
            common[i * width + j] =
                is_same(older, all.old_first + i, newer, all.new_first + j)
                    ? common[(i + 1) * width + j + 1] + 1
                    : MAX(common[(i + 1) * width + j], common[i * width + j + 1]);
    for (size_t i = 0, j = 0; i < rows || j < columns;) {
        size_t old = all.old_first + i, new = all.new_first + j;
        bool is_kept = i < rows && j < columns && is_same(older, old, newer, new);
        bool is_removed =
            !is_kept && i < rows &&
            (j == columns || common[(i + 1) * width + j] >= common[i * width + j + 1]);
        if (!is_kept)
            extend(arena, &edits, (WordEdit){old, old + is_removed, new, new + !is_removed});
        i += is_kept || is_removed;
        j += !is_removed;
    }
    arena_free(scratch);
    return edits;
}

static bool has_type(const DiffWords *words, size_t first, size_t end, DiffWordType type)
{
    for (size_t i = first; i < end; i++)
        if (words->items[i].type == type)
            return true;
    return false;
}

static DiffKind kind_of(const DiffWords *older, const DiffWords *newer, WordEdit edit)
{
    bool is_short =
        MIN(edit.old_end - edit.old_first, edit.new_end - edit.new_first) <= MOST_WORDS_OF_A_VALUE;
    if (is_short && has_type(older, edit.old_first, edit.old_end, WORD_NUMBER) &&
        has_type(newer, edit.new_first, edit.new_end, WORD_NUMBER))
        return DIFF_NUMBER;
    if (is_short && has_type(older, edit.old_first, edit.old_end, WORD_MATHS) &&
        has_type(newer, edit.new_first, edit.new_end, WORD_MATHS))
        return DIFF_FORMULA;
    return DIFF_REWORDED;
}

static Str text_of(Arena *arena, const DiffUnit *unit, size_t first, size_t end)
{
    const DiffWord *words = unit->words.items;
    return first < end ? units_text(arena, unit->block, words[first].start, words[end - 1].end)
                       : S("");
}

Revision edits_between(Arena *arena, const DiffUnit *older, const DiffUnit *newer)
{
    Revision revision = {DIFF_REWORDED};
    const DiffWords *words = &newer->words;
    WordEdits edits = find_edits(arena, &older->words, words);
    size_t written = newer->start;
    VEC_EACH (const WordEdit, edit, &edits) {
        if (str_equal(units_key(arena, &older->words, edit->old_first, edit->old_end),
                      units_key(arena, words, edit->new_first, edit->new_end)))
            continue;
        size_t reached =
            edit->new_first < words->count ? words->items[edit->new_first].start : newer->end;
        VEC_PUSH(arena, &revision.pieces,
                 (DiffPiece){.after = units_text(arena, newer->block, written, reached)});
        VEC_PUSH(arena, &revision.pieces,
                 (DiffPiece){true, text_of(arena, older, edit->old_first, edit->old_end),
                             text_of(arena, newer, edit->new_first, edit->new_end)});
        written = edit->new_first < edit->new_end ? words->items[edit->new_end - 1].end : reached;
        revision.kind = MIN(revision.kind, kind_of(&older->words, words, *edit));
    }
    if (revision.pieces.count)
        VEC_PUSH(arena, &revision.pieces,
                 (DiffPiece){.after = units_text(arena, newer->block, MIN(written, newer->end),
                                                 newer->end)});
    return revision;
}
