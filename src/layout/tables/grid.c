/* Each printed line is cut into pieces at wide gaps and vertical rules. The lines with the most
 * pieces lay down the columns, and every piece goes to the first column that it covers. Last, the
 * lines of cells that wrap are joined into one row, but never a number to a number. */
#include "layout/tables/grid.h"

#include "base/utf8.h"
#include "layout/lines/baselines.h"
#include "layout/prose/hyphens.h"

#include <stdlib.h>

enum {
    MAX_COLUMNS = 64,
    MAX_RULES = 512, /* of each direction that are looked at */
    MAX_HEAD_LINES = 4,
    MAX_ROW_LINES = 64,
    POSITIONS = 512,    /* across a table, at which text is counted */
    WRAPPED_BYTES = 16, /* a shorter text would not have needed a second line */
    GRID_MIN_BANDS = 4,
    GRID_LINES_A_BAND = 4,
};

/* In ems of the line. */
static const float CELL_GAP = 0.75F;
static const float NUMBER_GAP = 0.4F;  /* wider than the space in "12 345" */
static const float WIDEST_SPACE = 5;   /* in a narrow cell that is justified */
static const float INTERLEAVED = 0.8F; /* lines this close are one row, centred differently */
static const float WRAP_STEP = 1.6F;

typedef struct {
    size_t first, end; /* its words */
    Box box;
} CellPiece;

typedef struct {
    Line line;
    VEC(CellPiece) pieces;
    Buf *cells;
    bool spans;      /* a piece covers several columns */
    bool rule_above; /* of any length */
    size_t band;     /* the rules across the whole table that are above it */
} GridRow;

typedef struct {
    const Sheet *sheet;
    Arena *arena;
    Box bounds;
    Boxes rules, uprights;
    VEC(GridRow) rows;
    Box columns[MAX_COLUMNS]; /* from the left */
    size_t width;
} Grid;

/* Digits, and hardly any letters: "12.5", "(0.3)", "65M". */
static bool is_number(Str text)
{
    size_t digits = 0, letters = 0;
    for (size_t i = 0; i < text.len; i++) {
        digits += ascii_is_digit(text.ptr[i]);
        letters += ascii_is_alpha(text.ptr[i]);
    }
    return digits > 0 && letters <= 1;
}

static bool has_upright_between(const Grid *grid, Box left, Box right)
{
    VEC_EACH (const Box, rule, &grid->uprights)
        if (rule->right > left.right - 1 && rule->left < right.left + 1 &&
            box_overlap_y(*rule, right) > box_height(right) / 2)
            return true;
    return false;
}

static bool starts_piece(const Grid *grid, const Line *line, const CellPiece *piece, size_t index)
{
    const PdfWord *word = line->words.items[index].printed;
    const PdfWord *before = line->words.items[index - 1].printed;
    float gap = (word->box.left - piece->box.right) / line->style.size;
    if (gap > (line->style.monospaced ? 1 : CELL_GAP) ||
        word->box.right < before->box.left - line->style.size)
        return true;
    if (gap > NUMBER_GAP && is_number(before->text) && is_number(word->text))
        return true;
    return gap > NUMBER_GAP / 2 && has_upright_between(grid, piece->box, word->box);
}

static void cut_pieces(const Grid *grid, GridRow *row)
{
    for (size_t i = 0; i < row->line.words.count; i++) {
        if (i == 0 || starts_piece(grid, &row->line, VEC_LAST(&row->pieces), i))
            VEC_PUSH(grid->arena, &row->pieces, (CellPiece){.first = i});
        CellPiece *piece = VEC_LAST(&row->pieces);
        piece->end = i + 1;
        piece->box = box_union(piece->box, row->line.words.items[i].printed->box);
    }
}

static size_t position_of(const Grid *grid, float x)
{
    float share = (x - grid->bounds.left) / box_width(grid->bounds);
    return share > 0 ? (size_t)(MIN(share, 1) * (POSITIONS - 1)) : 0;
}

/* A gap between words is only a stretched space if other lines have text all across it. */
static bool is_stretched_space(const Grid *grid, const size_t *cover, const GridRow *row,
                               const CellPiece *left, const CellPiece *right)
{
    const Word *words = row->line.words.items;
    Str word = words[right->first].printed->text;
    if (right->box.left - left->box.right > WIDEST_SPACE * row->line.style.size ||
        words[left->end - 1].letters < 2 || words[right->first].letters < 2 ||
        !(rune_is_lower(utf8_first(word)) || str_last(word) == '-') ||
        has_upright_between(grid, left->box, right->box))
        return false;
    for (size_t x = position_of(grid, left->box.right); x <= position_of(grid, right->box.left);
         x++)
        if (cover[x] < 2 + grid->rows.count / 8)
            return false;
    return true;
}

