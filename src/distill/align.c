/* A window slides over the document and weighs the quotation's words that it holds, rare ones
 * most. Only the few best windows are then aligned atom by atom, so the time is linear in the
 * document. */
#include "distill/align.h"

#include "base/map.h"

/* What a word that the quotation leaves out counts for, next to one that it gets wrong. */
#define LEFT_OUT_WEIGHT 0.5

enum {
    WINDOWS_TRIED = 8,
    WINDOW_MARGIN = 8,

    WORD_MATCH = 8,
    PUNCTUATION_MATCH = 2,
    SUBSTITUTION = -2,
    MISSING_IN_DOCUMENT = -3,
    MISSING_IN_QUOTATION = -1, /* cheap, since quotations drop citations and asides */
};

/* Atoms are compared by kind: a number from 1 for each key of the quotation, and else 0. */
typedef struct {
    Arena *arena;
    const Wording *document, *quotation;
    uint32_t *in_document, *in_quotation;
    size_t slack;
    size_t kinds;
} WordAligner;

typedef struct {
    double weight;
    size_t end;
} Window;

/* The best scores for each start of the quotation (rows) against a region (columns). */
typedef struct {
    Stretch region;
    size_t width;
    int *scores;
    size_t best_column;
} Table;

static void assign_kinds(WordAligner *aligner)
{
    Map kinds = {0};
    aligner->in_quotation = NEW_ARRAY(aligner->arena, uint32_t, aligner->quotation->atoms.count);
    aligner->in_document = NEW_ARRAY(aligner->arena, uint32_t, aligner->document->atoms.count);
    for (size_t i = 0; i < aligner->quotation->atoms.count; i++) {
        Str key = wording_keys(aligner->quotation, (Stretch){i, i + 1});
        size_t *kind = map_slot(aligner->arena, &kinds, key);
        *kind = *kind ? *kind : kinds.count;
        aligner->in_quotation[i] = (uint32_t)*kind;
    }
    for (size_t i = 0; i < aligner->document->atoms.count; i++) {
        const size_t *kind = map_find(&kinds, wording_keys(aligner->document, (Stretch){i, i + 1}));
        aligner->in_document[i] = kind ? (uint32_t)*kind : 0;
    }
    aligner->kinds = kinds.count + 1;
}

/* Each halving of how often the document has a word adds one to its weight. */
static double *weigh_kinds(const WordAligner *aligner)
{
    size_t *counts = NEW_ARRAY(aligner->arena, size_t, aligner->kinds);
    double *weights = NEW_ARRAY(aligner->arena, double, aligner->kinds);
    for (size_t i = 0; i < aligner->document->atoms.count; i++)
        counts[aligner->in_document[i]]++;
    for (size_t kind = 1; kind < aligner->kinds; kind++)
        for (size_t n = counts[kind] + 1; n <= 2 * aligner->document->atoms.count; n *= 2)
            weights[kind]++;
    return weights;
}

/* The best window that ends in each stretch of `width` atoms. */
static Window *weigh_windows(const WordAligner *aligner, size_t width)
{
    const double *weights = weigh_kinds(aligner);
    int *wanted = NEW_ARRAY(aligner->arena, int, aligner->kinds);
    for (size_t i = 0; i < aligner->quotation->atoms.count; i++)
        wanted[aligner->in_quotation[i]]++;
    size_t count = aligner->document->atoms.count;
    Window *windows = NEW_ARRAY(aligner->arena, Window, count / width + 1);
    double weight = 0;
    for (size_t i = 0; i < count; i++) {
        if (wanted[aligner->in_document[i]]-- > 0)
            weight += weights[aligner->in_document[i]];
        if (i >= width && ++wanted[aligner->in_document[i - width]] > 0)
            weight -= weights[aligner->in_document[i - width]];
        if (weight > windows[i / width].weight)
            windows[i / width] = (Window){weight, i + 1};
    }
    return windows;
}

static int *cell(const Table *table, size_t row, size_t column)
{
    return &table->scores[row * table->width + column];
}

static int pair_score(const WordAligner *aligner, const Table *table, size_t row, size_t column)
{
    size_t atom = table->region.first + column - 1;
    bool is_mark = aligner->quotation->atoms.items[row - 1].type == ATOM_PUNCTUATION;
    if (aligner->in_quotation[row - 1] == aligner->in_document[atom])
        return is_mark ? PUNCTUATION_MATCH : WORD_MATCH;
    bool faces_mark = aligner->document->atoms.items[atom].type == ATOM_PUNCTUATION;
    return is_mark == faces_mark ? SUBSTITUTION : 2 * MISSING_IN_DOCUMENT;
}

