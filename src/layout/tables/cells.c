/* Decides which pieces are the next line of the cell above them.
 *
 * Most programs draw a table cell by cell, and then the order of drawing tells: the pen goes down
 * through a cell's lines, and back up to the next cell. Where a table is drawn line by line, each
 * level is weighed by the rules, the spacing and the wording. Either way, a rule is never crossed,
 * and two levels that are both full of numbers are never one row. */
#include "layout/tables/grid.h"

#include "base/utf8.h"
#include "layout/measures.h"

#include <math.h>

enum {
    MIN_RULED_ROWS = 3,
    MAX_LEVELS_A_RULED_ROW = 8, /* on average */
};

/* In ems. */
static const float WIDEST_STEP = 1.75F; /* between two lines of a cell */
static const float PARAGRAPH_STEP = 3;  /* between two of its paragraphs */
static const float RISE = 0.3F;
static const float CENTRED = 0.22F;
static const float STEP_CONTRAST = 0.13F; /* between the step within a row and that to the next */
static const float HANGING = 0.4F;

static const char *const CONNECTIVES[] = {"of", "and", "or", "in",   "to",  "for", "with", "the",
                                          "by", "at",  "on", "from", "per", "a",   "an",   "&"};

typedef enum {
    PARTED,
    JOINED,
    UNDECIDED,
} Verdict;

/* What the whole table shows of its habits. */
typedef struct {
    bool is_drawn_by_cells, is_drawn_by_columns;
    bool rules_every_row;
    float
        row_step; /* the least step that starts a row, where there are two kinds of step; else 0 */
} TableHabits;

/* The nearest piece above in the same columns, unless a rule or much space lies between. */
static GridPiece *piece_above(const Grid *grid, const GridPiece *piece)
{
    for (size_t level = piece->level; level-- > 0;) {
        VEC_EACH (GridPiece, upper, &grid->levels.items[level]) {
            if (piece->line.baseline - upper->line.baseline > PARAGRAPH_STEP * grid->em)
                return NULL;
            if (!ranges_overlap(upper->columns, piece->columns))
                continue;
            bool is_ruled = grid_has_rule(grid, box_middle_x(piece->line.box), upper->line.baseline,
                                          piece->line.baseline) &&
                            !(upper->line.words.items->printed->traits & PDF_UNDERLINED);
            return is_ruled || upper->below ? NULL : upper;
        }
    }
    return NULL;
}

static bool is_drawn_under(const GridPiece *upper, const GridPiece *lower)
{
    return upper && lower && lower->level > upper->level &&
           ranges_overlap(upper->columns, lower->columns);
}

/* The ends of the run of pieces, drawn one under another, that a piece is in. */
static const GridPiece *run_top(const GridPiece *piece)
{
    while (is_drawn_under(piece->drawn_before, piece))
        piece = piece->drawn_before;
    return piece;
}

static const GridPiece *run_bottom(const GridPiece *piece)
{
    while (is_drawn_under(piece, piece->drawn_after))
        piece = piece->drawn_after;
    return piece;
}

/* The first piece of the cell on the right, if the pen goes back up to it. */
static const GridPiece *returned_to(const Grid *grid, const GridPiece *bottom)
{
    const GridPiece *next = bottom->drawn_after;
    return next && next->columns.first >= bottom->columns.end &&
                   next->line.baseline < bottom->line.baseline - RISE * grid->em
               ? next
               : NULL;
}