static void mend_justified_cells(Grid *grid)
{
    size_t cover[POSITIONS] = {0};
    VEC_EACH (const GridRow, row, &grid->rows)
        VEC_EACH (const CellPiece, piece, &row->pieces)
            for (size_t x = position_of(grid, piece->box.left);
                 x <= position_of(grid, piece->box.right); x++)
                cover[x]++;
    VEC_EACH (GridRow, row, &grid->rows) {
        CellPiece *last = row->pieces.items;
        for (const CellPiece *piece = last + 1; piece <= VEC_LAST(&row->pieces); piece++) {
            if (is_stretched_space(grid, cover, row, last, piece))
                *last = (CellPiece){last->first, piece->end, box_union(last->box, piece->box)};
            else
                *++last = *piece;
        }
        row->pieces.count = (size_t)(last - row->pieces.items) + 1;
    }
}

/* The columns that a box covers are those from `*first` on. With none, `*first` is the next. */
static size_t columns_under(const Grid *grid, Box box, size_t *first)
{
    size_t at = 0;
    while (at < grid->width && grid->columns[at].right <= box.left)
        at++;
    *first = at;
    while (at < grid->width && grid->columns[at].left < box.right)
        at++;
    return at - *first;
}

static void insert_column(Grid *grid, size_t at, Box box)
{
    if (grid->width == MAX_COLUMNS)
        return;
    for (size_t i = grid->width++; i > at; i--)
        grid->columns[i] = grid->columns[i - 1];
    grid->columns[at] = box;
}

static int compare_fullness(const void *left, const void *right)
{
    const GridRow *a = *(const GridRow *const *)left, *b = *(const GridRow *const *)right;
    if (a->pieces.count != b->pieces.count)
        return a->pieces.count > b->pieces.count ? -1 : 1;
    return (a < b) - (a > b);
}

/* Of lines that are equally full the lowest goes first, since heads span columns. */
static void lay_columns(Grid *grid)
{
    const GridRow **rows = NEW_ARRAY(grid->arena, const GridRow *, grid->rows.count);
    for (size_t i = 0; i < grid->rows.count; i++)
        rows[i] = &grid->rows.items[i];
    qsort((void *)rows, grid->rows.count, sizeof(GridRow *), compare_fullness);
    for (size_t i = 0; i < grid->rows.count; i++) {
        VEC_EACH (const CellPiece, piece, &rows[i]->pieces) {
            size_t first = 0, count = columns_under(grid, piece->box, &first);
            if (count == 0)
                insert_column(grid, first, piece->box);
            else if (count == 1 && rows[i]->pieces.count > 1)
                grid->columns[first] = box_union(grid->columns[first], piece->box);
        }
    }
}

/* A bit for each column in which a piece of the line starts. */
static uint64_t columns_used(const Grid *grid, const GridRow *row)
{
    uint64_t used = 0;
    VEC_EACH (const CellPiece, piece, &row->pieces) {
        size_t first = 0;
        columns_under(grid, piece->box, &first);
        if (first < grid->width)
            used |= UINT64_C(1) << first;
    }
    return used;
}

/* A head that is centred over two columns, or set off from its own, makes no column itself. */
static void drop_stray_columns(Grid *grid)
{
    size_t uses[MAX_COLUMNS] = {0};
    uint64_t beside_next = 0;
    VEC_EACH (const GridRow, row, &grid->rows) {
        uint64_t used = columns_used(grid, row);
        beside_next |= used & (used >> 1U);
        for (size_t i = 0; i < grid->width; i++)
            uses[i] += (used >> i) & 1U;
    }
    size_t kept = 0;
    for (size_t i = 0; i < grid->width; i++) {
        bool alone = i > 0 && !((beside_next >> (i - 1)) & 1U);
        bool rare = uses[i] <= 2 && 2 * uses[i] < grid->rows.count;
        bool head_of_next = i + 1 < grid->width && !((beside_next >> i) & 1U) && uses[i + 1] > 2;
        if (!(rare && (alone || (head_of_next && i > 0))))
            grid->columns[kept++] = grid->columns[i];
    }
    grid->width = kept;
}

