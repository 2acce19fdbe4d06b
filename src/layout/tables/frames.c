/* A frame is a set of rules that touch one another, and that divide their box both ways. */
#include "layout/floats/regions.h"

enum {
    MAX_RULES = 1500
};

static const float TOUCH_POINTS = 2.5F;

typedef struct {
    Box box;
    size_t rules, uprights;
} Frame;

static bool touch(Box a, Box b)
{
    return box_overlap_x(a, b) > -TOUCH_POINTS && box_overlap_y(a, b) > -TOUCH_POINTS;
}

static size_t root_of(size_t *parents, size_t index)
{
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

Boxes tables_frames(const Sheet *sheet)
{
    Arena *arena = sheet->layout->arena;
    SheetMarks rules = {0};
    for (size_t i = 0; i < sheet->marks.count && rules.count < MAX_RULES; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if ((mark->kind == MARK_RULE || mark->kind == MARK_UPRIGHT) && !mark->wall)
            VEC_PUSH(arena, &rules, mark);
    }
    size_t *parents = NEW_ARRAY(arena, size_t, rules.count);
    for (size_t i = 0; i < rules.count; i++) {
        parents[i] = i;
        for (size_t k = 0; k < i; k++)
            if (touch(rules.items[i]->box, rules.items[k]->box))
                parents[root_of(parents, k)] = root_of(parents, i);
    }
    Frame *frames = NEW_ARRAY(arena, Frame, rules.count);
    for (size_t i = 0; i < rules.count; i++) {
        Frame *frame = &frames[root_of(parents, i)];
        frame->box = box_union(frame->box, rules.items[i]->box);
    }
    for (size_t i = 0; i < rules.count; i++) {
        Frame *frame = &frames[root_of(parents, i)];
        Box rule = rules.items[i]->box;
        frame->rules += rules.items[i]->kind == MARK_RULE;
        frame->uprights += rules.items[i]->kind == MARK_UPRIGHT &&
                           rule.left > frame->box.left + sheet->em &&
                           rule.right < frame->box.right - sheet->em;
    }
    Boxes boxes = {0};
    for (size_t i = 0; i < rules.count; i++)
        if (frames[i].rules >= 2 && frames[i].uprights >= 1)
            VEC_PUSH(arena, &boxes, frames[i].box);
    return boxes;
}

SheetMarks tables_within(const Sheet *sheet, Box frame)
{
    SheetMarks marks = {0};
    for (size_t i = 0; i < sheet->marks.count; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (mark->wall < WALL_CAPTION && mark->kind != MARK_PICTURE &&
            box_holds_centre(frame, mark->box))
            VEC_PUSH(sheet->layout->arena, &marks, mark);
    }
    return marks;
}
