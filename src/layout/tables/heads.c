/* The head of a table ends at its first rule right across, or else where the numbers begin. A piece
 * in it spans the columns of the short rule under it, or those between the upright rules beside it,
 * or those over which it is centred. */
#include "layout/tables/grid.h"

#include <math.h>

enum {
    MAX_HEAD_LEVELS = 12,
    MAX_UNRULED_HEAD_LEVELS = 4,
};

/* In ems. */
static const float RULE_DROP = 1.3F;
static const float CENTRED = 0.9F;
static const float FULL_LINE = 0.8F;
static const float FLUSH = 0.3F;
static const float LOOSE_END = 0.6F;
static const float WIDE_SPAN = 12; /* over which a head may be twice as far off centre */

/* Years and the like may head columns, but have no label on their left that lacks one above. */
static bool has_values(const GridLevel *level)
{
    size_t numbers = 0;
    VEC_EACH (const GridPiece, piece, level)
        numbers += piece->columns.first > 0 && grid_is_number(piece->line.text);
    return level->items->columns.first == 0 && 2 * numbers >= level->count;
}

static bool has_span(const GridLevel *level)
{
    VEC_EACH (const GridPiece, piece, level)
        if (piece->columns.end - piece->columns.first > 1)
            return true;
    return false;
}

/* Under a spanning head, or a title, a rule may run right across and the head still go on. */
static bool needs_more_head(const Grid *grid, size_t levels)
{
    uint64_t headed = 0;
    for (size_t i = 0; i < levels; i++)
        VEC_EACH (const GridPiece, piece, &grid->levels.items[i])
            headed |= piece->columns.end - piece->columns.first == 1
                          ? UINT64_C(1) << piece->columns.first
                          : 0;
    const GridLevel *next = &grid->levels.items[levels];
    size_t unheaded = 0;
    VEC_EACH (const GridPiece, piece, next)
        unheaded += piece->columns.first > 0 && !(headed >> piece->columns.first & 1);
    return unheaded > 1 && !has_values(next);
}

/* Whether the pen comes to a level before it has finished the one above. */
static bool is_drawn_within(const GridLevel *level)
{
    return level->items->line.words.items->drawn < VEC_LAST(level - 1)->line.words.items->drawn;
}

static size_t count_head_levels(const Grid *grid)
{
    bool has_label = false; /* a first one may stand beside years and the like */
    for (size_t level = 1; level < MIN(grid->levels.count, (size_t)MAX_HEAD_LEVELS); level++) {
        if (grid_ruled_share(grid, level) >= 1 && !needs_more_head(grid, level))
            return level;
        has_label |= grid->levels.items[level - 1].items->columns.first == 0;
        if (has_values(&grid->levels.items[level]) && has_label)
            break;
    }
    size_t level = 1;
    while (level < MIN(grid->levels.count - 1, (size_t)MAX_UNRULED_HEAD_LEVELS) &&
           !has_values(&grid->levels.items[level]) &&
           (needs_more_head(grid, level) || is_drawn_within(&grid->levels.items[level]) ||
            has_span(&grid->levels.items[level - 1])))
        level++;
    return level;
}

/* The columns that a piece could span without meeting its neighbours. */
static GridRange room_for(const Grid *grid, const GridLevel *level, const GridPiece *piece)
{
    return (GridRange){piece > level->items ? piece[-1].columns.end : MIN(piece->columns.first, 1),
                       piece < VEC_LAST(level) ? piece[1].columns.first : grid->columns.count};
}

static GridRange columns_within(const Grid *grid, float left, float right)
{
    GridRange range = {0};
    VEC_EACH (const Box, column, &grid->columns) {
        range.first += box_middle_x(*column) < left;
        range.end += box_middle_x(*column) < right;
    }
    return range;
}

static bool fits(GridRange range, GridRange own, GridRange room)
{
    return range.first >= room.first && range.end <= room.end && range.first < range.end &&
           range.first <= own.end && range.end >= own.first;
}

static bool span_by_rule(const Grid *grid, GridPiece *piece, GridRange room, float lowest)
{
    float x = box_middle_x(piece->line.box);
    const Box *nearest = NULL;
    VEC_EACH (const Box, rule, &grid->rules)
        if (rule->top > piece->line.baseline && rule->top < lowest && rule->left < x &&
            rule->right > x && (!nearest || rule->top < nearest->top))
            nearest = rule;
    GridRange range =
        nearest ? columns_within(grid, nearest->left, nearest->right) : (GridRange){0};
    if (!fits(range, piece->columns, room))
        return false;
    piece->columns = range;
    return true;
}

/* A head over only the last of many columns between two rules is neither centred nor flush left. */
static bool span_by_uprights(const Grid *grid, GridPiece *piece, GridRange room)
{
    float y = box_middle_y(piece->line.box), x = box_middle_x(piece->line.box);
    float left = -INFINITY, right = INFINITY;
    VEC_EACH (const Box, rule, &grid->uprights) {
        if (rule->top > y || rule->bottom < y)
            continue;
        left = rule->left < x ? MAX(left, rule->left) : left;
        right = rule->left > x ? MIN(right, rule->left) : right;
    }
    GridRange range = columns_within(grid, left, right);
    room.first -= room.first == 1 && range.first == 0;
    bool is_at_far_end = piece->level + 1 < grid->head_levels &&
                         piece->columns.first > range.first + 2 && piece->columns.end == range.end;
    if ((isinf(left) && isinf(right)) || is_at_far_end || !fits(range, piece->columns, room))
        return false;
    piece->columns = range;
    return true;
}