/* The run may begin with the heading of a group of rows, which is no part of the cell. */
static Verdict verdict_of_drawing(const Grid *grid, const TableHabits *habits,
                                  const GridPiece *upper, const GridPiece *piece)
{
    if (habits->is_drawn_by_columns)
        return UNDECIDED;
    if (piece->drawn_before != upper)
        return habits->is_drawn_by_cells ? PARTED : UNDECIDED;
    const GridPiece *top = run_top(piece), *bottom = run_bottom(piece),
                    *next = returned_to(grid, bottom);
    const GridPiece *before = top->drawn_before;
    float step = piece->line.baseline - upper->line.baseline;
    bool goes_back = bottom->drawn_after && bottom->drawn_after->level <= bottom->level &&
                     bottom->drawn_after->columns.first != bottom->columns.end;
    if (!next && !goes_back && habits->row_step > 0 && step > habits->row_step)
        return UNDECIDED;
    if (before && before->columns.end <= top->columns.first && habits->is_drawn_by_cells &&
        run_top(before)->line.baseline < bottom->line.baseline + RISE * grid->em &&
        before->line.baseline > top->line.baseline - RISE * grid->em)
        return JOINED;
    if (!next)
        return UNDECIDED;
    float middle = (next->line.baseline + run_bottom(next)->line.baseline) / 2;
    bool is_centred =
        (upper->line.baseline + bottom->line.baseline) / 2 > middle - CENTRED * grid->em;
    return upper->line.baseline > next->line.baseline - RISE * grid->em || is_centred ? JOINED
                                                                                      : UNDECIDED;
}

static bool is_open_ended(Str text)
{
    Str last = str_skip(text, str_find_last(text, ' ') + 1);
    return (text.len > 1 && rune_is_any(utf8_last(text), U",-‐–/;&±(+=")) ||
           (last.len < text.len && ascii_is_lower(str_first(last)) &&
            str_lookup(last, CONNECTIVES, COUNT_OF(CONNECTIVES)) >= 0);
}

static bool has_open_bracket(Str text)
{
    size_t opening = str_find_last(text, '(');
    return opening != STR_NOT_FOUND && !str_contains(str_skip(text, opening), S(")"));
}

static bool is_afterthought(Str text)
{
    return rune_is_any(utf8_first(text), U"([±&");
}

/* Whether the first word of a piece would not have fitted after the one above. */
static bool had_to_wrap(const Grid *grid, const GridPiece *upper, const GridPiece *piece)
{
    const Box *columns = grid->columns.items;
    float width = columns[upper->columns.end - 1].right - columns[upper->columns.first].left;
    float word = box_width(piece->line.words.items->printed->box);
    for (size_t i = 1;
         i < piece->line.words.count && !piece->line.words.items[i].printed->space_before; i++)
        word += box_width(piece->line.words.items[i].printed->box);
    return box_width(upper->line.box) + word + grid->em / 4 > width;
}

/* How a level stands to the pieces above it. */
typedef struct {
    size_t stacked; /* pieces that have one close above */
    size_t numbers; /* values under values */
    size_t wrapped; /* pieces that read as the rest of the one above */
    size_t fresh;   /* pieces that start a cell, as the one above had room for them */
    bool label_wraps, label_is_fresh;
} Fit;

bool cells_reads_on(const Grid *grid, const GridPiece *upper, const GridPiece *lower)
{
    Str above = upper->line.text, text = lower->line.text;
    if (is_open_ended(above) || has_open_bracket(above) ||
        (is_afterthought(text) && !is_afterthought(above)))
        return true;
    const GridPiece *top = upper;
    while (top->above)
        top = top->above;
    bool is_lower = rune_is_lower(utf8_first(text)) && !rune_is_lower(utf8_first(top->line.text));
    return is_lower && had_to_wrap(grid, upper, lower);
}

static Fit fit_of(const Grid *grid, const GridLevel *level)
{
    Fit fit = {0};
    VEC_EACH (const GridPiece, piece, level) {
        const GridPiece *upper = piece_above(grid, piece);
        if (!upper || piece->line.baseline - upper->line.baseline > WIDEST_STEP * grid->em)
            continue;
        bool wraps = cells_reads_on(grid, upper, piece);
        bool is_value =
            !wraps && grid_is_number(piece->line.text) && grid_is_number(upper->line.text);
        bool is_fresh = !wraps && (is_value || !had_to_wrap(grid, upper, piece) ||
                                   upper->line.style.bold != piece->line.style.bold);
        fit.stacked++;
        fit.numbers += is_value;
        fit.wrapped += wraps;
        fit.fresh += is_fresh;
        fit.label_wraps |= piece->columns.first == 0 && wraps;
        fit.label_is_fresh |= piece->columns.first == 0 && is_fresh;
    }
    return fit;
}

