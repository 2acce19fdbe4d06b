/* A table runs from its caption to its last rule, or to its last row of several cells. Captions
 * are taken from the top down, so a table that is still free above a caption is likely its own. */
#include "layout/floats/regions.h"

#include <math.h>

enum {
    MIN_ROWS = 2,
    MAX_PREAMBLE_LINES = 4,
    UNCAPTIONED_ROWS = 3,
    UNCAPTIONED_RULES = 2,
};

/* In ems. */
static const float CAPTION_GAP = 3.5F;
static const float ROW_GAP = 2.2F;
static const float RULED_ROW_GAP = 4;
static const float GAP_AFTER_RULE = 1.25F;
static const float WRAP_GAP = 0.5F; /* between the lines of a cell */
static const float NOTE_GAP = 1.1F;
static const float NARROW_CELL_GAP = 0.8F;
static const float LEAST_RULE = 6;
static const float TALLEST_CELL = 10;
static const float SIDE_GAP = 8;
static const float SMALLER = 0.05F; /* by which notes are smaller than the running text */
static const float INSET = 0.2F;

static bool is_long_rule(const Sheet *sheet, const SheetMark *mark)
{
    return mark->kind == MARK_RULE && box_width(mark->box) > LEAST_RULE * sheet->em;
}

static bool has_cells(const SheetMark *mark)
{
    const Line *line = mark->line;
    for (size_t i = 1; i < line->words.count; i++)
        if (line->words.items[i].printed->box.left - line->words.items[i - 1].printed->box.right >
            NARROW_CELL_GAP * line->style.size)
            return true;
    return false;
}

/* Whether a line has cells, or stands beside the line before it. */
static bool is_in_row(const SheetMark *mark, const SheetMark *before)
{
    return has_cells(mark) || (before && box_overlap_y(mark->box, before->box) > 0 &&
                               box_overlap_x(mark->box, before->box) < 0);
}

static size_t count_rows(const SheetMarks *marks)
{
    size_t rows = 0;
    const SheetMark *before = NULL;
    for (size_t i = 0; i < marks->count; i++) {
        if (marks->items[i]->kind != MARK_TEXT)
            continue;
        rows += is_in_row(marks->items[i], before);
        before = marks->items[i];
    }
    return rows;
}

/* How far a walk away from the caption has come. */
typedef struct {
    Box reached;
    Box rule;           /* the first long one */
    size_t lines;       /* of text */
    size_t closed;      /* the marks up to the last rule like the first, if text came between */
    size_t rows_after;  /* since then */
    size_t kept;        /* the marks up to the last that is surely in the table */
    bool after_rule;    /* no text has followed `closed` */
    bool crossed_prose; /* which only another rule can make part of the table */
    const SheetMark *last_line;
} Walk;

/* Cells may hold running text, but it stays clear of the ends of the rules. */
static bool is_enclosed(const Sheet *sheet, const Walk *walk, const SheetMark *mark)
{
    float inset = mark->wall == WALL_PROSE ? INSET * sheet->em : -sheet->em;
    return !box_is_empty(walk->rule) && mark->box.left > walk->rule.left + inset &&
           mark->box.right < walk->rule.right - inset;
}

static bool ends_walk(const Sheet *sheet, const Walk *walk, const SheetMark *mark, float gap)
{
    bool is_inner_cell = mark->wall == WALL_NARROW && walk->last_line &&
                         style_same_size(mark->line->style, walk->last_line->line->style) &&
                         !style_same_size(mark->line->style, sheet->layout->body.style) &&
                         mark->box.left > walk->reached.left + CAPTION_GAP * sheet->em &&
                         mark->box.right < walk->reached.right;
    if (mark->wall >= WALL_CAPTION ||
        (mark->wall && !is_inner_cell && !is_enclosed(sheet, walk, mark)))
        return true;
    float widest = box_is_empty(walk->rule) ? ROW_GAP : RULED_ROW_GAP;
    if (walk->after_rule)
        widest = GAP_AFTER_RULE;
    return gap > (walk->lines == 0 ? CAPTION_GAP : widest) * sheet->em;
}

