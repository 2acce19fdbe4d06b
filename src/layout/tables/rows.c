/* Rows are bands across the table. The plainest cells lay them down: those of one line that share
 * their level with most others. Each further cell joins the band that it overlaps, spans several,
 * or starts one. Last, a label that rules or its place show to stand for a group of rows spans
 * them. */
#include "layout/tables/grid.h"

#include "layout/measures.h"

#include <math.h>
#include <stdlib.h>

/* In ems, above and below the baseline: the part of a line that must meet a band. */
static const float CORE_TOP = 0.62F;
static const float CORE_BOTTOM = 0.08F;
static const float HALF_STEP = 0.8F; /* of the usual step between rows, at most */
static const float CENTRED = 0.45F;

typedef struct GridCell {
    GridPiece *top;
    float upper, lower;    /* the baselines of its first and last lines */
    size_t company;        /* the pieces on its first level */
    struct GridCell *next; /* of its band */
} GridCell;

typedef VEC(GridCell) GridCells;

typedef struct {
    float upper, lower;
    uint64_t columns; /* a bit for each that has a cell of this band alone */
    GridCell *cells;  /* those cells */
} Band;

typedef VEC(Band) Bands;

static uint64_t bits_of(GridRange columns)
{
    uint64_t bits = 0;
    for (size_t i = columns.first; i < columns.end; i++)
        bits |= UINT64_C(1) << i;
    return bits;
}

/* A cell is as wide as its widest line. */
static GridCells list_cells(const Grid *grid)
{
    GridCells cells = {0};
    VEC_EACH (const GridLevel, level, &grid->levels) {
        VEC_EACH (GridPiece, piece, level) {
            const GridPiece *last = piece;
            for (; !piece->above && last->below; last = last->below)
                piece->columns = (GridRange){MIN(piece->columns.first, last->below->columns.first),
                                             MAX(piece->columns.end, last->below->columns.end)};
            if (!piece->above)
                VEC_PUSH(
                    grid->layout->arena, &cells,
                    (GridCell){piece, piece->line.baseline, last->line.baseline, level->count});
        }
    }
    return cells;
}

static int compare_plainness(const void *left, const void *right)
{
    const GridCell *a = left, *b = right;
    int by_height = measures_compare(roundf(a->lower - a->upper), roundf(b->lower - b->upper));
    if (by_height || a->company == b->company)
        return by_height ? by_height : measures_compare(a->upper, b->upper);
    return a->company > b->company ? -1 : 1;
}

static bool meets(const Grid *grid, const GridCell *cell, const Band *band)
{
    float reach = (CORE_TOP + CORE_BOTTOM) * grid->em;
    return cell->upper < band->lower + reach && cell->lower > band->upper - reach;
}

static GridRange bands_met(const Grid *grid, const Bands *bands, const GridCell *cell)
{
    GridRange range = {0};
    while (range.first < bands->count && !meets(grid, cell, &bands->items[range.first]) &&
           bands->items[range.first].lower < cell->upper)
        range.first++;
    for (range.end = range.first;
         range.end < bands->count && meets(grid, cell, &bands->items[range.end]);)
        range.end++;
    return range;
}

static void insert_band(const Grid *grid, Bands *bands, size_t at, Band band)
{
    VEC_PUSH(grid->layout->arena, bands, band);
    for (size_t i = bands->count - 1; i > at; i--)
        bands->items[i] = bands->items[i - 1];
    bands->items[at] = band;
}

static void join_bands(Bands *bands, size_t at)
{
    Band *band = &bands->items[at];
    *band = (Band){MIN(band->upper, band[1].upper), MAX(band->lower, band[1].lower),
                   band->columns | band[1].columns, band->cells};
    GridCell *last = band->cells;
    while (last->next)
        last = last->next;
    last->next = band[1].cells;
    for (size_t i = at + 1; i + 1 < bands->count; i++)
        bands->items[i] = bands->items[i + 1];
    bands->count--;
}

static bool are_ruled_apart(const Grid *grid, const Band *upper, const Band *lower)
{
    VEC_EACH (const Box, column, &grid->columns)
        if (grid_has_rule(grid, box_middle_x(*column), upper->lower, lower->upper))
            return true;
    return false;
}

static bool may_join(const Grid *grid, const Band *upper)
{
    return !(upper->columns & upper[1].columns) && !are_ruled_apart(grid, upper, upper + 1);
}

/* Cells that are set to the top and to the foot of one row lay two bands, which a tall cell joins.
 */
