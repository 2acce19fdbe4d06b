/* A shape may come from a damaged library or an edited file, so reading never trusts it: a span is
 * cut to the places that exist and are empty. */
#include "doc/table.h"

#include <stdlib.h>

enum {
    MOST_COLUMNS_SPANNED = 64,  /* a wider span is a typing error, or an attack */
    MOST_COLUMNS_COVERED = 256, /* from above; each adds an empty place to the rows below */
    BYTES_PER_PLACE = 3,        /* as JSON or Markdown writes an empty one */
};

/* Reading */

Str table_row_text(const Block *table)
{
    Str rows = block_content(table);
    for (size_t i = 0; i < table->shape.notes && rows.len; i++) {
        size_t newline = str_find_last(rows, '\n');
        rows.len = newline == STR_NOT_FOUND ? 0 : newline;
    }
    return rows;
}

Str table_note_text(const Block *table)
{
    size_t rows = table_row_text(table).len;
    return str_skip(block_content(table), rows ? rows + 1 : 0);
}

TableRow table_rows(const Block *table)
{
    return (TableRow){table, .unread = table_row_text(table)};
}

/* A cell that starts at this place, and is as large as the shape says. */
static Cell start_cell(TableRow *row, size_t column, Str words)
{
    const TableShape *shape = &row->table->shape;
    size_t start = (size_t)(words.ptr - row->table->text.ptr);
    Cell cell = {start, start + words.len, row->index, column, 1, 1};
    for (; row->spans_read < shape->spans.count; row->spans_read++) {
        const CellSpan *span = &shape->spans.items[row->spans_read];
        if (span->row > cell.row || (span->row == cell.row && span->column > column))
            break;
        if (span->row == cell.row && span->column == column) {
            cell.rows = MAX(span->rows, 1U);
            cell.columns = MAX(span->columns, 1U);
        }
    }
    return cell;
}

/* The cell above or to the left that reaches this place, or NULL. */
static const Cell *covering_cell(const TableRow *row, size_t column, size_t width_above)
{
    const Cell *places = row->places.items;
    if (column < width_above && places[column].row + places[column].rows > row->index)
        return &places[column];
    const Cell *left = column ? &places[column - 1] : NULL;
    return left && left->column + left->columns > column ? left : NULL;
}

bool table_next_row(Arena *arena, TableRow *row)
{
    if (!row->unread.len)
        return false;
    Str line = str_cut(&row->unread, '\n');
    row->index = row->rows_read++;
    row->start = (size_t)(line.ptr - row->table->text.ptr);
    row->end = row->start + line.len;

    size_t width_above = row->places.count;
    size_t column = 0;
    for (size_t start = 0; start <= line.len; column++) {
        size_t end = start;
        while (end < line.len && line.ptr[end] != '\t')
            end++;
        const Cell *covering = end == start ? covering_cell(row, column, width_above) : NULL;
        Cell cell =
            covering ? *covering : start_cell(row, column, (Str){line.ptr + start, end - start});
        if (column < row->places.count)
            row->places.items[column] = cell;
        else
            VEC_PUSH(arena, &row->places, cell);
        start = end + 1;
    }
    row->places.count = column;
    return true;
}

bool table_cell_starts(const TableRow *row, size_t column)
{
    const Cell *cell = &row->places.items[column];
    return cell->row == row->index && cell->column == column;
}

size_t table_width(const Block *table)
{
    Str rows = table_row_text(table);
    size_t widest = 0;
    for (size_t i = 0, width = 1; i < rows.len; i++) {
        width = rows.ptr[i] == '\n' ? 1 : width + (rows.ptr[i] == '\t');
        widest = MAX(widest, width);
    }
    return widest;
}

size_t table_head_end(const Block *table)
{
    size_t end = table->caption_len;
    Str rest = table_row_text(table);
    for (size_t i = 0; i < MAX(table->shape.header_rows, (size_t)1) && rest.len; i++) {
        Str line = str_cut(&rest, '\n');
        end = (size_t)(line.ptr - table->text.ptr) + line.len;
    }
    return end;
}

