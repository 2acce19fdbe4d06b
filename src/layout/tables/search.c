/* Finds the tables that have no caption, by three signs, the surest first: rules that cross to make
 * boxes; rules of one length with rows between them; and rows whose gaps line up. Each find must
 * then read as a table, and not as a chart, a list, a form or two columns of prose. */
#include "layout/tables/tables.h"

#include "layout/floats/regions.h"

#include <math.h>

enum {
    MAX_OPENINGS = 24, /* rules on a page that are tried as the top of a table */
    MIN_BARE_ROWS = 4,
};

/* In ems. */
static const float LEAST_RULE = 8;
static const float ROW_GAP = 1.9F;
static const float HEAD_GAP = 0.9F;
static const float ALIGNED = 0.3F;
static const float CELL_GAP = 0.9F;

typedef enum {
    FOUND_BY_BOXES,
    FOUND_BY_RULES,
    FOUND_BY_GAPS,
} TableSign;

/* What the cells of a grid hold. */
typedef struct {
    size_t cells, numbers, prose;
    size_t full_rows; /* with two cells or more */
    size_t markers;   /* bullets and the like in the first column */
    size_t leaders;
    size_t followers; /* cells after the first column that have one above them */
    size_t aligned; /* those of them that line up with it, as the words of stretched prose do not */
} Census;

/* Numbers may line up by their decimal points. */
static bool line_up(const Grid *grid, const GridPiece *upper, const GridPiece *lower)
{
    Box a = upper->line.box, b = lower->line.box;
    float miss = MIN(MIN(fabsf(a.left - b.left), fabsf(a.right - b.right)),
                     fabsf(box_middle_x(a) - box_middle_x(b)));
    return miss < ALIGNED * grid->em || grid_is_number(lower->line.text);
}

static Census census_of(const Grid *grid)
{
    Census census = {0};
    const GridPiece *uppers[GRID_MAX_COLUMNS] = {0};
    size_t *in_row = NEW_ARRAY(grid->layout->arena, size_t, grid->rows);
    VEC_EACH (const GridLevel, level, &grid->levels) {
        VEC_EACH (const GridPiece, piece, level) {
            if (piece->above)
                continue;
            Str text = piece->line.text;
            const GridPiece **upper = &uppers[piece->columns.first];
            census.followers += *upper && piece->columns.first > 0;
            census.aligned += *upper && piece->columns.first > 0 && line_up(grid, *upper, piece);
            *upper = piece;
            census.cells++;
            census.numbers += piece->columns.first > 0 && grid_is_number(text);
            census.prose += line_is_prose(&piece->line);
            census.markers += piece->columns.first == 0 && piece->line.letters <= 1 &&
                              text.len <= S("(10)").len + 1 && !ascii_is_digit(str_last(text));
            census.leaders += str_contains(text, S(". . .")) || str_contains(text, S("....")) ||
                              str_contains(text, S("___"));
            census.full_rows += ++in_row[piece->rows.first] == 2;
        }
    }
    return census;
}

static bool reads_as_table(const Grid *grid, TableSign sign)
{
    if (grid->rows < 2 || grid->columns.count < 2 || grid->rows + grid->columns.count == 4)
        return false;
    Census census = census_of(grid);
    size_t places = grid->rows * grid->columns.count;
    if (census.full_rows < 2 || 2 * census.full_rows < grid->rows || 3 * census.cells < places)
        return false;
    if (sign == FOUND_BY_BOXES)
        return true;
    bool is_list = grid->columns.count == 2 &&
                   (2 * census.markers > census.full_rows || 2 * census.leaders > grid->rows);
    if (is_list || census.full_rows < MIN_BARE_ROWS - (sign == FOUND_BY_RULES))
        return false;
    if (sign == FOUND_BY_RULES)
        return true;
    bool has_values =
        3 * census.numbers > census.cells && (grid->columns.count > 2 || census.prose == 0);
    return 3 * census.cells > 2 * places && 4 * census.aligned > 3 * census.followers &&
           (has_values || (grid->columns.count > 2 && 4 * census.prose < census.cells &&
                           census.full_rows > MIN_BARE_ROWS));
}

/* A chart has curves or images among its grid lines; a table has only shading. */
static bool is_chart(const Sheet *sheet, Box box)
{
    float drawn = 0;
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (mark->kind != MARK_PICTURE || !box_holds_centre(box, mark->box))
            continue;
        bool is_shade = false;
        VEC_EACH (const Box, shade, &sheet->shades)
            is_shade |= box_holds_centre(mark->box, *shade);
        drawn += is_shade ? 0 : box_width(mark->box) * box_height(mark->box);
    }
    return 4 * drawn > box_width(box) * box_height(box);
}

static bool is_mostly_formulas(const SheetMarks *marks)
{
    size_t relations = 0, lines = 0;
    for (size_t i = 0; i < marks->count; i++) {
        const Line *line = marks->items[i]->line;
        lines += line != NULL;
        relations += line && (line_has_formula(line) || line->letters < 4) &&
                     (str_contains(line->text, S("=")) || str_contains(line->text, S("\\le")));
    }
    return 3 * relations > lines;
}