static void add_cell(const Grid *grid, Bands *bands, GridCell *cell)
{
    uint64_t columns = bits_of(cell->top->columns);
    GridRange met = bands->items ? bands_met(grid, bands, cell) : (GridRange){0};
    for (size_t i = met.end; i > met.first + 1; i--) {
        if (may_join(grid, &bands->items[i - 2])) {
            join_bands(bands, i - 2);
            met.end--;
        }
    }
    Band *band = met.end == met.first + 1 ? &bands->items[met.first] : NULL;
    if (band && !(band->columns & columns)) {
        cell->next = band->cells;
        *band = (Band){MIN(band->upper, cell->upper), MAX(band->lower, cell->lower),
                       band->columns | columns, cell};
    } else if (met.end <= met.first + 1) {
        insert_band(grid, bands, met.first + (band && band->upper < cell->upper),
                    (Band){cell->upper, cell->lower, columns, cell});
    }
}

/* A band that lies half way between two others, in columns where they are empty, only has labels
 * that are centred on both. */
static bool is_between(const Grid *grid, const Bands *bands, size_t index, float step)
{
    const Band *band = &bands->items[index];
    float above = band->upper - band[-1].lower, below = band[1].upper - band->lower;
    return !(band->columns & (band[-1].columns | band[1].columns)) &&
           (band[-1].columns & band[1].columns) &&
           MAX(above, below) < MAX(HALF_STEP * step, grid->em);
}

static float usual_step(const Grid *grid, const Bands *bands)
{
    float *steps = NEW_ARRAY(grid->layout->arena, float, bands->count);
    for (size_t i = 1; i < bands->count; i++)
        steps[i - 1] = bands->items[i].upper - bands->items[i - 1].lower;
    measures_sort(steps, bands->count - 1);
    return steps[(bands->count - 1) * 2 / 3];
}

static void drop_half_bands(const Grid *grid, Bands *bands)
{
    float step = usual_step(grid, bands);
    for (size_t i = 1; i + 1 < bands->count; i++) {
        if (!is_between(grid, bands, i, step))
            continue;
        for (size_t k = i; k + 1 < bands->count; k++)
            bands->items[k] = bands->items[k + 1];
        bands->count--;
    }
}

/* Between the same two rules, cells in different columns are one row however they are aligned. */
static void join_within_rules(const Grid *grid, Bands *bands, float head_end)
{
    for (size_t i = bands->count - 1; i-- > 0;) {
        const Band *band = &bands->items[i];
        bool is_closed = (i == 0 || are_ruled_apart(grid, band - 1, band)) &&
                         (i + 2 == bands->count || are_ruled_apart(grid, band + 1, band + 2));
        bool is_head = band[1].upper <= head_end;
        if ((is_head || (is_closed && grid->uprights.count)) && may_join(grid, band))
            join_bands(bands, i);
    }
}

/* The places of the grid, each with the cell that has it. */
typedef struct {
    const Grid *grid;
    const Bands *bands;
    GridPiece **owners;
} Places;

static bool is_free(const Places *places, size_t row, GridRange columns)
{
    for (size_t i = columns.first; i < columns.end; i++)
        if (places->owners[row * places->grid->columns.count + i])
            return false;
    return true;
}

static void take_row(const Places *places, GridPiece *top, size_t row)
{
    for (size_t i = top->columns.first; i < top->columns.end; i++)
        places->owners[row * places->grid->columns.count + i] = top;
    top->rows = top->rows.end ? (GridRange){MIN(top->rows.first, row), MAX(top->rows.end, row + 1)}
                              : (GridRange){row, row + 1};
}

/* A cell that finds no free place becomes more of the one that is in its way. */
static void place_cell(const Places *places, const GridCell *cell)
{
    GridRange met = bands_met(places->grid, places->bands, cell);
    if (met.first == met.end)
        met = (GridRange){met.first - (met.first > 0), MIN(met.end + 1, places->bands->count)};
    GridPiece *top = cell->top;
    for (size_t row = met.first; row < met.end; row++) {
        if (is_free(places, row, top->columns))
            take_row(places, top, row);
        else if (top->rows.end)
            break;
    }
    for (size_t i = top->columns.first; !top->rows.end && !top->above; i++) {
        GridPiece *last = places->owners[met.first * places->grid->columns.count + i];
        while (last && last->below)
            last = last->below;
        if (last) {
            last->below = top;
            top->above = last;
        }
    }
}

/* Whether a cell may grow over the edge between a row and the one above. */
static bool is_open(const Places *places, const GridPiece *top, size_t edge, size_t row)
{
    const Band *band = &places->bands->items[edge];
    return is_free(places, row, top->columns) && edge != places->grid->head_rows &&
           !grid_has_rule(places->grid, box_middle_x(top->line.box), band[-1].lower, band->upper);
}

