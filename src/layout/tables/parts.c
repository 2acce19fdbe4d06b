/* A part goes on from the one before if it has that one's label; or if it has none, heads the
 * column after the one that the other ends, and has the same columns. */
#include "layout/tables/tables.h"

#include "layout/floats/regions.h"

#include <math.h>
#include <stdlib.h>

/* In ems. */
static const float ROW_GAP = 2.5F;
static const float WRAP_GAP = 0.45F;
static const float COLUMN_SLACK = 1.5F;
static const float HEAD_GAP =
    6; /* between a part and the top of the one that it follows, beside it */

static const float FOOT = 0.72F; /* a share of the page, below which a part may break off */

/* Footnotes, and the word "continued", may stand under a part that breaks off. */
static bool has_text_beyond(const Sheet *sheet, Box box, Side side)
{
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (sheet_is_level(sheet, mark) && box_overlap_x(mark->box, box) > 0 &&
            regions_gap(box, side, mark->box) > -1 &&
            !str_contains_nocase(mark->line->text, S("continue")) &&
            (side == SIDE_ABOVE ||
             (mark->wall < WALL_CLAIMED &&
              style_same_size(mark->line->style, sheet->layout->body.style)) ||
             mark->wall == WALL_CAPTION))
            return true;
    }
    return false;
}

TablePart table_parts_read(const Sheet *sheet, const SheetMarks *marks, PlacedBlock caption,
                           const Boxes *columns)
{
    TablePart part = {caption, grid_read(sheet, marks, NULL), .direction = sheet->direction};
    if (columns && part.grid.columns.count != columns->count)
        part.grid = grid_read(sheet, marks, columns);
    part.box = marks_bounds(marks);
    if (!part.grid.rows) {
        part.ends_column = caption.origins.count &&
                           !has_text_beyond(sheet, placed_first_line(&caption)->box, SIDE_BELOW);
        return part;
    }
    LineList lines = sheet_claim(sheet, marks);
    if (!caption.origins.count) {
        part.caption = placed_from_lines(sheet->layout, BLOCK_TABLE, &(LineList){lines.items, 1});
        part.caption.block = (Block){BLOCK_TABLE, .page = sheet->page};
    }
    SheetMarks notes = tables_notes(sheet, marks);
    part.notes = sheet_claim(sheet, &notes);
    Box whole = box_union(part.box, marks_bounds(&notes));
    part.caption.block.box = box_union(part.caption.block.box, sheet_to_page(sheet, whole));
    part.starts_column = !has_text_beyond(sheet, part.box, SIDE_ABOVE);
    part.ends_column =
        whole.bottom > FOOT * sheet->height && !has_text_beyond(sheet, whole, SIDE_BELOW);
    return part;
}

/* Whether each run of a line's words lies in one column, or in the gutters beside it. */
static bool fits_columns(const Line *line, const Boxes *columns)
{
    size_t column = 0;
    VEC_EACH (const Word, word, &line->words) {
        Box box = word->printed->box;
        while (column + 1 < columns->count &&
               box_middle_x(box) >
                   (columns->items[column].right + columns->items[column + 1].left) / 2) {
            bool is_parted = word == line->words.items ||
                             box.left - word[-1].printed->box.right > line->style.size / 2;
            if (!is_parted && box.right > columns->items[column + 1].left)
                return false;
            if (!is_parted)
                break;
            column++;
        }
    }
    float slack = COLUMN_SLACK * line->style.size;
    return line->box.left > columns->items->left - slack &&
           line->box.right < VEC_LAST(columns)->right + 2 * slack;
}

static Boxes shifted(Arena *arena, const Boxes *columns, float shift)
{
    Boxes moved = {NEW_ARRAY(arena, Box, columns->count), columns->count, columns->count};
    for (size_t i = 0; i < columns->count; i++) {
        Box column = columns->items[i];
        moved.items[i] =
            (Box){column.left + shift, column.top, column.right + shift, column.bottom};
    }
    return moved;
}

/* The marks from the head of a lane for as long as they keep to the columns. A few of the cells may
 * run into one another. */
