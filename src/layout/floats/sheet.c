/* Turns a page's lines and graphics into marks, leaves out the ornaments of its head and foot, and
 * tells which lines are running text, which no float may take. */
#include "layout/floats/sheet.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_BACKDROPS = 64,
    MAX_ORNAMENTS = 64, /* graphics of a page, at each end of a list, that are compared */
};

/* In points. */
static const float RULE_SKEW = 0.6F;
static const float RULE_JOINT = 1.5F;
static const float ORNAMENT_REACH = 9; /* from a running head to the rule that sets it off */
static const float FLUSH = 1.5F;

static const float MARGIN_SHARE = 0.11F; /* of the page's height, at its head and foot */

/* Shares of the column's width. */
static const float PROSE_WIDTH = 0.8F;
static const float NARROW_WIDTH = 0.3F;

/* In ems. */
static const float MIDDLE = 0.28F; /* of a word's box, above its baseline */
static const float BACKDROP_HEIGHT = 3;
static const float WIDEST_INDENT = 2.5F;
static const float LINE_STEP = 1.25F; /* times the leading */

static Box turn(const Sheet *sheet, Box box)
{
    if (sheet->direction == PDF_UPWARD)
        return (Box){sheet->width - box.bottom, box.left, sheet->width - box.top, box.right};
    if (sheet->direction == PDF_DOWNWARD)
        return (Box){box.top, sheet->height - box.right, box.bottom, sheet->height - box.left};
    return box;
}

Box sheet_to_page(const Sheet *sheet, Box box)
{
    if (sheet->direction == PDF_UPWARD)
        return (Box){box.top, sheet->width - box.right, box.bottom, sheet->width - box.left};
    if (sheet->direction == PDF_DOWNWARD)
        return (Box){sheet->height - box.bottom, box.left, sheet->height - box.top, box.right};
    return box;
}

bool sheet_is_level(const Sheet *sheet, const SheetMark *mark)
{
    return mark->kind == MARK_TEXT && mark->source->direction == sheet->direction;
}

bool sheet_matches_rule(const Sheet *sheet, const SheetMark *mark, Box rule)
{
    return mark->kind == MARK_RULE && fabsf(mark->box.left - rule.left) < sheet->em &&
           fabsf(mark->box.right - rule.right) < sheet->em;
}

LineList sheet_claim(const Sheet *sheet, const SheetMarks *marks)
{
    LineList lines = {0};
    for (size_t i = 0; i < marks->count; i++) {
        SheetMark *mark = marks->items[i];
        mark->wall = mark->wall == WALL_CAPTION ? WALL_CAPTION : WALL_CLAIMED;
        if (mark->kind != MARK_TEXT)
            continue;
        mark->source->role = LINE_FLOAT;
        VEC_PUSH(sheet->layout->arena, &lines, mark->source);
    }
    return lines;
}

Box marks_bounds(const SheetMarks *marks)
{
    Box bounds = {0};
    for (size_t i = 0; i < marks->count; i++)
        bounds = box_union(bounds, marks->items[i]->box);
    return bounds;
}

static int compare_marks(const void *left, const void *right)
{
    Box a = (*(SheetMark *const *)left)->box, b = (*(SheetMark *const *)right)->box;
    if (a.top != b.top)
        return a.top < b.top ? -1 : 1;
    return (a.left > b.left) - (a.left < b.left);
}

void marks_sort(SheetMarks *marks)
{
    if (marks->count > 0)
        qsort((void *)marks->items, marks->count, sizeof(SheetMark *), compare_marks);
}

static SheetMark *add_mark(Sheet *sheet, SheetMark mark)
{
    SheetMark *added = NEW(sheet->layout->arena, SheetMark);
    *added = mark;
    VEC_PUSH(sheet->layout->arena, &sheet->marks, added);
    return added;
}

/* Text that runs across the sheet becomes a single word. */
static const Line *view_of(const Sheet *sheet, const Line *line)
{
    bool level = line->direction == sheet->direction;
    if (level && line->direction == PDF_RIGHTWARD)
        return line;
    Arena *arena = sheet->layout->arena;
    Line *view = NEW(arena, Line);
    view->page = line->page;
    for (size_t i = 0; i < (level ? line->words.count : 1); i++) {
        PdfWord *word = NEW(arena, PdfWord);
        *word = *line->words.items[i].printed;
        word->text = level ? word->text : line->text;
        word->box = turn(sheet, level ? word->box : line->box);
        word->baseline = (word->box.top + word->box.bottom) / 2 + MIDDLE * word->size;
        VEC_PUSH(arena, &view->words, (Word){.printed = word, .drawn = line->words.items[i].drawn});
    }
    line_compose(arena, sheet->layout->pdf, view);
    return view;
}