static void step_on_text(const Sheet *sheet, Walk *walk, const SheetMark *mark, size_t index,
                         float gap)
{
    bool is_lone_head = walk->after_rule && walk->last_line &&
                        mark->box.bottom < walk->last_line->box.top &&
                        style_same_size(mark->line->style, walk->last_line->line->style) &&
                        mark->box.left > box_middle_x(walk->rule);
    bool in_row = is_lone_head || is_in_row(mark, walk->last_line);
    bool wraps = walk->kept == index && !walk->after_rule && gap < WRAP_GAP * sheet->em &&
                 walk->lines > 0 && !mark->wall;
    walk->crossed_prose |= mark->wall && !in_row && mark->box.left < walk->rule.left + sheet->em;
    walk->rows_after += in_row;
    if ((in_row || wraps) && !walk->crossed_prose)
        walk->kept = index + 1;
    walk->after_rule = false;
    walk->last_line = mark;
    walk->lines++;
}

/* Shading may reach far beyond a table. */
static void drop_pictures(SheetMarks *marks)
{
    size_t kept = 0;
    for (size_t i = 0; i < marks->count; i++)
        if (marks->items[i]->kind != MARK_PICTURE)
            marks->items[kept++] = marks->items[i];
    marks->count = kept;
}

static void trim_table(const Sheet *sheet, Box caption, Side side, SheetMarks *marks)
{
    Walk walk = {.reached = caption};
    size_t closed_lines = 0;
    for (size_t i = 0; i < marks->count; i++) {
        const SheetMark *mark = marks->items[i];
        float gap = regions_gap(walk.reached, side, mark->box);
        if (ends_walk(sheet, &walk, mark, gap))
            break;
        if (mark->kind != MARK_PICTURE || box_height(mark->box) < TALLEST_CELL * sheet->em)
            walk.reached = box_union(walk.reached, mark->box);
        if (mark->kind == MARK_TEXT) {
            step_on_text(sheet, &walk, mark, i, gap);
        } else if (walk.lines > 0 && sheet_matches_rule(sheet, mark, walk.rule)) {
            walk.closed = walk.kept = i + 1;
            walk.after_rule = true;
            walk.crossed_prose = false;
            walk.rows_after = 0;
            closed_lines = walk.lines;
        } else if (is_long_rule(sheet, mark) && box_width(mark->box) > box_width(walk.rule)) {
            walk.rule = mark->box;
            walk.kept += walk.kept == i;
        } else if (walk.kept == i) {
            walk.kept++;
        }
    }
    /* What lies beyond the last rule is notes, unless it is most of the table, or its head or body.
     */
    bool has_more =
        walk.rows_after > 0 && (side == SIDE_ABOVE ? walk.rows_after == walk.lines - closed_lines
                                                   : closed_lines <= MIN_ROWS);
    bool closed = walk.closed > 0 && !has_more &&
                  (walk.rows_after < MIN_ROWS || 2 * walk.rows_after < walk.lines - closed_lines);
    marks->count = closed ? walk.closed : walk.kept;
    drop_pictures(marks);
}

static SheetMarks table_from(const Sheet *sheet, Box top)
{
    SheetMarks marks = {0};
    for (size_t i = 0; i < sheet->marks.count; i++)
        if (sheet->marks.items[i]->box.top >= top.top &&
            box_overlap_x(sheet->marks.items[i]->box, top) > 0)
            VEC_PUSH(sheet->layout->arena, &marks, sheet->marks.items[i]);
    trim_table(sheet, top, SIDE_BELOW, &marks);
    return marks;
}

static bool is_table(const Sheet *sheet, const SheetMarks *marks)
{
    size_t rules = 0, lines = 0;
    for (size_t i = 0; i < marks->count; i++) {
        rules += is_long_rule(sheet, marks->items[i]);
        lines += marks->items[i]->kind == MARK_TEXT;
    }
    return count_rows(marks) >= MIN_ROWS || (rules >= 2 && lines > 0);
}

