/* A piece that overlaps two pieces of another level spans columns. All the others, seen from above,
 * form islands, and those are the columns. Islands are then joined where nothing shows that they
 * are two: as a head and its numbers are, when one is set to the left and the others to the right.
 */
#include "layout/tables/grid.h"

#include "base/utf8.h"
#include "layout/measures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_BITS = 64
};

static const float TIGHT_GAP = 0.2F; /* ems that may part two cells, where the columns say so */

static bool spans_columns(const Grid *grid, const GridPiece *piece)
{
    VEC_EACH (const GridLevel, level, &grid->levels) {
        size_t overlapped = 0;
        for (size_t i = 0;
             i < level->count && level->items[i].line.box.left < piece->line.box.right; i++)
            overlapped += box_overlap_x(level->items[i].line.box, piece->line.box) > 0;
        if (overlapped > 1 && level->items->level != piece->level)
            return true;
    }
    return false;
}

typedef struct {
    Box box;
    size_t level;
    bool is_alone;
} Footprint;

typedef struct {
    Box box;
    uint64_t levels[GRID_MAX_LEVELS / WORD_BITS + 1]; /* a bit for each that has a piece in it */
} Island;

typedef VEC(Island) Islands;

/* The narrowest go first, and those that are alone on their level go last. */
static int compare_sureness(const void *left, const void *right)
{
    const Footprint *a = left, *b = right;
    return a->is_alone != b->is_alone ? a->is_alone - b->is_alone
                                      : measures_compare(box_width(a->box), box_width(b->box));
}

/* A piece joins the islands that it overlaps, unless some level has cells in two of them. */
static void add_to_islands(Arena *arena, Islands *islands, const Footprint *piece)
{
    Island joined = {piece->box};
    size_t first = 0, end = 0;
    while (first < islands->count && islands->items[first].box.right <= piece->box.left)
        first++;
    for (end = first; end < islands->count && islands->items[end].box.left < piece->box.right;
         end++) {
        joined.box = box_union(joined.box, islands->items[end].box);
        for (size_t i = 0; i < COUNT_OF(joined.levels); i++) {
            if (joined.levels[i] & islands->items[end].levels[i])
                return;
            joined.levels[i] |= islands->items[end].levels[i];
        }
    }
    if (first == end && islands->count == GRID_MAX_COLUMNS)
        return;
    joined.levels[piece->level / WORD_BITS] |= UINT64_C(1) << piece->level % WORD_BITS;
    size_t after = islands->count - end;
    VEC_PUSH(arena, islands, joined);
    memmove(islands->items + first + 1, islands->items + end, after * sizeof(Island));
    islands->items[first] = joined;
    islands->count = first + 1 + after;
}

static Boxes find_islands(const Grid *grid)
{
    Arena *arena = grid->layout->arena;
    VEC(Footprint) pieces = {0};
    VEC_EACH (const GridLevel, level, &grid->levels)
        VEC_EACH (const GridPiece, piece, level)
            if (!spans_columns(grid, piece))
                VEC_PUSH(arena, &pieces,
                         (Footprint){piece->line.box, piece->level, level->count == 1});
    if (!pieces.count)
        VEC_PUSH(arena, &pieces, (Footprint){grid->bounds});
    qsort(pieces.items, pieces.count, sizeof(Footprint), compare_sureness);
    Islands islands = {0};
    VEC_EACH (const Footprint, piece, &pieces)
        add_to_islands(arena, &islands, piece);
    Boxes boxes = {0};
    VEC_EACH (const Island, island, &islands)
        VEC_PUSH(arena, &boxes, island->box);
    return boxes;
}

/* How two neighbouring islands are used. */
typedef struct {
    size_t left, right; /* levels with a piece in that one alone */
    size_t both;        /* levels with one in each */
    size_t close;       /* those of them whose pieces read as one cell */
    size_t ruled;       /* levels with a rule between the two */
    bool is_headed;     /* the first level to touch either has one piece over both */
} PairUse;

/* As a value and its error do, which may each be aligned on their own. */
static bool reads_as_one(const GridPiece *left, const GridPiece *right)
{
    return rune_is_any(utf8_first(right->line.text), U"±([%*") ||
           rune_is_any(utf8_last(left->line.text), U"±$€£•–-");
}