/* The page between its running head and its running foot. */
static Box type_area(const Sheet *sheet, const PdfPage *page)
{
    const Lines *furniture = &sheet->layout->furniture;
    Box area = {0, 0, page->width, page->height};
    VEC_EACH (const Line, line, furniture) {
        if (line->page != sheet->page || line->direction != PDF_RIGHTWARD || line->letters == 0)
            continue;
        if (line->box.bottom < MARGIN_SHARE * page->height)
            area.top = MAX(area.top, line->box.bottom + ORNAMENT_REACH);
        if (line->box.top > (1 - MARGIN_SHARE) * page->height)
            area.bottom = MIN(area.bottom, line->box.top - ORNAMENT_REACH);
    }
    return area;
}

static bool holds_same(const Boxes *boxes, Box box)
{
    for (size_t i = 0; i < MIN(boxes->count, 2 * (size_t)MAX_ORNAMENTS); i++) {
        Box other = boxes->items[i < MAX_ORNAMENTS ? i : boxes->count - 1 - (i - MAX_ORNAMENTS)];
        if (fabsf(other.left - box.left) + fabsf(other.top - box.top) +
                fabsf(other.right - box.right) + fabsf(other.bottom - box.bottom) <
            FLUSH)
            return true;
    }
    return false;
}

/* A logo or a rule in the margin recurs on the nearby pages of the same hand. */
static bool is_ornament(const Sheet *sheet, Box box)
{
    static const int NEARBY[] = {-4, -2, 2, 4};
    const Pdf *pdf = sheet->layout->pdf;
    float height = pdf->pages.items[sheet->page - 1].height;
    if (box.bottom > MARGIN_SHARE * height && box.top < (1 - MARGIN_SHARE) * height)
        return false;
    size_t pages = 0, found = 0;
    for (size_t i = 0; i < COUNT_OF(NEARBY); i++) {
        int number = sheet->page + NEARBY[i];
        if (number < 2 || (size_t)number > pdf->pages.count)
            continue;
        const PdfPage *page = &pdf->pages.items[number - 1];
        pages++;
        found += holds_same(&page->images, box) || holds_same(&page->drawings, box) ||
                 holds_same(&page->rules, box);
    }
    return found >= 2 && found + 1 >= pages;
}

static void add_pictures(Sheet *sheet, const Boxes *pictures, Box area)
{
    VEC_EACH (const Box, box, pictures) {
        bool is_scan =
            box_width(*box) * box_height(*box) > (1 - MARGIN_SHARE) * sheet->width * sheet->height;
        if (box_holds_centre(area, *box) && !is_scan && !is_ornament(sheet, *box))
            add_mark(sheet, (SheetMark){.kind = MARK_PICTURE, .box = turn(sheet, *box)});
    }
}

static int compare_rules(const void *left, const void *right)
{
    const Box *a = left, *b = right;
    float y = roundf(a->top + a->bottom), other = roundf(b->top + b->bottom);
    if (y != other)
        return y < other ? -1 : 1;
    return (a->left > b->left) - (a->left < b->left);
}

static void add_rules(Sheet *sheet, const Boxes *printed, Box area, Box text)
{
    Boxes rules = {0};
    VEC_EACH (const Box, rule, printed) {
        Box box = turn(sheet, *rule);
        bool is_among_text = rule->bottom > text.top && rule->top < text.bottom;
        if (!box_holds_centre(area, *rule) || (!is_among_text && is_ornament(sheet, *rule)))
            continue;
        if (box_width(box) < box_height(box))
            add_mark(sheet, (SheetMark){.kind = MARK_UPRIGHT, .box = box});
        else
            VEC_PUSH(sheet->layout->arena, &rules, box);
    }
    if (rules.count > 0)
        qsort(rules.items, rules.count, sizeof(Box), compare_rules);
    SheetMark *last = NULL;
    VEC_EACH (const Box, rule, &rules) {
        if (last && box_overlap_y(last->box, *rule) > -RULE_SKEW &&
            box_overlap_x(last->box, *rule) > -RULE_JOINT)
            last->box = box_union(last->box, *rule);
        else
            last = add_mark(sheet, (SheetMark){.kind = MARK_RULE, .box = *rule});
    }
}

static Boxes find_backdrops(const Sheet *sheet)
{
    Boxes backdrops = {0};
    for (size_t i = 0; i < sheet->marks.count && backdrops.count < MAX_BACKDROPS; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (mark->kind == MARK_PICTURE && box_height(mark->box) > BACKDROP_HEIGHT * sheet->em)
            VEC_PUSH(sheet->layout->arena, &backdrops, mark->box);
    }
    return backdrops;
}