/* Whether the first line of a level hangs in under a label that filled its line. */
static bool hangs(const Grid *grid, const GridPiece *piece)
{
    const GridPiece *upper = piece_above(grid, piece);
    return upper && had_to_wrap(grid, upper, piece) && upper->line.words.count > 1 &&
           piece->line.box.left > upper->line.box.left + HANGING * grid->em &&
           grid->levels.items[upper->level].count > 1;
}

static float step_to(const Grid *grid, size_t level)
{
    return grid->levels.items[level].items->line.baseline -
           grid->levels.items[level - 1].items->line.baseline;
}

/* A label and more beside it, none of which reads on from the line above. */
static bool looks_like_row(const Grid *grid, const GridLevel *level, Fit fit)
{
    return level->items->columns.first == 0 && level->count > 1 && fit.wrapped == 0 &&
           (fit.label_is_fresh || 2 * fit.fresh >= level->count ||
            level->count >= MAX(grid->columns.count, 3) || fit.stacked < level->count);
}

static bool continues_row(const Grid *grid, const TableHabits *habits, const GridLevel *level,
                          Fit fit)
{
    const GridPiece *first = level->items;
    bool has_label = first->columns.first == 0;
    if (fit.numbers > 0 && (has_label || fit.wrapped == 0))
        return habits->rules_every_row && !has_label && fit.numbers == 1;
    if (looks_like_row(grid, level, fit) || 2 * grid_ruled_share(grid, first->level) > 1)
        return false;
    if (habits->rules_every_row)
        return true;
    if (habits->row_step > 0)
        return step_to(grid, first->level) < habits->row_step &&
               (fit.wrapped > 0 || !fit.label_is_fresh);
    if (!has_label)
        return fit.stacked == level->count &&
               (fit.wrapped > fit.fresh ||
                (fit.fresh == 0 && level->count + 1 < grid->columns.count));
    if (level->count == 1)
        return fit.label_wraps || (!fit.label_is_fresh && hangs(grid, first));
    return (fit.label_wraps && fit.fresh == 0) ||
           (!fit.label_is_fresh && 2 * fit.wrapped > level->count);
}

/* Whether the piece above stands over its neighbour too, and so heads them both. */
static bool shares_upper(const GridLevel *level, const GridPiece *piece, const GridPiece *upper)
{
    return (piece < VEC_LAST(level) && ranges_overlap(upper->columns, piece[1].columns)) ||
           (piece > level->items && ranges_overlap(upper->columns, piece[-1].columns));
}

static void stack_level(const Grid *grid, const TableHabits *habits, const GridLevel *level)
{
    Fit fit = fit_of(grid, level);
    bool is_in_head = level->items->level < grid->head_levels;
    bool is_row_of_values =
        fit.numbers >= 2 || (fit.numbers == 1 && fit.label_is_fresh && level->count == 2);
    if (level->items->level == grid->head_levels)
        return;
    bool goes_on = !is_row_of_values && continues_row(grid, habits, level, fit);
    VEC_EACH (GridPiece, piece, level) {
        GridPiece *upper = piece_above(grid, piece);
        if (!upper || (!is_in_head && upper->level < grid->head_levels))
            continue;
        bool is_own = grid_is_number(piece->line.text) ||
                      (piece->columns.first == 0 && !cells_reads_on(grid, upper, piece));
        if (is_row_of_values && is_own && !is_in_head)
            continue;
        Verdict verdict = verdict_of_drawing(grid, habits, upper, piece);
        bool is_near = piece->line.baseline - upper->line.baseline < WIDEST_STEP * grid->em;
        bool is_same_width = upper->columns.first == piece->columns.first &&
                             upper->columns.end == piece->columns.end;
        bool is_joined = verdict == UNDECIDED ? goes_on && (is_near || habits->rules_every_row)
                                              : verdict == JOINED;
        if (is_in_head ? is_same_width ||
                             (verdict == JOINED && is_near && !shares_upper(level, piece, upper))
                       : is_joined && !shares_upper(level, piece, upper)) {
            upper->below = piece;
            piece->above = upper;
        }
    }
}

