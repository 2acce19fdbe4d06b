/* Sorts text by its baseline, and then each baseline's words from the left, since the cells of a
 * table are drawn in any order. */
#include "layout/lines/baselines.h"

#include <stdlib.h>

static const float SAME_BASELINE = 0.42F; /* ems */

static int compare_baselines(const void *left, const void *right)
{
    const Line *a = (*(SheetMark *const *)left)->line, *b = (*(SheetMark *const *)right)->line;
    return (a->baseline > b->baseline) - (a->baseline < b->baseline);
}

/* Words that follow one another closely in a printed line. */
typedef struct {
    const Word *words;
    size_t count;
} Run;

static int compare_runs(const void *left, const void *right)
{
    float a = ((const Run *)left)->words->printed->box.left;
    float b = ((const Run *)right)->words->printed->box.left;
    return (a > b) - (a < b);
}

/* A cell that is drawn late may belong in a gap of an earlier line. */
static Line merge_lines(const Sheet *sheet, SheetMark *const *marks, size_t count)
{
    Arena *arena = sheet->layout->arena;
    VEC(Run) runs = {0};
    for (size_t i = 0; i < count; i++) {
        const Line *line = marks[i]->line;
        VEC_EACH (const Word, word, &line->words) {
            if (word == line->words.items || word->starts_cell)
                VEC_PUSH(arena, &runs, (Run){word, 0});
            VEC_LAST(&runs)->count++;
        }
    }
    if (runs.count > 0)
        qsort(runs.items, runs.count, sizeof(Run), compare_runs);
    Line merged = {.page = sheet->page};
    VEC_EACH (const Run, run, &runs)
        for (size_t i = 0; i < run->count; i++)
            VEC_PUSH(arena, &merged.words, run->words[i]);
    line_compose(arena, sheet->layout->pdf, &merged);
    return merged;
}

Lines baselines_read(const Sheet *sheet, const SheetMarks *marks)
{
    Arena *arena = sheet->layout->arena;
    SheetMarks text = {0};
    for (size_t i = 0; i < marks->count; i++)
        if (marks->items[i]->kind == MARK_TEXT)
            VEC_PUSH(arena, &text, marks->items[i]);
    if (text.count > 0)
        qsort((void *)text.items, text.count, sizeof(SheetMark *), compare_baselines);
    Lines lines = {0};
    for (size_t first = 0, end = 0; first < text.count; first = end) {
        const Line *top = text.items[first]->line;
        for (end = first + 1; end < text.count; end++) {
            const Line *next = text.items[end]->line;
            if (next->baseline - top->baseline >
                SAME_BASELINE * MAX(top->style.size, next->style.size))
                break;
        }
        Line line = merge_lines(sheet, text.items + first, end - first);
        VEC_PUSH(arena, &lines, line);
    }
    return lines;
}