size_t table_added_size(const Block *table)
{
    Arena *scratch = arena_new();
    size_t width = table_width(table);
    size_t size = 0;
    for (TableRow row = table_rows(table); table_next_row(scratch, &row);) {
        size += width * BYTES_PER_PLACE;
        for (size_t column = 0; column < row.places.count; column++) {
            size_t length = row.places.items[column].end - row.places.items[column].start;
            size += !table_cell_starts(&row, column) && length <= TABLE_REPEATED_BYTES ? length : 0;
        }
    }
    arena_free(scratch);
    return size;
}

/* Building */

static size_t current_row(const TableBuilder *builder)
{
    return builder->kept_before.count - 1;
}

static bool is_covered(const TableBuilder *builder, size_t column)
{
    return column < builder->covered_until.count &&
           builder->covered_until.items[column] > current_row(builder);
}

static void pad_to(TableBuilder *builder, Buf *text, size_t column)
{
    buf_repeat(text, '\t', column - builder->tabs);
    builder->tabs = column;
}

void table_start_row(TableBuilder *builder, Buf *text, bool is_header)
{
    VEC_PUSH(text->arena, &builder->kept_before, (uint32_t)builder->kept);
    builder->column = builder->tabs = 0;
    bool follows_header = builder->header_end >= current_row(builder) || builder->kept == 0;
    if (is_header && follows_header)
        builder->header_end = MAX(builder->header_end, current_row(builder) + 1);
    while (builder->covered_until.count && !is_covered(builder, builder->covered_until.count - 1))
        builder->covered_until.count--;
}

void table_start_cell(TableBuilder *builder, Buf *text, size_t rows, size_t columns)
{
    while (is_covered(builder, builder->column))
        builder->column++;
    pad_to(builder, text, builder->column);
    size_t row = current_row(builder);
    CellSpan span = {(uint32_t)row, (uint32_t)builder->column, (uint32_t)MAX(rows, (size_t)1), 1};
    while (span.columns < MIN(columns, (size_t)MOST_COLUMNS_SPANNED) &&
           !is_covered(builder, span.column + span.columns))
        span.columns++;
    builder->column += span.columns;
    if (builder->column > MOST_COLUMNS_COVERED)
        span.rows = 1;
    if (span.rows > 1 || span.columns > 1)
        VEC_PUSH(text->arena, &builder->shape.spans, span);
    if (span.rows == 1)
        return;

    while (builder->covered_until.count < builder->column)
        VEC_PUSH(text->arena, &builder->covered_until, 0);
    for (size_t column = span.column; column < builder->column; column++)
        builder->covered_until.items[column] = row + span.rows;
}

void table_end_row(TableBuilder *builder, Buf *text, bool is_kept)
{
    size_t width = MAX(builder->column, builder->covered_until.count);
    if (is_kept && width)
        pad_to(builder, text, width - 1);
    builder->kept += is_kept;
}

static uint32_t rows_kept_before(const TableBuilder *builder, size_t row)
{
    return row < builder->kept_before.count ? builder->kept_before.items[row]
                                            : (uint32_t)builder->kept;
}

static int compare_spans(const void *left, const void *right)
{
    const CellSpan *a = left, *b = right;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

TableShape table_finish(const TableBuilder *builder)
{
    TableShape shape = builder->shape;
    shape.header_rows = rows_kept_before(builder, builder->header_end);
    if (shape.header_rows == builder->kept) /* a table is never all head */
        shape.header_rows = MIN(shape.header_rows, (size_t)1);
    shape.spans.count = 0;
    VEC_EACH (const CellSpan, span, &builder->shape.spans) {
        uint32_t row = rows_kept_before(builder, span->row);
        uint32_t rows = rows_kept_before(builder, (size_t)span->row + span->rows) - row;
        if (rows > 1 || (rows == 1 && span->columns > 1))
            shape.spans.items[shape.spans.count++] =
                (CellSpan){row, span->column, rows, span->columns};
    }
    VEC_EACH (const CellSpan, span, &shape.spans) /* a head reaches as far down as its cells */
        if (span->row < shape.header_rows && span->row + span->rows < builder->kept)
            shape.header_rows = MAX(shape.header_rows, (size_t)span->row + span->rows);
    if (shape.spans.count) /* one that started in a dropped row has moved down */
        qsort(shape.spans.items, shape.spans.count, sizeof(CellSpan), compare_spans);
    return shape;
}
