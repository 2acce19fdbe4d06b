/* Writes cells through doc/table.h. A later part loses the rows that only repeat the head. */
#include "layout/tables/tables.h"

#include "base/utf8.h"
#include "doc/table.h"
#include "layout/prose/hyphens.h"

typedef struct {
    const Layout *layout;
    Block *block;
    Buf text;
    TableBuilder builder;
    size_t width;
} TableWriter;

/* For each place of a grid, the cell that covers it. */
static const GridPiece **places_of(const Grid *grid)
{
    size_t width = grid->columns.count;
    const GridPiece **places = NEW_ARRAY(grid->layout->arena, const GridPiece *, grid->rows *width);
    VEC_EACH (const GridLevel, level, &grid->levels)
        VEC_EACH (const GridPiece, top, level)
            for (size_t row = top->rows.first; !top->above && row < top->rows.end; row++)
                for (size_t column = top->columns.first; column < top->columns.end; column++)
                    places[row * width + column] = top;
    return places;
}

/* Weight means something only where it picks out some of the values. */
static bool has_emphasis(const Grid *grid)
{
    size_t bold = 0, all = 0;
    for (size_t i = grid->head_levels; i < grid->levels.count; i++) {
        VEC_EACH (const GridPiece, piece, &grid->levels.items[i]) {
            bold += piece->line.style.bold;
            all++;
        }
    }
    return 4 * bold < 3 * all;
}

static void write_cell(TableWriter *writer, const GridPiece *top, bool with_emphasis)
{
    Block cell = {0};
    Buf text = buf_new(writer->layout->arena);
    for (const GridPiece *piece = top; piece; piece = piece->below) {
        if (piece != top && VEC_LAST(&piece->above->line.words)->formula)
            buf_add_char(&text, ' ');
        else
            hyphens_prepare_join(writer->layout, &text, piece->line.text);
        placed_add_line(writer->layout, &cell, &text, &piece->line, with_emphasis);
    }
    VEC_EACH (const Span, span, &cell.spans)
        VEC_PUSH(writer->layout->arena, &writer->block->spans,
                 (Span){span->type, writer->text.len + span->start,
                        writer->text.len + MIN(span->end, text.len)});
    buf_add(&writer->text, buf_str(&text));
}

static void write_rows(TableWriter *writer, const Grid *grid, size_t first_row, size_t head_rows)
{
    const GridPiece **places = places_of(grid);
    bool with_emphasis = has_emphasis(grid);
    for (size_t row = first_row; row < grid->rows; row++) {
        buf_repeat(&writer->text, '\n', writer->text.len > 0 || row > first_row);
        table_start_row(&writer->builder, &writer->text, row < head_rows);
        for (size_t column = 0; column < writer->width; column++) {
            const GridPiece *top =
                column < grid->columns.count ? places[row * grid->columns.count + column] : NULL;
            if (!top) {
                table_start_cell(&writer->builder, &writer->text, 1, 1);
            } else if (MAX(top->rows.first, first_row) == row && top->columns.first == column) {
                table_start_cell(&writer->builder, &writer->text, top->rows.end - row,
                                 top->columns.end - column);
                write_cell(writer, top, with_emphasis && row >= head_rows);
            }
        }
        table_end_row(&writer->builder, &writer->text, true);
    }
}

static Str words_of_rows(const Grid *grid, size_t rows)
{
    Buf words = buf_new(grid->layout->arena);
    VEC_EACH (const GridLevel, level, &grid->levels)
        VEC_EACH (const GridPiece, top, level)
            for (const GridPiece *piece = top; !top->above && top->rows.first < rows && piece;
                 piece = piece->below)
                buf_add(&words, piece->line.text);
    return utf8_squash(grid->layout->arena, buf_str(&words));
}

/* How many rows of a later part repeat the head of the first. */
static size_t repeated_head(const Grid *first, const Grid *later)
{
    Str head = words_of_rows(first, first->head_rows);
    for (size_t rows = 1; rows <= MIN(later->rows, first->head_rows + 1); rows++)
        if (head.len && str_equal(head, words_of_rows(later, rows)))
            return rows;
    return 0;
}

/* A note starts with its mark, or after a line that stops short. */
static bool starts_note(const LineList *lines, size_t index)
{
    const Line *line = lines->items[index], *last = lines->items[index - 1];
    return !lines_share_row(last, line) && line->direction == PDF_RIGHTWARD &&
           (line->words.items->script == SCRIPT_SUPER ||
            rune_is_any(utf8_first(line->text), U"*∗†‡§¶") ||
            (line_ends_sentence(last) && last->box.right < line->box.right - 4 * line->style.size));
}

static size_t write_notes(TableWriter *writer, const LineList *lines, Map *written)
{
    size_t count = 0;
    for (size_t first = 0, end = 1; first < lines->count; first = end++) {
        while (end < lines->count && !starts_note(lines, end))
            end++;
        LineList own = {lines->items + first, end - first};
        Block note = placed_from_lines(writer->layout, BLOCK_PARAGRAPH, &own).block;
        if (!map_add(writer->layout->arena, written, note.text) ||
            grid_is_continuation_notice(writer->layout->arena, note.text))
            continue;
        buf_add_char(&writer->text, '\n');
        VEC_EACH (const Span, span, &note.spans)
            VEC_PUSH(
                writer->layout->arena, &writer->block->spans,
                (Span){span->type, writer->text.len + span->start, writer->text.len + span->end});
        buf_add(&writer->text, note.text);
        count++;
    }
    return count;
}

/* A caption that is set under its table comes with the last part. */
static PlacedBlock caption_of(const Layout *layout, const TablePart *parts, size_t count)
{
    PlacedBlock placed = parts[0].caption;
    for (size_t i = 1; i < count && grid_is_continuation_notice(layout->arena, placed.block.text);
         i++) {
        placed.block.text = parts[i].caption.block.text;
        placed.block.spans = parts[i].caption.block.spans;
    }
    return placed;
}

PlacedBlock tables_write(const Layout *layout, const TablePart *parts, size_t count)
{
    PlacedBlock placed = caption_of(layout, parts, count);
    Block *block = &placed.block;
    const Grid *first = &parts[count > 1 && !parts[0].grid.rows].grid;
    TableWriter writer = {layout, block, buf_new(layout->arena)};
    buf_add(&writer.text, block->text);
    block->caption_len = block->text.len;
    for (size_t i = 0; i < count; i++)
        writer.width = MAX(writer.width, parts[i].grid.columns.count);
    for (size_t i = 0; i < count; i++) {
        const Grid *grid = &parts[i].grid;
        int page = parts[i].caption.block.page;
        if (page > block->page) {
            block->page_turn = block->last_page ? block->page_turn : writer.text.len + 1;
            block->last_page = page;
        }
        block->is_unsure |= grid->rows && grid->columns.count != writer.width;
        if (grid == first)
            write_rows(&writer, grid, 0, grid->head_rows);
        else
            write_rows(&writer, grid, repeated_head(first, grid), 0);
    }
    block->shape = table_finish(&writer.builder);
    Map written = {0};
    for (size_t i = 0; i < count; i++)
        block->shape.notes += write_notes(&writer, &parts[i].notes, &written);
    block->text = buf_str(&writer.text);
    block->page_turn = MIN(block->page_turn, block->text.len);
    return placed;
}