static PairUse use_of(const Grid *grid, Box left, Box right)
{
    PairUse use = {0};
    bool has_own_head = false;
    VEC_EACH (const GridLevel, level, &grid->levels) {
        const GridPiece *in_left = NULL, *in_right = NULL;
        VEC_EACH (const GridPiece, piece, level) {
            bool on_left = box_overlap_x(piece->line.box, left) > 0,
                 on_right = box_overlap_x(piece->line.box, right) > 0;
            in_left = on_left && !on_right ? piece : in_left;
            in_right = on_right && !on_left && !in_right ? piece : in_right;
            use.is_headed |= on_left && on_right && use.both == 0;
        }
        has_own_head |= in_left && in_right && use.both == 0 &&
                        in_right->line.letters + in_left->line.letters > 0;
        use.left += in_left != NULL;
        use.right += in_right != NULL;
        use.both += in_left && in_right;
        use.close += in_left && in_right && reads_as_one(in_left, in_right);
        use.ruled += grid_has_upright(grid, box_middle_y(level->items->line.box), left.right + 1,
                                      right.left - 1);
    }
    use.is_headed &= !has_own_head;
    return use;
}

static bool is_ruled_apart(const Grid *grid, PairUse use)
{
    return 3 * use.ruled > grid->levels.count;
}

/* A bullet, or a currency's sign, may stand apart from the rest of its cell. */
static bool has_only_signs(const Grid *grid, Box island)
{
    VEC_EACH (const GridLevel, level, &grid->levels)
        VEC_EACH (const GridPiece, piece, level)
            if (box_holds_centre(island, piece->line.box) &&
                box_width(piece->line.box) <= box_width(island) &&
                !(utf8_length(piece->line.text) == 1 &&
                  rune_is_any(utf8_first(piece->line.text), U"•▪■●◦$€£±")))
                return false;
    return true;
}

static bool are_one_column(const Grid *grid, Box left, Box right, bool is_boxed)
{
    PairUse use = use_of(grid, left, right);
    if (is_ruled_apart(grid, use))
        return false;
    if (use.both == 0)
        return is_boxed || box_overlap_y(left, right) < grid->em;
    return (use.is_headed && use.close == use.both) || has_only_signs(grid, left) ||
           (is_boxed && 3 * use.both < MAX(use.left, use.right));
}

/* An island of heads or values that are centred between two columns is no column. */
static bool is_stray(const Grid *grid, const Boxes *islands, size_t index)
{
    if (index == 0 || index + 1 == islands->count)
        return false;
    const Box *island = &islands->items[index];
    PairUse before = use_of(grid, island[-1], *island), after = use_of(grid, *island, island[1]);
    return before.both == 0 && after.both == 0 && before.left > before.right &&
           after.right > after.left &&
           !(is_ruled_apart(grid, before) && is_ruled_apart(grid, after));
}

/* Whether upright rules part most of the columns, so that a gap without one says little. */
static bool is_boxed(const Grid *grid, const Boxes *islands)
{
    size_t ruled = 0;
    for (size_t i = 1; i < islands->count; i++)
        ruled += is_ruled_apart(grid, use_of(grid, islands->items[i - 1], islands->items[i]));
    return 2 * ruled >= islands->count - 1 && ruled > 0;
}

void columns_lay(Grid *grid)
{
    Boxes islands = find_islands(grid);
    bool boxed = is_boxed(grid, &islands);
    for (size_t i = 0; i < islands.count; i++) {
        Box island = islands.items[i];
        if (is_stray(grid, &islands, i))
            continue;
        if (grid->columns.count && are_one_column(grid, *VEC_LAST(&grid->columns), island, boxed))
            *VEC_LAST(&grid->columns) = box_union(*VEC_LAST(&grid->columns), island);
        else
            VEC_PUSH(grid->layout->arena, &grid->columns, island);
    }
}