static bool is_ruled_within(const Places *places, GridRange rows)
{
    const Band *bands = places->bands->items;
    for (size_t row = rows.first + 1; row < rows.end; row++)
        if (!are_ruled_apart(places->grid, &bands[row - 1], &bands[row]))
            return false;
    return true;
}

static const GridPiece *top_of(const GridPiece *piece)
{
    while (piece && piece->above)
        piece = piece->above;
    return piece;
}

/* The row of the cell beside it that is drawn just before it; for a label, just after it. */
static size_t row_drawn_in(const GridPiece *top)
{
    const GridPiece *last = top;
    while (last->below)
        last = last->below;
    const GridPiece *before = top_of(top->drawn_before), *after = top_of(last->drawn_after);
    if (before && before->columns.end <= top->columns.first &&
        before->rows.end == before->rows.first + 1)
        return before->rows.first;
    return after && after->columns.first >= top->columns.end ? after->rows.first : top->rows.first;
}

/* A cell that spans rows is drawn with the first of them, though it is centred on them all. */
static void rise_to_drawn_row(const Places *places, const GridCell *cell)
{
    GridPiece *top = cell->top;
    const Band *bands = places->bands->items;
    GridRange rows = {row_drawn_in(top), top->rows.end};
    if (rows.first >= top->rows.first)
        return;
    for (size_t row = top->rows.first; row > rows.first; row--)
        if (!is_open(places, top, row, row - 1))
            return;
    float foot = cell->upper + cell->lower - bands[rows.first].upper + CENTRED * places->grid->em;
    while (rows.end < places->bands->count && bands[rows.end].lower < foot &&
           is_open(places, top, rows.end, rows.end))
        rows.end++;
    if (bands[rows.end - 1].lower < foot - 3 * CENTRED * places->grid->em)
        return;
    for (size_t row = rows.first; row < rows.end; row++)
        take_row(places, top, row);
}

/* A cell takes the free rows around it if rules part them everywhere else, if they are the head's,
 * or as far as it is a label centred on them. */
static void grow_cell(const Places *places, const GridCell *cell)
{
    GridPiece *top = cell->top;
    const Band *bands = places->bands->items;
    GridRange room = top->rows;
    while (room.first > 0 && is_open(places, top, room.first, room.first - 1))
        room.first--;
    while (room.end < places->bands->count && is_open(places, top, room.end, room.end))
        room.end++;
    bool is_walled = (room.first == 0 || is_free(places, room.first - 1, top->columns) ||
                      are_ruled_apart(places->grid, &bands[room.first - 1], &bands[room.first])) &&
                     (room.end == places->bands->count ||
                      are_ruled_apart(places->grid, &bands[room.end - 1], &bands[room.end]));
    float miss =
        fabsf(bands[room.first].upper + bands[room.end - 1].lower - cell->upper - cell->lower) / 2;
    bool is_centred = is_walled && top->columns.first == 0 && miss < CENTRED * places->grid->em;
    if (!is_ruled_within(places, room) && !is_centred && room.end > places->grid->head_rows)
        return;
    for (size_t row = room.first; row < room.end; row++)
        take_row(places, top, row);
}

void rows_lay(Grid *grid)
{
    GridCells cells = list_cells(grid);
    Bands bands = {0};
    if (!cells.count)
        return;
    qsort(cells.items, cells.count, sizeof(GridCell), compare_plainness);
    for (size_t i = 0; i < cells.count; i++)
        add_cell(grid, &bands, &cells.items[i]);
    float head_end = grid->levels.items[grid->head_levels - 1].items->line.baseline + grid->em / 2;
    drop_half_bands(grid, &bands);
    join_within_rules(grid, &bands, head_end);
    grid->rows = bands.count;
    VEC_EACH (const Band, band, &bands)
        grid->head_rows += band->upper <= head_end;
    Places places = {
        grid, &bands,
        NEW_ARRAY(grid->layout->arena, GridPiece *, bands.count * grid->columns.count)};
    for (size_t row = 0; row < bands.count; row++)
        for (const GridCell *cell = bands.items[row].cells; cell; cell = cell->next)
            take_row(&places, cell->top, row);
    VEC_EACH (const GridCell, cell, &cells)
        if (!cell->top->rows.end)
            place_cell(&places, cell);
    VEC_EACH (const GridCell, cell, &cells)
        if (!cell->top->above)
            rise_to_drawn_row(&places, cell);
    VEC_EACH (const GridCell, cell, &cells)
        if (!cell->top->above)
            grow_cell(&places, cell);
}