static void learn_drawing(const Grid *grid, TableHabits *habits)
{
    size_t returns = 0, value_runs = 0, values = 0;
    VEC_EACH (const GridLevel, level, &grid->levels) {
        VEC_EACH (const GridPiece, piece, level) {
            bool is_under = is_drawn_under(piece->drawn_before, piece);
            const GridPiece *next = returned_to(grid, piece);
            returns += next && (is_under || is_drawn_under(next, next->drawn_after));
            values += level->count > 1;
            value_runs += is_under && level->count > 1 && level->count == level[-1].count &&
                          grid_is_number(piece->line.text) &&
                          grid_is_number(piece->drawn_before->line.text);
        }
    }
    habits->is_drawn_by_columns = 4 * value_runs > values;
    habits->is_drawn_by_cells = returns > 0;
}

static bool rules_every_row(const Grid *grid)
{
    size_t ruled = 0, unruled_rows = 0;
    for (size_t level = grid->head_levels + 1; level < grid->levels.count; level++) {
        bool is_ruled = 2 * grid_ruled_share(grid, level) >= 1;
        ruled += is_ruled;
        Fit fit = fit_of(grid, &grid->levels.items[level]);
        unruled_rows +=
            !is_ruled && (fit.numbers > 1 || looks_like_row(grid, &grid->levels.items[level], fit));
    }
    return ruled + 1 >= MIN_RULED_ROWS && 4 * unruled_rows <= ruled &&
           grid->levels.count <= MAX_LEVELS_A_RULED_ROW * (ruled + 2);
}

/* Steps are of two kinds if there is a clear break above the least, and rows of values have only
 * the greater. */
static float find_row_step(const Grid *grid)
{
    float steps[GRID_MAX_LEVELS], tightest_values = INFINITY;
    size_t count = 0;
    for (size_t level = grid->head_levels + 1; level < grid->levels.count; level++) {
        Fit fit = fit_of(grid, &grid->levels.items[level]);
        if (step_to(grid, level) > (1 - 2 * STEP_CONTRAST) * grid->em)
            steps[count++] = step_to(grid, level);
        if (grid->levels.items[level].items->columns.first == 0 &&
            (fit.numbers > fit.wrapped ||
             (fit.stacked > 2 && looks_like_row(grid, &grid->levels.items[level], fit))))
            tightest_values = MIN(tightest_values, step_to(grid, level));
    }
    measures_sort(steps, count);
    for (size_t i = 1; i < count && steps[i - 1] < MIN(tightest_values - STEP_CONTRAST * grid->em,
                                                       WIDEST_STEP * grid->em);
         i++)
        if (steps[i] - steps[i - 1] > STEP_CONTRAST * grid->em)
            return count - i > 1 || count <= MIN_RULED_ROWS ? (steps[i] + steps[i - 1]) / 2 : 0;
    return 0;
}

void cells_stack(Grid *grid)
{
    TableHabits habits = {.rules_every_row = rules_every_row(grid),
                          .row_step = find_row_step(grid)};
    learn_drawing(grid, &habits);
    for (size_t level = 1; level < grid->levels.count; level++)
        stack_level(grid, &habits, &grid->levels.items[level]);
}
