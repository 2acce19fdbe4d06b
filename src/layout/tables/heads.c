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
static const float FLUSH = 0.3F;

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

static size_t count_head_levels(const Grid *grid)
{
    size_t valued = 0;
    for (size_t level = 1; level < MIN(grid->levels.count, (size_t)MAX_HEAD_LEVELS); level++) {
        if (grid_ruled_share(grid, level) >= 1 && !needs_more_head(grid, level))
            return level;
        if (has_values(&grid->levels.items[level]) && ++valued > 1)
            break;
    }
    size_t level = 1;
    while (level < MIN(grid->levels.count - 1, (size_t)MAX_UNRULED_HEAD_LEVELS) &&
           !has_values(&grid->levels.items[level]) &&
           (needs_more_head(grid, level) || has_span(&grid->levels.items[level - 1])))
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

/* Only in a table whose columns have rules between them further down. */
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
    if ((isinf(left) && isinf(right)) || !fits(range, piece->columns, room))
        return false;
    piece->columns = range;
    return true;
}

static bool has_piece_under(const Grid *grid, const GridPiece *piece, size_t column)
{
    for (size_t level = piece->level + 1; level < grid->head_levels; level++)
        VEC_EACH (const GridPiece, under, &grid->levels.items[level])
            if (under->columns.first <= column && column < under->columns.end)
                return true;
    return false;
}

/* The widest run of headed columns over which it is centred; or, if it is flush left, all that it
 * has room for. */
static void span_by_place(const Grid *grid, GridPiece *piece, GridRange room)
{
    const Box *columns = grid->columns.items;
    GridRange own = piece->columns, best = own;
    float x = box_middle_x(piece->line.box);
    float least = own.end - own.first > 1
                      ? CENTRED * grid->em
                      : fabsf(box_middle_x(columns[own.first]) - x) - FLUSH * grid->em;
    for (size_t first = own.first + 1;
         first-- > room.first && has_piece_under(grid, piece, first);) {
        for (size_t end = own.end; end <= room.end && has_piece_under(grid, piece, end - 1);
             end++) {
            float miss = fabsf((columns[first].left + columns[end - 1].right) / 2 - x);
            if (miss < MIN(least, CENTRED * grid->em)) {
                least = miss;
                best = (GridRange){first, end};
            }
        }
    }
    piece->columns = best;
}

static void span_level(const Grid *grid, GridLevel *level, bool is_in_head)
{
    size_t index = level->items->level;
    bool has_more_head = index + 1 < grid->head_levels;
    VEC_EACH (GridPiece, piece, level) {
        GridRange room = room_for(grid, level, piece);
        if (span_by_uprights(grid, piece, room) || !is_in_head || !has_more_head)
            continue;
        float lowest = grid->levels.items[grid->head_levels - 1].items->line.baseline;
        if (!span_by_rule(grid, piece, room,
                          MIN(lowest, piece->line.baseline + 2 * RULE_DROP * grid->em)))
            span_by_place(grid, piece, room);
    }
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
        span_level(grid, &grid->levels.items[i], i < grid->head_levels);
}