/* The columns that a box overlaps; or, if it lies between two, the nearer. */
static GridRange columns_under(const Grid *grid, Box box)
{
    const Box *columns = grid->columns.items;
    GridRange range = {0};
    while (range.first < grid->columns.count && columns[range.first].right <= box.left)
        range.first++;
    for (range.end = range.first;
         range.end < grid->columns.count && columns[range.end].left < box.right;)
        range.end++;
    if (range.end > range.first)
        return range;
    bool is_left_nearer = range.first == grid->columns.count ||
                          (range.first > 0 && box.left - columns[range.first - 1].right <
                                                  columns[range.first].left - box.right);
    return (GridRange){range.first - is_left_nearer, range.first - is_left_nearer + 1};
}

/* Whether the word at a place, with what touches it, is centred on a column of its own. */
static bool is_centred_word(const Grid *grid, const GridPiece *piece, size_t index)
{
    const Word *words = piece->line.words.items;
    while (index > 0 && !words[index].printed->space_before)
        index--;
    Box box = words[index].printed->box;
    while (++index < piece->line.words.count && !words[index].printed->space_before)
        box = box_union(box, words[index].printed->box);
    GridRange under = columns_under(grid, box);
    return under.end == under.first + 1 &&
           fabsf(box_middle_x(box) - box_middle_x(grid->columns.items[under.first])) <
               TIGHT_GAP * grid->em;
}

/* Cells that nearly touch part at a space that lies between two columns. Words that merely run on
 * over a gutter have an ordinary space there, and start nowhere in particular. */
static bool parts_cells(const Grid *grid, const GridPiece *piece, size_t index, bool is_alone)
{
    const PdfWord *word = piece->line.words.items[index].printed;
    const PdfWord *before = piece->line.words.items[index - 1].printed;
    float gap = (word->box.left - before->box.right) / piece->line.style.size;
    GridRange left = columns_under(grid, before->box), right = columns_under(grid, word->box);
    if (is_alone || gap < TIGHT_GAP || right.first < left.end)
        return false;
    if (is_centred_word(grid, piece, index - 1) && is_centred_word(grid, piece, index))
        return true;
    float indent = word->box.left - grid->columns.items[right.first].left;
    return (grid_is_number(before->text) && grid_is_number(word->text) && !piece->line.letters) ||
           gap > 2 * TIGHT_GAP || (gap > TIGHT_GAP * 3 / 2 && fabsf(indent) < TIGHT_GAP);
}

/* What stands in the middle of a gutter, with nothing on either side, spans both columns. */
static void span_gutter(const Grid *grid, const GridLevel *level, GridPiece *piece)
{
    Box box = piece->line.box, own = grid->columns.items[piece->columns.first];
    size_t first = piece->columns.first - (box.left < own.left);
    if (box_overlap_x(own, box) > 0 || first + 1 >= grid->columns.count ||
        first > piece->columns.first || (piece > level->items && piece[-1].columns.end > first) ||
        (piece < VEC_LAST(level) && piece[1].columns.first < first + 2))
        return;
    piece->columns = (GridRange){first, first + 2};
}

static GridLevel assign_level(const Grid *grid, const GridLevel *level)
{
    GridLevel assigned = {0};
    VEC_EACH (const GridPiece, whole, level) {
        size_t count = whole->line.words.count;
        for (size_t first = 0, end = 1; first < count; first = end++) {
            while (end < count && !parts_cells(grid, whole, end, level->count == 1))
                end++;
            GridPiece piece = end - first == count ? *whole : piece_of(grid, whole, first, end);
            piece.columns = columns_under(grid, piece.line.box);
            GridPiece *last = assigned.count ? VEC_LAST(&assigned) : NULL;
            if (last && last->columns.end > piece.columns.first &&
                last->columns.first < piece.columns.first)
                last->columns.end = piece.columns.first;
            if (last && last->columns.end > piece.columns.first &&
                piece.columns.end > last->columns.end)
                piece.columns.first = last->columns.end;
            if (last && last->columns.end > piece.columns.first)
                *last = pieces_joined(grid, last, &piece);
            else
                VEC_PUSH(grid->layout->arena, &assigned, piece);
        }
    }
    VEC_EACH (GridPiece, piece, &assigned)
        span_gutter(grid, &assigned, piece);
    return assigned;
}

void columns_assign(Grid *grid)
{
    VEC_EACH (GridLevel, level, &grid->levels)
        *level = assign_level(grid, level);
}