static bool is_on_backdrop(const Boxes *backdrops, Box box)
{
    VEC_EACH (const Box, backdrop, backdrops)
        if (box_holds_centre(*backdrop, box) && box_width(*backdrop) > box_width(box))
            return true;
    return false;
}

static bool is_next_line(const Sheet *sheet, const Line *upper, const Line *lower)
{
    float step = lower->baseline - upper->baseline;
    return step > 0 && step < LINE_STEP * sheet->layout->body.leading && lower->cells == 1 &&
           style_same_size(upper->style, lower->style) &&
           fabsf(lower->box.left - upper->box.left) < WIDEST_INDENT * sheet->em;
}

static bool is_wordy(const Sheet *sheet, const Line *line, float width)
{
    return line_is_prose(line) && line->cells == 1 && !line->style.monospaced &&
           box_width(line->box) > width * sheet->layout->body.column_width;
}

/* One full line in the body's type is running text; in other type, or less wide, it takes two. */
static Wall wall_of(const Sheet *sheet, const Line *line, const Line *next)
{
    Style body = sheet->layout->body.style;
    bool body_type = line->style.font == body.font && style_same_size(line->style, body);
    bool runs_on = next && is_next_line(sheet, line, next);
    if (is_wordy(sheet, line, PROSE_WIDTH) && body_type)
        return WALL_PROSE;
    if (!runs_on)
        return WALL_NONE;
    if (is_wordy(sheet, line, PROSE_WIDTH) && is_wordy(sheet, next, PROSE_WIDTH))
        return WALL_NARROW;
    return body_type && is_wordy(sheet, line, NARROW_WIDTH) &&
                   fabsf(line->box.right - next->box.right) < FLUSH
               ? WALL_NARROW
               : WALL_NONE;
}

/* Text that follows a figure's outline changes its margins, and may enter the figure's box. */
static bool wraps_on(const Sheet *sheet, const Line *upper, const Line *line)
{
    const Typography *body = &sheet->layout->body;
    float step = line->baseline - upper->baseline;
    bool runs_on = line_is_prose(line) || !line_ends_sentence(upper);
    return step > 0 && step < LINE_STEP * body->leading && runs_on && line->cells == 1 &&
           style_equal(line->style, body->style) && style_equal(upper->style, body->style) &&
           box_overlap_x(line->box, upper->box) > 0;
}

static void add_lines(Sheet *sheet, Line *lines, size_t count)
{
    Boxes backdrops = find_backdrops(sheet);
    const SheetMark *above = NULL,
                    *running = NULL; /* a caption may be read between two lines of text */
    for (size_t i = 0; i < count; i++) {
        const Line *view = view_of(sheet, &lines[i]);
        SheetMark *mark =
            add_mark(sheet, (SheetMark){MARK_TEXT, view->box, WALL_NONE, view, &lines[i]});
        if (lines[i].role != LINE_TEXT) {
            mark->wall = WALL_CLAIMED;
        } else if (lines[i].direction == PDF_RIGHTWARD && !is_on_backdrop(&backdrops, view->box)) {
            mark->wall = wall_of(sheet, &lines[i], i + 1 < count ? &lines[i + 1] : NULL);
            if (!mark->wall && above && above->wall <= WALL_PROSE &&
                is_next_line(sheet, above->source, &lines[i]))
                mark->wall = above->wall;
        }
        if (!mark->wall && running && wraps_on(sheet, running->source, &lines[i]))
            mark->wall = WALL_PROSE;
        running = mark->wall == WALL_PROSE ? mark : running;
        above = mark;
    }
}

Sheet sheet_read(Layout *layout, size_t first, size_t end, PdfDirection direction)
{
    int number = layout->lines.items[first].page;
    const PdfPage *page = &layout->pdf->pages.items[number - 1];
    bool turned = direction != PDF_RIGHTWARD;
    Sheet sheet = {.layout = layout,
                   .page = number,
                   .direction = direction,
                   .width = turned ? page->height : page->width,
                   .height = turned ? page->width : page->height,
                   .em = layout->body.style.size};
    Box area = type_area(&sheet, page);
    add_pictures(&sheet, &page->images, area);
    add_pictures(&sheet, &page->drawings, area);
    Box text = {0};
    for (size_t i = first; i < end; i++)
        text = box_union(text, layout->lines.items[i].box);
    add_rules(&sheet, &page->rules, area, text);
    VEC_EACH (const Box, shade, &page->shades)
        VEC_PUSH(layout->arena, &sheet.shades, turn(&sheet, *shade));
    add_lines(&sheet, layout->lines.items + first, end - first);
    marks_sort(&sheet.marks);
    return sheet;
}