/* A short rule under a head shows the columns that it spans. */
static Box reach_of(const Grid *grid, const GridRow *row, const CellPiece *piece)
{
    VEC_EACH (const Box, rule, &grid->rules) {
        float drop = rule->top - row->line.baseline;
        if (drop < 0 || drop > row->line.style.size || rule->left > piece->box.left + 1 ||
            rule->right < piece->box.right - 1 || rule->left < grid->columns[0].right)
            continue;
        bool shared = (piece > row->pieces.items && piece[-1].box.right > rule->left) ||
                      (piece < VEC_LAST(&row->pieces) && piece[1].box.left < rule->right);
        if (!shared)
            return *rule;
    }
    return piece->box;
}

static void add_to_cell(const Grid *grid, Buf *cell, Str text)
{
    if (text.len > 0)
        hyphens_prepare_join(grid->sheet->layout, cell, text);
    buf_add(cell, text);
}

static Str cell_text(const GridRow *row, size_t column)
{
    return buf_str(&row->cells[column]);
}

static size_t column_of(const Grid *grid, GridRow *row, Box box)
{
    size_t first = 0, count = columns_under(grid, box, &first);
    row->spans |= count != 1;
    if (count == 0 && first > 0 && row->cells[first - 1].len == 0)
        first--;
    return MIN(first, grid->width - 1);
}

/* Cells that nearly touch part at a space that lies between two columns. */
static bool parts_cells(const Grid *grid, const GridRow *row, size_t index)
{
    const PdfWord *word = row->line.words.items[index].printed;
    const PdfWord *before = row->line.words.items[index - 1].printed;
    float gap = (word->box.left - before->box.right) / row->line.style.size;
    if (gap < (is_number(before->text) && is_number(word->text) ? NUMBER_GAP / 2 : NUMBER_GAP))
        return false;
    size_t left = 0, right = 0;
    size_t count = columns_under(grid, before->box, &left);
    return row->pieces.count > 1 && count > 0 && columns_under(grid, word->box, &right) > 0 &&
           right >= left + count;
}

static void fill_cells(const Grid *grid, GridRow *row)
{
    row->cells = NEW_ARRAY(grid->arena, Buf, grid->width);
    for (size_t i = 0; i < grid->width; i++)
        row->cells[i] = buf_new(grid->arena);
    VEC_EACH (const CellPiece, piece, &row->pieces) {
        for (size_t first = piece->first, end = 0; first < piece->end; first = end) {
            end = first + 1;
            while (end < piece->end && !parts_cells(grid, row, end))
                end++;
            Line part = {.words = {row->line.words.items + first, end - first, end - first}};
            line_compose(grid->arena, grid->sheet->layout->pdf, &part);
            bool whole = first == piece->first && end == piece->end;
            size_t column = column_of(grid, row, whole ? reach_of(grid, row, piece) : part.box);
            if (row->cells[column].len && column + 1 < grid->width && is_number(part.text) &&
                is_number(cell_text(row, column)))
                column++;
            add_to_cell(grid, &row->cells[column], part.text);
        }
    }
}

static void note_rules_above(const Grid *grid, GridRow *row, const GridRow *above)
{
    bool crossed = false;
    VEC_EACH (const Box, rule, &grid->rules) {
        if (rule->top < above->line.baseline || rule->top > row->line.baseline)
            continue;
        bool underlines = rule->top < above->line.baseline + above->line.style.size / 5;
        row->rule_above |= !underlines && box_width(*rule) > 2 * row->line.style.size;
        crossed |= box_width(*rule) > box_width(grid->bounds) * 9 / 10;
    }
    row->band = above->band + crossed;
}

static bool takes_up(Str above, Str cell)
{
    return rune_is_lower(utf8_first(cell)) || ascii_is_any(str_first(cell), "([&") ||
           (above.len > 1 && ascii_is_any(str_last(above), ",-/;&"));
}

/* How the cells of a line stand to those of the row above. */
typedef struct {
    size_t filled, stacked, taken_up, filled_above;
    bool numbers; /* a number would join a number */
    bool wraps;   /* a phrase plainly goes on */
} Fit;

static Fit fit_of(const Grid *grid, const GridRow *above, const GridRow *row)
{
    Fit fit = {0};
    for (size_t i = 0; i < grid->width; i++) {
        Str upper = cell_text(above, i), cell = cell_text(row, i);
        fit.filled += cell.len > 0;
        fit.filled_above += upper.len > 0;
        if (cell.len == 0 || upper.len == 0)
            continue;
        fit.stacked++;
        fit.taken_up += takes_up(upper, cell);
        fit.numbers |= is_number(upper) && is_number(cell) && str_last(upper) != ',';
        fit.wraps |=
            str_last(upper) == ',' || (upper.len >= WRAPPED_BYTES &&
                                       !rune_is_lower(utf8_first(upper)) && takes_up(upper, cell));
    }
    return fit;
}