/* Most trials fail, so their memory is given back. */
static bool passes_trial(const Sheet *sheet, const SheetMarks *marks, TableSign sign)
{
    Layout layout = *sheet->layout;
    layout.arena = arena_new_scratch(layout.arena);
    Sheet copy = *sheet;
    copy.layout = &layout;
    Grid grid = grid_read(&copy, marks, NULL);
    bool is_table = reads_as_table(&grid, sign);
    arena_free(layout.arena);
    return is_table;
}

static bool try_table(const Sheet *sheet, const SheetMarks *marks, TableSign sign,
                      TableParts *parts)
{
    if (marks->count < 2 || is_chart(sheet, marks_bounds(marks)) ||
        (sign == FOUND_BY_GAPS && is_mostly_formulas(marks)))
        return false;
    if (!passes_trial(sheet, marks, sign))
        return false;
    VEC_PUSH(sheet->layout->arena, parts, table_parts_read(sheet, marks, (PlacedBlock){0}, NULL));
    return true;
}

static void search_boxes(const Sheet *sheet, TableParts *parts)
{
    Boxes frames = tables_frames(sheet);
    VEC_EACH (const Box, frame, &frames) {
        SheetMarks marks = tables_within(sheet, *frame);
        (void)try_table(sheet, &marks, FOUND_BY_BOXES, parts);
    }
}

static void search_rules(const Sheet *sheet, TableParts *parts)
{
    for (size_t i = 0, tried = 0; i < sheet->marks.count && tried < MAX_OPENINGS; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (mark->kind != MARK_RULE || mark->wall || box_width(mark->box) < LEAST_RULE * sheet->em)
            continue;
        tried++;
        SheetMarks marks = tables_uncaptioned(sheet, i);
        (void)try_table(sheet, &marks, FOUND_BY_RULES, parts);
    }
}

static bool is_free_text(const Sheet *sheet, const SheetMark *mark)
{
    return sheet_is_level(sheet, mark) && mark->wall < WALL_PROSE;
}

/* A line with cells, or one with a neighbour on its baseline in the same column of the page. */
static bool is_in_row(const Sheet *sheet, size_t index)
{
    const SheetMark *mark = sheet->marks.items[index];
    const Word *words = mark->line->words.items;
    for (size_t i = 1; i < mark->line->words.count; i++)
        if (words[i].printed->box.left - words[i - 1].printed->box.right >
            CELL_GAP * mark->line->style.size)
            return true;
    for (size_t i = index - MIN(index, (size_t)MAX_OPENINGS);
         i < MIN(sheet->marks.count, index + MAX_OPENINGS); i++) {
        const SheetMark *other = sheet->marks.items[i];
        if (i != index && is_free_text(sheet, other) && lines_share_row(other->line, mark->line) &&
            box_overlap_x(other->source->column, mark->source->column) > 0)
            return true;
    }
    return false;
}

/* The marks from a row on, in its column of the page, up to the last row before a gap or prose. */
static SheetMarks run_from(const Sheet *sheet, size_t first, size_t *end)
{
    SheetMarks marks = {0};
    Box reached = sheet->marks.items[first]->box, lane = sheet->marks.items[first]->source->column;
    size_t kept = 0;
    for (size_t i = first; i < sheet->marks.count; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (mark->kind == MARK_PICTURE || box_overlap_x(mark->box, lane) <= 0)
            continue;
        if (mark->wall >= WALL_PROSE || mark->box.top - reached.bottom > ROW_GAP * sheet->em)
            break;
        VEC_PUSH(sheet->layout->arena, &marks, mark);
        reached = box_union(reached, mark->box);
        if (mark->kind == MARK_TEXT && is_in_row(sheet, i)) {
            kept = marks.count;
            *end = i;
        }
    }
    marks.count = kept;
    return marks;
}

/* Heads that stand alone on their lines are close above the first row, and clear of its label. */
static void add_heads(const Sheet *sheet, size_t first, SheetMarks *marks)
{
    Box box = marks_bounds(marks);
    for (size_t i = first; i-- > 0;) {
        SheetMark *mark = sheet->marks.items[i];
        if (mark->kind == MARK_PICTURE || box_overlap_x(mark->box, box) <= 0)
            continue;
        if (mark->wall || box.top - mark->box.bottom > HEAD_GAP * sheet->em ||
            (mark->kind == MARK_TEXT && mark->box.left < box.left + box_width(box) / 5))
            break;
        VEC_PUSH(sheet->layout->arena, marks, mark);
        box.top = MIN(box.top, mark->box.top);
    }
    marks_sort(marks);
}

static void search_gaps(const Sheet *sheet, TableParts *parts)
{
    for (size_t i = 0, tried = 0, skipped = 0; i < sheet->marks.count && tried < MAX_OPENINGS;
         i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (!is_free_text(sheet, mark) || (i < skipped && tried > MAX_OPENINGS / 2) ||
            !is_in_row(sheet, i))
            continue;
        size_t end = i;
        SheetMarks marks = run_from(sheet, i, &end);
        if (marks.count < MIN_BARE_ROWS)
            continue;
        add_heads(sheet, i, &marks);
        tried++;
        skipped = try_table(sheet, &marks, FOUND_BY_GAPS, parts) ? 0 : end;
    }
}

void tables_search(const Sheet *sheet, TableParts *parts)
{
    search_boxes(sheet, parts);
    search_rules(sheet, parts);
    search_gaps(sheet, parts);
}