/* The first piece of the head in a column, if it is a full line below `piece`; else NULL. Those
 * that span it from above do not count. */
static const GridPiece *head_under(const Grid *grid, const GridPiece *piece, size_t column)
{
    for (size_t level = 0; level < grid->head_levels; level++) {
        VEC_EACH (const GridPiece, other, &grid->levels.items[level]) {
            float drop = (other->line.baseline - piece->line.baseline) / grid->em;
            bool is_over = drop < -FULL_LINE && ranges_overlap(other->columns, piece->columns);
            if (other != piece && !is_over && other->columns.first <= column &&
                column < other->columns.end)
                return drop > FULL_LINE ? other : NULL;
        }
    }
    return NULL;
}

/* Whether it heads one column: nothing is under it, or the rest of its own cell. */
static bool heads_one_column(const Grid *grid, const GridPiece *piece)
{
    const GridPiece *under = head_under(grid, piece, piece->columns.first);
    if (piece->columns.end - piece->columns.first > 1)
        return false;
    if (!under)
        return true;
    const GridPiece *next = under->drawn_after, *leftmost = grid->levels.items[under->level].items;
    bool is_drawn_with = piece->drawn_after == under &&
                         (!next || next->level != under->level || under > leftmost + 1);
    return is_drawn_with || cells_reads_on(grid, piece, under);
}

/* In ems: how far a piece is from standing over some columns, centred or flush left, with a penalty
 * for each side on which they leave a column with no upper head. */
static float misfit(const Grid *grid, const GridPiece *piece, GridRange range, GridRange room)
{
    Box box = box_union(grid->columns.items[range.first], grid->columns.items[range.end - 1]);
    float off_centre = fabsf(box_middle_x(box) - box_middle_x(piece->line.box)) / grid->em;
    float off_left = fabsf(box.left - piece->line.box.left) / grid->em;
    float miss = off_centre / (1 + box_width(box) / (WIDE_SPAN * grid->em));
    if (off_left < FLUSH)
        miss = MIN(miss, FLUSH);
    return miss + LOOSE_END * (float)((range.first == 0 || range.first > MAX(room.first, 1)) +
                                      (range.end < room.end));
}

static void span_by_place(const Grid *grid, GridPiece *piece, GridRange room)
{
    GridRange own = piece->columns, headed = own;
    if (heads_one_column(grid, piece))
        return;
    room.first -= room.first == 1 && piece == grid->levels.items[piece->level].items;
    while (headed.first > room.first && head_under(grid, piece, headed.first - 1))
        headed.first--;
    while (headed.end < room.end && head_under(grid, piece, headed.end))
        headed.end++;
    float least = misfit(grid, piece, own, headed);
    for (size_t first = headed.first; first <= own.first; first++) {
        for (size_t end = own.end; end <= headed.end; end++) {
            GridRange range = {first, end};
            float miss = misfit(grid, piece, range, headed);
            if (miss < MIN(least, CENTRED + 2 * LOOSE_END)) {
                least = miss;
                piece->columns = range;
            }
        }
    }
}

/* Groups mostly have the same number of columns each. */
static bool span_evenly(const Grid *grid, const GridLevel *level)
{
    GridPiece *first = level->items + (level->items->columns.first == 0);
    size_t groups = (size_t)(VEC_LAST(level) + 1 - first), columns = grid->columns.count - 1;
    if (groups < 2 || columns % groups != 0 || columns == groups)
        return false;
    size_t width = columns / groups;
    for (size_t column = 1; column <= columns; column++) {
        const GridPiece *piece = &first[(column - 1) / width];
        size_t start = column - (column - 1) % width;
        bool is_within = piece->columns.first < start + width && piece->columns.end > start;
        if (!is_within || !head_under(grid, piece, column) || heads_one_column(grid, piece))
            return false;
    }
    for (size_t i = 0; i < groups; i++)
        first[i].columns = (GridRange){1 + i * width, 1 + (i + 1) * width};
    return true;
}

static void span_level(const Grid *grid, const GridLevel *level)
{
    bool has_more_head = level->items->level + 1 < grid->head_levels;
    float lowest = grid->levels.items[grid->head_levels - 1].items->line.baseline;
    VEC(GridPiece *) unruled = {0};
    VEC_EACH (GridPiece, piece, level) {
        GridRange room = room_for(grid, level, piece);
        float reach = MIN(lowest, piece->line.baseline + 2 * RULE_DROP * grid->em);
        if (!span_by_uprights(grid, piece, room) && has_more_head &&
            !span_by_rule(grid, piece, room, reach))
            VEC_PUSH(grid->layout->arena, &unruled, piece);
    }
    if (unruled.count == level->count && span_evenly(grid, level))
        return;
    for (size_t i = 0; i < unruled.count; i++)
        span_by_place(grid, unruled.items[i], room_for(grid, level, unruled.items[i]));
}

/* Whether each gutter has an upright rule on most levels. */
static bool is_boxed(const Grid *grid)
{
    for (size_t i = 1; i < grid->columns.count; i++) {
        size_t ruled = 0;
        VEC_EACH (const GridLevel, level, &grid->levels)
            ruled +=
                grid_has_upright(grid, box_middle_y(level->items->line.box),
                                 grid->columns.items[i - 1].right, grid->columns.items[i].left);
        if (3 * ruled <= grid->levels.count)
            return false;
    }
    return true;
}

void heads_find(Grid *grid)
{
    grid->head_levels = count_head_levels(grid);
    size_t spanned = is_boxed(grid) ? grid->levels.count : grid->head_levels - 1;
    for (size_t i = 0; i < spanned; i++)
        span_level(grid, &grid->levels.items[i]);
}