/* `above` is the row so far, and `row[-1]` its last line. */
static bool continues_row(const Grid *grid, const GridRow *above, const GridRow *row,
                          bool one_band_a_row)
{
    float step = (row->line.baseline - row[-1].line.baseline) / row->line.style.size;
    Fit fit = fit_of(grid, above, row);
    if (row->rule_above || fit.numbers)
        return false;
    if (step < INTERLEAVED)
        return fit.stacked == 0 || fit.taken_up > 0 || fit.stacked < fit.filled_above;
    if (fit.wraps && step <= WRAP_STEP &&
        (row->cells[0].len == 0 || fit.filled < fit.filled_above ||
         takes_up(cell_text(above, 0), cell_text(row, 0))))
        return true;
    if (above->spans && fit.filled > 1)
        return false;
    if (one_band_a_row)
        return true;
    if (step > WRAP_STEP || fit.stacked < fit.filled || row->spans)
        return false;
    if (row->cells[0].len == 0)
        return fit.taken_up > 0 || 2 * fit.filled <= fit.filled_above;
    return takes_up(cell_text(above, 0), cell_text(row, 0)) &&
           (fit.filled < fit.filled_above || fit.taken_up == fit.filled) &&
           box_width(row[-1].pieces.items[0].box) > box_width(grid->columns[0]) / 2;
}

/* The head, and every band of a table that is ruled throughout, is one row. */
static bool band_is_one_row(const Grid *grid, const GridRow *row)
{
    size_t bands = VEC_LAST(&grid->rows)->band + 1;
    if (row->band == 0 && bands > 1 && grid->rows.count > MAX_HEAD_LINES)
        return grid->rows.items[MAX_HEAD_LINES].band > 0;
    if (bands < GRID_MIN_BANDS || grid->rows.count > GRID_LINES_A_BAND * bands)
        return false;
    size_t numbers = 0;
    for (size_t i = 0; i < grid->width; i++)
        numbers +=
            is_number(cell_text(row, i)) &&
            (row[-1].cells[i].len > 0 || (row->cells[0].len > 0 && row[-1].cells[0].len > 0));
    return numbers == 0 && row->pieces.count < grid->width;
}

static void write_rows(const Grid *grid, Buf *out)
{
    const GridRow *end = grid->rows.items + grid->rows.count;
    for (GridRow *head = grid->rows.items, *next = NULL; head < end; head = next) {
        for (next = head + 1; next < end && next - head < MAX_ROW_LINES &&
                              continues_row(grid, head, next, band_is_one_row(grid, next));
             next++)
            for (size_t i = 0; i < grid->width; i++)
                add_to_cell(grid, &head->cells[i], cell_text(next, i));
        if (out->len > 0)
            buf_add_char(out, '\n');
        for (size_t i = 0; i < grid->width; i++) {
            buf_repeat(out, '\t', i > 0);
            buf_add(out, cell_text(head, i));
        }
    }
}

void table_grid_write(const Sheet *sheet, const SheetMarks *marks, Buf *out)
{
    Grid grid = {.sheet = sheet, .arena = sheet->layout->arena, .bounds = marks_bounds(marks)};
    for (size_t i = 0; i < marks->count; i++) {
        const SheetMark *mark = marks->items[i];
        Boxes *rules = mark->kind == MARK_RULE ? &grid.rules : &grid.uprights;
        if ((mark->kind == MARK_RULE || mark->kind == MARK_UPRIGHT) && rules->count < MAX_RULES)
            VEC_PUSH(grid.arena, rules, mark->box);
    }
    Lines lines = baselines_read(sheet, marks);
    if (lines.count == 0)
        return;
    VEC_EACH (const Line, line, &lines) {
        VEC_PUSH(grid.arena, &grid.rows, (GridRow){.line = *line});
        cut_pieces(&grid, VEC_LAST(&grid.rows));
    }
    mend_justified_cells(&grid);
    lay_columns(&grid);
    drop_stray_columns(&grid);
    VEC_EACH (GridRow, row, &grid.rows) {
        fill_cells(&grid, row);
        if (row > grid.rows.items)
            note_rules_above(&grid, row, row - 1);
    }
    write_rows(&grid, out);
}