static SheetMarks follow_columns(const Sheet *sheet, const TablePart *before, Box lane,
                                 const Boxes *columns)
{
    SheetMarks marks = {0};
    Box reached = {0};
    size_t kept = 0, rows = 0, misfits = 0;
    for (size_t i = 0; i < sheet->marks.count; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (mark->kind == MARK_PICTURE || box_overlap_x(mark->box, lane) <= 0 ||
            mark->box.top < lane.top)
            continue;
        bool is_text = mark->kind == MARK_TEXT, fits = is_text && fits_columns(mark->line, columns);
        bool is_beside_label = mark->box.left > columns->items->right;
        float gap = marks.count ? (mark->box.top - reached.bottom) / sheet->em : 0;
        misfits += is_text && !fits;
        if (mark->wall >= WALL_PROSE || gap > ROW_GAP ||
            (is_text && (fabsf(mark->line->style.size - before->grid.em) > 1 ||
                         (!fits && (!is_beside_label || misfits > rows + 1)))))
            break;
        bool is_row = fits && (mark->line->cells > 1 || is_beside_label);
        bool wraps = kept > 0 && kept == marks.count && marks.items[kept - 1]->kind == MARK_TEXT &&
                     gap < WRAP_GAP;
        VEC_PUSH(sheet->layout->arena, &marks, mark);
        reached = box_union(reached, mark->box);
        rows += is_row;
        kept = is_row || wraps || (!is_text && rows) ? marks.count : kept;
    }
    marks.count = kept;
    return marks;
}

/* The left edge of the first thing in a lane. */
static float margin_of(const Sheet *sheet, Box lane)
{
    float left = INFINITY, top = INFINITY;
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (mark->kind == MARK_PICTURE || box_overlap_x(mark->box, lane) <= 0 ||
            mark->box.top > top + HEAD_GAP * sheet->em)
            continue;
        top = MIN(top, mark->box.top);
        left = MIN(left, mark->box.left);
    }
    return left;
}

/* The table may stand where it did, or have moved with the margin or to the other column. */
static bool continue_in(const Sheet *sheet, TableParts *parts, const TablePart *before, Box lane)
{
    const float shifts[] = {0, margin_of(sheet, lane) - before->box.left};
    for (size_t i = 0; i < COUNT_OF(shifts) && isfinite(shifts[i]); i++) {
        Boxes columns = shifted(sheet->layout->arena, &before->grid.columns, shifts[i]);
        SheetMarks marks = follow_columns(sheet, before, lane, &columns);
        TablePart part = marks.count ? table_parts_read(sheet, &marks, (PlacedBlock){0}, &columns)
                                     : (TablePart){0};
        if (part.grid.rows) {
            part.starts_column = true;
            VEC_PUSH(sheet->layout->arena, parts, part);
            return true;
        }
    }
    return false;
}

void table_parts_continue(const Sheet *sheet, TableParts *parts, int from_page)
{
    float middle = sheet->width / 2;
    for (size_t i = parts->count; i-- > 0 && parts->items[i].caption.block.page >= from_page;) {
        TablePart before = parts->items[i];
        if (before.caption.block.page != from_page || !before.ends_column ||
            before.direction != sheet->direction || before.grid.columns.count < 2)
            continue;
        bool is_on_left =
            before.box.right<middle + sheet->em, is_on_right = before.box.left> middle - sheet->em;
        Box lane = {0, 0, is_on_right ? middle : sheet->width, sheet->height};
        if (from_page == sheet->page)
            lane.left = middle;
        if ((from_page < sheet->page || is_on_left) && continue_in(sheet, parts, &before, lane))
            return;
    }
}

static bool goes_on(const TablePart *first, const TablePart *last, const TablePart *part)
{
    const Block *caption = &part->caption.block;
    int turned = caption->page - last->caption.block.page;
    if (turned > 1)
        return false;
    if (caption->label.len)
        return str_equal(caption->label, first->caption.block.label);
    bool is_next = turned == 1 || part->box.left > last->box.right;
    return is_next && last->ends_column && part->starts_column &&
           part->direction == last->direction &&
           (part->grid.columns.count == last->grid.columns.count || !last->grid.rows);
}

static int compare_parts(const void *left, const void *right)
{
    size_t a = ((const TablePart *)left)->caption.line,
           b = ((const TablePart *)right)->caption.line;
    return (a > b) - (a < b);
}

void table_parts_join(Layout *layout, const TableParts *parts)
{
    if (!parts->count)
        return;
    qsort(parts->items, parts->count, sizeof(TablePart), compare_parts);
    for (size_t first = 0, end = 1; first < parts->count; first = end++) {
        while (end < parts->count &&
               goes_on(&parts->items[first], &parts->items[end - 1], &parts->items[end]))
            end++;
        VEC_PUSH(layout->arena, &layout->blocks,
                 tables_write(layout, parts->items + first, end - first));
    }
}
