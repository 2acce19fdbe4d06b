/* A figure is the graphics between its caption and the nearest running text, with the words among
 * them. It is sought above the caption, then beside it, then below. */
#include "layout/floats/regions.h"

#include <math.h>

/* In ems. */
static const float WIDEST_GAP = 6;      /* between two parts */
static const float LABEL_GAP = 1.3F;    /* from the graphics to words beyond them */
static const float TEXT_GAP = 2.2F;     /* within a figure that is all text */
static const float BODY_SIZE = 0.95F;   /* text of this size may be the body's */
static const float LEAST_SIZE = 2.5F;   /* of graphics that make a figure */
static const float SIDE_GAP = 10;       /* from a caption to a figure beside it */
static const float ORNAMENT_GAP = 0.8F; /* from a figure to a lone rule that is no part of it */

/* A heading, or the end of a paragraph, is as large as the running text and starts where it does.
 */
static bool may_be_body(const Sheet *sheet, const SheetMark *mark)
{
    const Line *line = mark->source;
    return line->direction == PDF_RIGHTWARD && line->style.size > BODY_SIZE * sheet->em &&
           line->letters > 2 && line->box.left < line->column.left + sheet->em &&
           !line->style.monospaced && !line_is_row(line);
}

/* A short sentence of the body is no wall, but nothing beyond it belongs to the figure. A panel's
 * own caption, "(a) Shade.", may stand between two rows. */
static bool is_short_paragraph(const Sheet *sheet, const SheetMark *mark)
{
    return mark->kind == MARK_TEXT && may_be_body(sheet, mark) &&
           str_last(mark->source->text) == '.' &&
           !str_contains(str_slice(mark->source->text, 0, 3), S(")"));
}

static void trim_figure(const Sheet *sheet, Box caption, Side side, SheetMarks *marks)
{
    Box reached = caption, kept = caption;
    size_t count = 0;
    bool drawn = false;
    for (size_t i = 0; i < marks->count; i++) {
        const SheetMark *mark = marks->items[i];
        float gap = regions_gap(reached, side, mark->box),
              beyond = regions_gap(kept, side, mark->box);
        bool inside = drawn && beyond < -box_height(mark->box) / 2;
        if (mark->wall >= WALL_CAPTION || (mark->wall && !inside) || gap > WIDEST_GAP * sheet->em ||
            (drawn && !inside && is_short_paragraph(sheet, mark)))
            break;
        reached = box_union(reached, mark->box);
        if (mark->kind == MARK_TEXT) {
            if (!inside &&
                (may_be_body(sheet, mark) || beyond > (drawn ? LABEL_GAP : TEXT_GAP) * sheet->em))
                continue;
        } else if (mark->kind == MARK_RULE && drawn && gap > ORNAMENT_GAP * sheet->em) {
            continue;
        }
        drawn |= mark->kind == MARK_PICTURE || mark->kind == MARK_UPRIGHT;
        kept = reached;
        count = i + 1;
    }
    marks->count = count;
}

static bool has_graphics(const Sheet *sheet, const SheetMarks *marks)
{
    Box drawn = {0};
    for (size_t i = 0; i < marks->count; i++)
        if (marks->items[i]->kind != MARK_TEXT)
            drawn = box_union(drawn, marks->items[i]->box);
    return MIN(box_width(drawn), box_height(drawn)) > LEAST_SIZE * sheet->em;
}

/* The graphics level with a caption, on the side where they come nearer. */
static Box nearest_beside(const Sheet *sheet, Box caption)
{
    Box lane = {0, caption.top, sheet->width, caption.bottom}, left = {0}, right = {0};
    for (size_t i = 0; i < sheet->marks.count; i++) {
        Box box = sheet->marks.items[i]->box;
        if (!sheet->marks.items[i]->wall || box_overlap_y(box, caption) <= 0)
            continue;
        lane.left = box.right < caption.left ? MAX(lane.left, box.right) : lane.left;
        lane.right = box.left > caption.right ? MIN(lane.right, box.left) : lane.right;
    }
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        Box *side = mark->box.left < caption.left ? &left : &right;
        if (mark->kind == MARK_PICTURE && !mark->wall && box_overlap_y(mark->box, lane) > 0 &&
            box_overlap_x(mark->box, lane) > box_width(mark->box) / 2)
            *side = box_union(*side, mark->box);
    }
    if (box_is_empty(left) || box_is_empty(right))
        return box_union(left, right);
    return box_overlap_x(left, caption) + sheet->em > box_overlap_x(right, caption) ? left : right;
}

/* Grows from there to all that nearly touches. */
static SheetMarks search_beside(const Sheet *sheet, Box caption)
{
    Box box = nearest_beside(sheet, caption);
    size_t count = sheet->marks.count;
    if (box_is_empty(box) || box_overlap_x(box, caption) < -SIDE_GAP * sheet->em)
        return (SheetMarks){0};
    for (size_t step = 0; step < 2 * count; step++) {
        const SheetMark *mark = sheet->marks.items[step < count ? step : 2 * count - 1 - step];
        float reach = (mark->kind == MARK_TEXT ? LABEL_GAP : TEXT_GAP) * sheet->em;
        if (!mark->wall && box_overlap_y(box, mark->box) > -reach &&
            box_overlap_x(box, mark->box) > -reach &&
            !(mark->kind == MARK_TEXT && may_be_body(sheet, mark)) && mark->kind != MARK_RULE)
            box = box_union(box, mark->box);
    }
    return regions_within(sheet, box);
}

SheetMarks figures_region(const Sheet *sheet, const Caption *caption)
{
    SheetMarks above = regions_search(sheet, caption, SIDE_ABOVE, trim_figure);
    SheetMarks beside = search_beside(sheet, caption->box);
    if (has_graphics(sheet, &above)) {
        Box box = marks_bounds(&above);
        bool is_flanked = has_graphics(sheet, &beside) && box_overlap_x(box, caption->box) < 0;
        return is_flanked ? beside : above;
    }
    if (has_graphics(sheet, &beside))
        return beside;
    SheetMarks below = regions_search(sheet, caption, SIDE_BELOW, trim_figure);
    return has_graphics(sheet, &below) && above.count < 3 ? below : above;
}

Box figures_frame(const Sheet *sheet, const Caption *caption, const SheetMarks *figure)
{
    const SheetMark *closing = NULL;
    size_t rules = 0;
    for (size_t i = 0; i < figure->count; i++) {
        if (figure->items[i]->kind != MARK_TEXT) {
            closing = figure->items[i];
            rules++;
        }
    }
    if (rules != 1 || closing->kind != MARK_RULE ||
        fabsf(regions_gap(caption->box, SIDE_ABOVE, closing->box)) > LABEL_GAP * sheet->em)
        return (Box){0};
    Box opening = {0};
    float top = marks_bounds(figure).top;
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (mark->box.bottom > top || box_overlap_x(mark->box, closing->box) <= 0)
            continue;
        if (!mark->wall && sheet_matches_rule(sheet, mark, closing->box))
            opening = mark->box;
        else if (mark->wall >= WALL_CAPTION)
            opening = (Box){0};
    }
    return opening;
}
