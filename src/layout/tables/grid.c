/* Runs the steps, and answers their questions about rules. */
#include "layout/tables/grid.h"

#include "base/regex.h"
#include "layout/lines/baselines.h"
#include "layout/measures.h"
#include <stdlib.h>

enum {
    MAX_RULES = 1500 /* of each direction that are looked at */
};

static const float UNDERLINE_DROP = 0.16F; /* ems; a rule so near the baseline parts no rows */
static const float CELL_PADDING = 2;       /* ems, of both sides */
static const float TOUCH_POINTS = 1;

bool grid_is_number(Str text)
{
    size_t digits = 0, letters = 0;
    for (size_t i = 0; i < text.len && text.ptr[i] != '^'; i++) {
        digits += ascii_is_digit(text.ptr[i]);
        letters += ascii_is_alpha(text.ptr[i]);
    }
    return digits > 0 && letters <= 1 && !ascii_is_alpha(str_first(text));
}

bool grid_is_continuation_notice(Arena *arena, Str text)
{
    return str_contains_nocase(text, S("cont")) &&
           regex_test(arena,
                      "(?i)^\\(?(?:table \\S+ )?\\(?(?:to be )?cont(?:inue[ds]|’?d|\\.)(?: table "
                      "\\S+| [a-z ]*(?:page|column|overleaf))?[.…)]*$",
                      text);
}

bool grid_has_rule(const Grid *grid, float x, float upper, float lower)
{
    VEC_EACH (const Box, rule, &grid->rules)
        if (rule->top > upper + UNDERLINE_DROP * grid->em && rule->top < lower - grid->em / 3 &&
            rule->left < x + TOUCH_POINTS && rule->right > x - TOUCH_POINTS)
            return true;
    return false;
}

bool grid_has_upright(const Grid *grid, float y, float left, float right)
{
    VEC_EACH (const Box, rule, &grid->uprights)
        if (rule->right > left - TOUCH_POINTS && rule->left < right + TOUCH_POINTS &&
            rule->top < y && rule->bottom > y)
            return true;
    return false;
}

float grid_ruled_share(const Grid *grid, size_t level)
{
    float upper = grid->levels.items[level - 1].items->line.baseline;
    float lower = grid->levels.items[level].items->line.baseline;
    size_t ruled = 0;
    VEC_EACH (const Box, column, &grid->columns)
        ruled += grid_has_rule(grid, box_middle_x(*column), upper, lower);
    return (float)ruled / (float)grid->columns.count;
}

static void add_rule(const Grid *grid, Boxes *rules, Box rule)
{
    if (rules->count < MAX_RULES)
        VEC_PUSH(grid->layout->arena, rules, rule);
}

/* A word processor shades each line of a shaded cell once more. */
static bool is_nested(const Grid *grid, const Boxes *shades, const Box *shade)
{
    VEC_EACH (const Box, outer, shades)
        if (box_holds_centre(*outer, *shade) &&
            box_height(*outer) > box_height(*shade) + TOUCH_POINTS &&
            box_width(*outer) > box_width(*shade) + TOUCH_POINTS &&
            box_width(*outer) < box_width(*shade) + CELL_PADDING * grid->em)
            return true;
    return false;
}

static void add_shades(Grid *grid, const Sheet *sheet)
{
    Boxes shades = {0};
    VEC_EACH (const Box, shade, &sheet->shades)
        if (box_holds_centre(grid->bounds, *shade) && box_height(*shade) >= grid->em)
            add_rule(grid, &shades, *shade);
    VEC_EACH (const Box, shade, &shades) {
        if (is_nested(grid, &shades, shade))
            continue;
        add_rule(grid, &grid->rules, (Box){shade->left, shade->top, shade->right, shade->top});
        add_rule(grid, &grid->rules,
                 (Box){shade->left, shade->bottom, shade->right, shade->bottom});
    }
}

/* Leaves out rules that are typed, and notices that the table goes on. */
static Lines lines_of(const Sheet *sheet, const SheetMarks *marks)
{
    Lines lines = baselines_read(sheet, marks);
    size_t kept = 0;
    VEC_EACH (const Line, line, &lines) {
        bool is_typed_rule = line->text.len > S("-----").len && line->cells == 1 &&
                             !str_trim_any(line->text, "-_=").len;
        if (!is_typed_rule && !grid_is_continuation_notice(sheet->layout->arena, line->text))
            lines.items[kept++] = *line;
    }
    lines.count = kept;
    return lines;
}

static float usual_size(Arena *arena, const Lines *lines)
{
    float *sizes = NEW_ARRAY(arena, float, lines->count);
    for (size_t i = 0; i < lines->count; i++)
        sizes[i] = lines->items[i].style.size;
    measures_sort(sizes, lines->count);
    return sizes[lines->count / 2];
}

static int compare_drawn(const void *left, const void *right)
{
    uint32_t a = (*(GridPiece *const *)left)->line.words.items->drawn;
    uint32_t b = (*(GridPiece *const *)right)->line.words.items->drawn;
    return (a > b) - (a < b);
}

static void link_as_drawn(const Grid *grid)
{
    VEC(GridPiece *) all = {0};
    VEC_EACH (const GridLevel, level, &grid->levels)
        VEC_EACH (GridPiece, piece, level)
            VEC_PUSH(grid->layout->arena, &all, piece);
    if (!all.items)
        return;
    qsort((void *)all.items, all.count, sizeof(GridPiece *), compare_drawn);
    for (size_t i = 1; i < all.count; i++) {
        all.items[i - 1]->drawn_after = all.items[i];
        all.items[i]->drawn_before = all.items[i - 1];
    }
}

Grid grid_read(const Sheet *sheet, const SheetMarks *marks, const Boxes *columns)
{
    Grid grid = {sheet->layout, .bounds = marks_bounds(marks)};
    Lines lines = lines_of(sheet, marks);
    size_t words = 0;
    VEC_EACH (const Line, line, &lines)
        words += line->words.count;
    if (lines.count == 0 || lines.count > GRID_MAX_LEVELS || words > GRID_MAX_PIECES)
        return grid;
    grid.em = usual_size(sheet->layout->arena, &lines);
    for (size_t i = 0; i < marks->count; i++) {
        const SheetMark *mark = marks->items[i];
        if (mark->kind == MARK_RULE || mark->kind == MARK_UPRIGHT)
            add_rule(&grid, mark->kind == MARK_RULE ? &grid.rules : &grid.uprights, mark->box);
    }
    add_shades(&grid, sheet);
    pieces_cut(&grid, &lines);
    if (columns)
        grid.columns = *columns;
    else
        columns_lay(&grid);
    columns_assign(&grid);
    link_as_drawn(&grid);
    heads_find(&grid);
    cells_stack(&grid);
    rows_lay(&grid);
    return grid;
}