/* All of the quotation is used, and any part of the region. Returns the best score. */
static int fill_table(const WordAligner *aligner, Table *table)
{
    size_t rows = aligner->quotation->atoms.count;
    size_t columns = table->region.end - table->region.first;
    for (size_t row = 1; row <= rows; row++) {
        *cell(table, row, 0) = *cell(table, row - 1, 0) + MISSING_IN_DOCUMENT;
        for (size_t column = 1; column <= columns; column++) {
            int paired =
                *cell(table, row - 1, column - 1) + pair_score(aligner, table, row, column);
            int added = *cell(table, row - 1, column) + MISSING_IN_DOCUMENT;
            int dropped = *cell(table, row, column - 1) + MISSING_IN_QUOTATION;
            *cell(table, row, column) = MAX(paired, MAX(added, dropped));
        }
    }
    table->best_column = 0;
    for (size_t column = 1; column <= columns; column++)
        if (*cell(table, rows, column) > *cell(table, rows, table->best_column))
            table->best_column = column;
    return *cell(table, rows, table->best_column);
}

/* For each atom of the quotation, the atom of the document that equals it, or SIZE_MAX. */
static size_t *trace_back(const WordAligner *aligner, const Table *table, Stretch *passage)
{
    size_t row = aligner->quotation->atoms.count;
    size_t column = table->best_column;
    size_t *partners = NEW_ARRAY(aligner->arena, size_t, row);
    passage->end = table->region.first + column;
    while (row > 0) {
        int here = *cell(table, row, column);
        int pair = column ? pair_score(aligner, table, row, column) : 0;
        if (column && here == *cell(table, row - 1, column - 1) + pair) {
            column--;
            partners[--row] = pair > 0 ? table->region.first + column : SIZE_MAX;
        } else if (column && here == *cell(table, row, column - 1) + MISSING_IN_QUOTATION) {
            column--;
        } else {
            partners[--row] = SIZE_MAX;
        }
    }
    passage->first = table->region.first + column;
    return partners;
}

static size_t count_words(const Wording *wording, Stretch stretch)
{
    return stretch.end - stretch.first - wording_count(wording, stretch, ATOM_PUNCTUATION);
}

/* Atoms that are only spaced differently, as "data set" and "dataset", are no edit. */
static bool is_real(const WordAligner *aligner, Edit edit)
{
    return !str_equal(wording_keys(aligner->quotation, edit.quoted),
                      wording_keys(aligner->document, edit.actual)) ||
           wording_count(aligner->quotation, edit.quoted, ATOM_NEGATION) !=
               wording_count(aligner->document, edit.actual, ATOM_NEGATION);
}

static WordAlignment read_table(const WordAligner *aligner, const Table *table)
{
    WordAlignment alignment = {0};
    const size_t *partners = trace_back(aligner, table, &alignment.passage);
    size_t count = aligner->quotation->atoms.count;
    size_t wrong = 0;
    size_t left_out = 0;
    Edit edit = {.actual.first = alignment.passage.first};
    for (size_t i = 0; i <= count; i++) {
        if (i < count && partners[i] == SIZE_MAX)
            continue;
        edit.quoted.end = i;
        edit.actual.end = i < count ? partners[i] : alignment.passage.end;
        if (is_real(aligner, edit)) {
            VEC_PUSH(aligner->arena, &alignment.edits, edit);
            size_t quoted = count_words(aligner->quotation, edit.quoted);
            wrong += quoted;
            left_out += MAX(count_words(aligner->document, edit.actual), quoted) - quoted;
        }
        edit = (Edit){.quoted.first = i + 1, .actual.first = edit.actual.end + 1};
    }
    size_t words = count_words(aligner->quotation, (Stretch){0, count});
    size_t unadmitted = left_out - MIN(left_out, aligner->slack);
    alignment.likeness =
        (double)(words - wrong) / ((double)words + LEFT_OUT_WEIGHT * (double)unadmitted);
    return alignment;
}

static Window take_best(Window *windows, size_t count)
{
    Window *best = windows;
    for (size_t i = 1; i < count; i++)
        if (windows[i].weight > best->weight)
            best = &windows[i];
    Window taken = *best;
    best->weight = 0;
    return taken;
}

WordAlignment align_quotation(Arena *arena, const Wording *document, const Wording *quotation,
                              size_t slack)
{
    WordAligner aligner = {arena, document, quotation, .slack = slack};
    assign_kinds(&aligner);
    size_t count = quotation->atoms.count;
    size_t width = count + count / 4 + 1 + slack;
    size_t margin = count / 2 + WINDOW_MARGIN;
    Window *windows = weigh_windows(&aligner, width);
    Table table = {.width = width + 2 * margin + 1};
    table.scores = NEW_ARRAY(arena, int, table.width *(count + 1));

    WordAlignment best = {0};
    int best_score = 0;
    for (int i = 0; i < WINDOWS_TRIED; i++) {
        Window window = take_best(windows, document->atoms.count / width + 1);
        if (window.weight <= 0)
            break;
        table.region = (Stretch){window.end - MIN(window.end, width + margin),
                                 MIN(window.end + margin, document->atoms.count)};
        int score = fill_table(&aligner, &table);
        if (score > best_score) {
            best_score = score;
            best = read_table(&aligner, &table);
        }
    }
    return best;
}