static bool is_ruled(const Sheet *sheet, const SheetMarks *marks)
{
    for (size_t i = 0; i < marks->count; i++)
        if (is_long_rule(sheet, marks->items[i]))
            return true;
    return false;
}

/* A caption in the margin starts level with its table's top rule, or with its shaded head. */
static SheetMarks search_beside(const Sheet *sheet, Box caption)
{
    Box top = {0};
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (mark->kind != MARK_TEXT && !mark->wall && box_overlap_x(mark->box, caption) < 0 &&
            fabsf(mark->box.top - caption.top) < sheet->em &&
            (box_is_empty(top) || box_overlap_x(top, mark->box) > -1))
            top = box_union(top,
                            (Box){mark->box.left, mark->box.top, mark->box.right, mark->box.top});
    }
    bool is_beside = -box_overlap_x(top, caption) < SIDE_GAP * sheet->em &&
                     box_width(top) > 2 * box_width(caption);
    return is_beside ? table_from(sheet, top) : (SheetMarks){0};
}

/* The boxed table that the caption is nearest to, above or below; or that has it inside. */
static SheetMarks search_frames(const Sheet *sheet, Box caption)
{
    Boxes frames = tables_frames(sheet);
    const Box *nearest = NULL;
    float least = CAPTION_GAP * sheet->em;
    VEC_EACH (const Box, frame, &frames) {
        bool is_above = frame->bottom < caption.bottom;
        float gap = -box_overlap_y(*frame, caption) + (is_above ? 0 : -sheet->em / 2);
        if (box_overlap_x(*frame, caption) > 0 && gap < least) {
            least = gap;
            nearest = frame;
        }
    }
    return nearest ? tables_within(sheet, *nearest) : (SheetMarks){0};
}

static SheetMarks search_by_rows(const Sheet *sheet, const Caption *caption)
{
    SheetMarks beside = search_beside(sheet, caption->box);
    if (count_rows(&beside) >= MIN_ROWS && box_width(marks_bounds(&beside)) > sheet->width / 2)
        return beside;
    SheetMarks above = regions_search(sheet, caption, SIDE_ABOVE, trim_table);
    SheetMarks below = regions_search(sheet, caption, SIDE_BELOW, trim_table);
    if (!is_table(sheet, &above))
        return is_table(sheet, &below) ? below : (SheetMarks){0};
    if (!is_table(sheet, &below))
        return above;
    if ((count_rows(&above) < MIN_ROWS) != (count_rows(&below) < MIN_ROWS))
        return count_rows(&above) < MIN_ROWS ? below : above;
    if (is_ruled(sheet, &above) != is_ruled(sheet, &below))
        return is_ruled(sheet, &above) ? above : below;
    float up = regions_gap(caption->box, SIDE_ABOVE, marks_bounds(&above));
    float down = regions_gap(caption->box, SIDE_BELOW, marks_bounds(&below));
    return up < down + sheet->em / 2 ? above : below;
}

static size_t count_lines(const SheetMarks *marks)
{
    size_t lines = 0;
    for (size_t i = 0; i < marks->count; i++)
        lines += marks->items[i]->kind == MARK_TEXT;
    return lines;
}

/* A frame may hold only some of the columns, or lie on the wrong side of the caption. */
SheetMarks tables_region(const Sheet *sheet, const Caption *caption)
{
    SheetMarks walked = search_by_rows(sheet, caption), framed = search_frames(sheet, caption->box);
    bool is_same = !walked.count || box_overlap_y(marks_bounds(&walked), marks_bounds(&framed)) > 0;
    return is_same && 4 * count_lines(&framed) > 3 * count_lines(&walked) ? framed : walked;
}

static bool has_text_close_by(const Sheet *sheet, const SheetMarks *marks, size_t rule, Side side)
{
    return rule + 1 < marks->count &&
           regions_gap(marks->items[rule]->box, side, marks->items[rule + 1]->box) <
               NOTE_GAP * sheet->em;
}

