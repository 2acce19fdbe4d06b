/* A float is sought twice. First straight above or below its caption, which tells how tall it is;
 * then in the whole lane that is free at that height, since it may be wider than its caption. */
#include "layout/floats/regions.h"

#include <math.h>
#include <stdlib.h>

static const float LEAST_HEIGHT = 3; /* ems */

float regions_gap(Box from, Side side, Box box)
{
    return side == SIDE_ABOVE ? from.top - box.bottom : box.top - from.bottom;
}

SheetMarks regions_within(const Sheet *sheet, Box box)
{
    SheetMarks marks = {0};
    for (size_t i = 0; i < sheet->marks.count; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (mark->wall < WALL_PROSE && box_holds_centre(box, mark->box))
            VEC_PUSH(sheet->layout->arena, &marks, mark);
    }
    return marks;
}

static int compare_bottoms(const void *left, const void *right)
{
    Box a = (*(SheetMark *const *)left)->box, b = (*(SheetMark *const *)right)->box;
    return (a.bottom < b.bottom) - (a.bottom > b.bottom);
}

/* `lane` has the caption's top and bottom. */
static SheetMarks marks_beyond(const Sheet *sheet, Box lane, Side side)
{
    SheetMarks marks = {0};
    for (size_t i = 0; i < sheet->marks.count; i++) {
        SheetMark *mark = sheet->marks.items[i];
        float middle = (mark->box.top + mark->box.bottom) / 2;
        float shared = MIN(box_width(mark->box), box_width(lane)) / 2;
        if ((side == SIDE_ABOVE ? middle < lane.top : middle > lane.bottom - 1) &&
            box_overlap_x(lane, mark->box) >= MIN(shared, 2 * sheet->em))
            VEC_PUSH(sheet->layout->arena, &marks, mark);
    }
    if (side == SIDE_ABOVE && marks.count > 0)
        qsort((void *)marks.items, marks.count, sizeof(SheetMark *), compare_bottoms);
    return marks;
}

static bool is_in_other_half(const Sheet *sheet, Box own, Box other)
{
    float middle = sheet->width / 2, slack = 2 * sheet->em;
    return (own.right < middle + slack && other.left > middle - slack) ||
           (own.left > middle - slack && other.right < middle + slack);
}

/* Where a mark beside a float bounds it, or NAN. Running text does so at its own edge; with another
 * caption the float shares the room. */
static float edge_against(const Sheet *sheet, const SheetMark *mark, bool on_left, Box seed)
{
    bool is_caption = mark->wall == WALL_CAPTION;
    float edge = on_left ? mark->box.right : mark->box.left;
    if (box_overlap_y(mark->box, seed) > 0)
        return is_caption ? (edge + (on_left ? seed.left : seed.right)) / 2 : edge;
    if (!is_caption)
        return NAN;
    Box column = mark->source->column;
    if (box_overlap_x(column, seed) < 0 && sheet->direction == PDF_RIGHTWARD &&
        captions_label(sheet->layout, mark->source).kind == LABEL_TABLE)
        return on_left ? column.right : column.left;
    bool shares_page = is_in_other_half(sheet, seed, mark->box) &&
                       captions_label(sheet->layout, mark->source).text.len;
    return shares_page ? sheet->width / 2 : NAN;
}

static Box free_lane(const Sheet *sheet, Box caption, Box seed)
{
    Box lane = {0, caption.top, sheet->width, caption.bottom};
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (!mark->wall || box_overlap_x(mark->box, caption) > 0 ||
            (mark->wall == WALL_NARROW && box_overlap_x(mark->box, seed) > 0))
            continue;
        bool on_left = mark->box.left < caption.left;
        float edge = edge_against(sheet, mark, on_left, seed);
        if (isnan(edge))
            continue;
        if (on_left)
            lane.left = MAX(lane.left, MIN(edge, caption.left));
        else
            lane.right = MIN(lane.right, MAX(edge, caption.right));
    }
    return lane;
}

SheetMarks regions_search(const Sheet *sheet, const Caption *caption, Side side, Trim *trim)
{
    SheetMarks straight = marks_beyond(sheet, caption->box, side);
    trim(sheet, caption->box, side, &straight);
    Box seed = box_union(caption->box, marks_bounds(&straight));
    if (side == SIDE_ABOVE)
        seed.top = MIN(seed.top, caption->box.top - LEAST_HEIGHT * sheet->em);
    else
        seed.bottom = MAX(seed.bottom, caption->box.bottom + LEAST_HEIGHT * sheet->em);
    SheetMarks marks = marks_beyond(sheet, free_lane(sheet, caption->box, seed), side);
    trim(sheet, caption->box, side, &marks);
    if (marks.count < straight.count)
        marks = straight;
    marks_sort(&marks);
    return marks;
}
