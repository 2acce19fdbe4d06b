/* Markdown has one header row and no spans, yet each number must be found by its row and column
 * alone. So a spanning cell is repeated in each of its places, and a head of several rows is
 * joined:
 *
 *     | Site | Mass / wet | Mass / dry |
 *
 * A cell across a whole row of the body names a group of rows, and is written once. */
#include "writers/table.h"

#include "doc/flow.h"
#include "doc/table.h"
#include "writers/inline.h"

typedef struct {
    Buf *out;
    const Block *table; /* the whole of it */
    size_t start, end;  /* the part of its text that is to be written */
    size_t width;
    bool has_rule; /* the line under the head is written */
} TableWriter;

/* Writes what the slice has of the words from `start` to `end`. */
static void write_part(const TableWriter *writer, size_t start, size_t end, Place place)
{
    start = MAX(start, writer->start);
    end = MIN(end, writer->end);
    if (start < end)
        inline_write(writer->out, writer->table, start, end, place);
}

static void end_row(TableWriter *writer)
{
    if (writer->has_rule)
        return;
    writer->has_rule = true;
    buf_add(writer->out, S("\n|"));
    for (size_t i = 0; i < writer->width; i++)
        buf_add(writer->out, S("---|"));
}

static void end_cell(Buf *out)
{
    buf_add(out, str_last(buf_str(out)) == ' ' ? S("|") : S(" |"));
}

static bool is_repeated(const TableWriter *writer, const TableRow *row, size_t column)
{
    const Cell *cell = &row->places.items[column];
    bool names_group =
        cell->columns == writer->width && row->index >= writer->table->shape.header_rows;
    return !table_cell_starts(row, column) && cell->end - cell->start <= TABLE_REPEATED_BYTES &&
           !names_group;
}

static void write_row(TableWriter *writer, const TableRow *row)
{
    Buf *out = writer->out;
    bool is_whole = row->start >= writer->start && row->end <= writer->end;
    buf_add(out, writer->has_rule ? S("\n|") : S("|"));
    for (size_t column = 0; column < (writer->has_rule ? row->places.count : writer->width);
         column++) {
        buf_add_char(out, ' ');
        const Cell *cell = column < row->places.count ? &row->places.items[column] : NULL;
        if (cell && table_cell_starts(row, column))
            write_part(writer, cell->start, cell->end, PLACE_CELL);
        else if (cell && is_whole && is_repeated(writer, row, column))
            inline_write(out, writer->table, cell->start, cell->end, PLACE_CELL);
        end_cell(out);
    }
    end_row(writer);
}

/* Reads the rows of the head, and writes them as one. */
static void write_head(TableWriter *writer, TableRow *row, size_t head_end)
{
    Buf *out = writer->out;
    Buf *heads = NEW_ARRAY(out->arena, Buf, writer->width);
    for (size_t column = 0; column < writer->width; column++)
        heads[column] = buf_new(out->arena);
    while (row->end < head_end && table_next_row(out->arena, row)) {
        for (size_t column = 0; column < row->places.count; column++) {
            const Cell *cell = &row->places.items[column];
            bool is_new = cell->row == row->index &&
                          (cell->column == column || is_repeated(writer, row, column));
            if (!is_new || cell->start == cell->end)
                continue;
            buf_add(&heads[column], heads[column].len ? S(" / ") : S(""));
            inline_write(&heads[column], writer->table, cell->start, cell->end, PLACE_CELL);
        }
    }
    buf_add_char(out, '|');
    for (size_t column = 0; column < writer->width; column++) {
        buf_add_char(out, ' ');
        buf_add(out, buf_str(&heads[column]));
        end_cell(out);
    }
    end_row(writer);
}

static void write_notes(const TableWriter *writer, size_t table_start)
{
    for (Str rest = table_note_text(writer->table); rest.len;) {
        Str note = str_cut(&rest, '\n');
        size_t start = (size_t)(note.ptr - writer->table->text.ptr);
        if (start >= writer->end || start + note.len <= writer->start)
            continue;
        buf_add(writer->out, writer->out->len > table_start ? S("\n\n") : S(""));
        write_part(writer, start, start + note.len, PLACE_LINE_START);
    }
}

void table_write_markdown(Buf *out, const Block *table, bool repeats_head)
{
    const Block *whole = table->whole ? table->whole : table;
    TableWriter writer = {out, whole, table->offset, table->offset + table->text.len,
                          table_width(whole)};
    TableRow row = table_rows(whole);
    size_t rows_start = row.unread.len ? (size_t)(row.unread.ptr - whole->text.ptr) : 0;
    size_t head_end = table_head_end(whole);
    bool has_rows = writer.end > rows_start && writer.start < rows_start + row.unread.len;
    repeats_head = repeats_head && has_rows && writer.start >= head_end;

    size_t table_start = out->len;
    if (repeats_head)
        inline_write(out, whole, 0, whole->caption_len, PLACE_LINE_START);
    else
        write_part(&writer, 0, whole->caption_len, PLACE_LINE_START);
    if (has_rows && out->len > table_start)
        buf_add(out, S("\n\n"));
    if (has_rows && (repeats_head || (writer.start <= rows_start && writer.end >= head_end)))
        write_head(&writer, &row, head_end);
    if (repeats_head && writer.start > head_end + 1)
        buf_add(out, S("\n| " FLOW_GAP " |"));
    while (has_rows && table_next_row(out->arena, &row) && row.start < writer.end)
        if (row.end > writer.start)
            write_row(&writer, &row);
    write_notes(&writer, table_start);
}