/* Code lies between the rule at its caption and the next like it, or the next but one if that only
 * sets off its inputs and outputs. */
static void trim_code(const Sheet *sheet, Box caption, Side side, SheetMarks *marks)
{
    Box reached = caption, rule = {0};
    size_t lines = 0, count = 0;
    for (size_t i = 0; i < marks->count; i++) {
        const SheetMark *mark = marks->items[i];
        bool ruled = !box_is_empty(rule);
        float widest = ruled ? RULED_ROW_GAP : NOTE_GAP + (lines == 0 ? NOTE_GAP : 0);
        bool is_heading = !ruled && mark->kind == MARK_TEXT && mark->line->style.bold &&
                          numbering_split(mark->line->text, NULL).depth > 1;
        if (mark->wall >= WALL_CAPTION || (mark->wall == WALL_PROSE && !ruled) || is_heading ||
            regions_gap(reached, side, mark->box) > widest * sheet->em)
            break;
        reached = box_union(reached, mark->box);
        if (lines > 0 && sheet_matches_rule(sheet, mark, rule)) {
            count = i + 1;
            if (lines > MAX_PREAMBLE_LINES || !has_text_close_by(sheet, marks, i, side))
                break;
        }
        if (lines == 0 && is_long_rule(sheet, mark))
            rule = mark->box;
        lines += mark->kind == MARK_TEXT;
        if (count == i && mark->wall != WALL_PROSE)
            count++;
    }
    marks->count = lines >= MIN_ROWS ? count : 0;
}

SheetMarks tables_code_region(const Sheet *sheet, const Caption *caption)
{
    SheetMarks below = regions_search(sheet, caption, SIDE_BELOW, trim_code);
    SheetMarks above = regions_search(sheet, caption, SIDE_ABOVE, trim_code);
    if (below.count == 0 || above.count == 0)
        return below.count ? below : above;
    float up = regions_gap(caption->box, SIDE_ABOVE, marks_bounds(&above));
    float down = regions_gap(caption->box, SIDE_BELOW, marks_bounds(&below));
    return !is_ruled(sheet, &below) && up < down ? above : below;
}

SheetMarks tables_notes(const Sheet *sheet, const SheetMarks *table)
{
    SheetMarks notes = {0};
    Box bounds = marks_bounds(table), reached = bounds;
    for (size_t i = 0; i < sheet->marks.count; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (!sheet_is_level(sheet, mark) || mark->box.top + mark->box.bottom < 2 * bounds.bottom ||
            box_overlap_x(mark->box, bounds) <= 0)
            continue;
        float gap = regions_gap(reached, SIDE_BELOW, mark->box);
        if (mark->wall >= WALL_PROSE || mark->line->style.size > (1 - SMALLER) * sheet->em ||
            gap > (notes.count ? NARROW_CELL_GAP : NOTE_GAP) * sheet->em)
            break;
        VEC_PUSH(sheet->layout->arena, &notes, mark);
        reached = box_union(reached, mark->box);
    }
    return notes;
}

SheetMarks tables_uncaptioned(const Sheet *sheet, size_t index)
{
    const SheetMark *top = sheet->marks.items[index];
    SheetMarks marks = table_from(sheet, top->box);
    size_t rules = 0, rows = count_rows(&marks), lines = 0;
    for (size_t i = 0; i < marks.count; i++) {
        const SheetMark *mark = marks.items[i];
        rules += sheet_matches_rule(sheet, mark, top->box);
        lines += mark->kind == MARK_TEXT;
    }
    bool is_sure = rules >= UNCAPTIONED_RULES && rows >= UNCAPTIONED_ROWS && 2 * rows > lines &&
                   box_overlap_x(marks_bounds(&marks), top->box) >
                       box_width(marks_bounds(&marks)) - 2 * sheet->em;
    return is_sure ? marks : (SheetMarks){0};
}
