/* Puts each page's lines in reading order.
 *
 * A gutter is an upright line with running text on both sides. What crosses it, such as a title or
 * a wide table, cuts the page into bands; a band is read left side first, and each side may have a
 * gutter of its own. Within a column, lines go from top to bottom, but those drawn together stay
 * together, which keeps the parts of a formula in the author's order. Text that is
 * wrapped round a figure makes false bands and gutters, and the order of drawing shows them up. */
#include "layout/steps.h"

#include <math.h>
#include <stdlib.h>

enum {
    GUTTER_POSITIONS = 256, /* that are tried across a region */
    MAX_SPLITS = 3,
    MIN_COLUMN_LINES = 2,
    MAX_LEADING_ON = 4,
    MIN_FLOW_LINES = 6, /* of running text, for it to be flowing past something */
    MAX_FLOWS = 32,
    PROSE_WEIGHT = 4, /* a line of running text says more of a gutter than a label in a chart */
};

static const float BAND_GAP = 2.0F;    /* ems of white right across a region */
static const float HEADING_GAP = 1.0F; /* the same, above a line that is larger */
static const float OVERFULL = 0.08F;   /* a share of a line's width */
static const float HEADING_SIZE = 1.05F;
static const float RUN_REACH = 1.5F;    /* ems between lines that are drawn together */
static const float INSET_MARGIN = 2.0F; /* ems of text that go on above and below an inset */

typedef struct {
    Line *line;
    float key; /* what it is being sorted by; ties go by the order of drawing */
} Slot;

typedef struct {
    Slot *slots;
    size_t count;
} Region;

static void order_region(Region region, int splits);

static Region part_of(Region region, size_t start, size_t end)
{
    return (Region){region.slots + start, end - start};
}

static int compare_slots(const void *left, const void *right)
{
    const Slot *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static void sort_region(Region region)
{
    qsort(region.slots, region.count, sizeof(Slot), compare_slots);
}

static void sort_as_drawn(Region region)
{
    for (size_t i = 0; i < region.count; i++)
        region.slots[i].key = 0;
    sort_region(region);
}

static Box bounds_of(Region region)
{
    Box bounds = {0};
    for (size_t i = 0; i < region.count; i++)
        bounds = box_union(bounds, region.slots[i].line->box);
    return bounds;
}

/* Turned text has no top to go by, so it is read as it is drawn. */
static bool is_drawn_with(const Line *line, Slot before)
{
    if (line->direction != PDF_RIGHTWARD && line->direction == before.line->direction)
        return true;
    bool beside = fabsf(line->box.left - before.line->box.right) < line->style.size;
    return line->baseline + (beside ? line->style.size : 0) > before.key &&
           box_overlap_y(line->box, before.line->box) > -RUN_REACH * line->style.size;
}

static void order_column(Region column)
{
    Box bounds = bounds_of(column);
    for (size_t i = 0; i < column.count; i++)
        column.slots[i].line->column = bounds;
    sort_as_drawn(column);
    for (size_t i = 0; i < column.count; i++) {
        const Line *line = column.slots[i].line;
        bool together = i > 0 && is_drawn_with(line, column.slots[i - 1]);
        column.slots[i].key = together ? column.slots[i - 1].key : line->box.top;
    }
    sort_region(column);
}

static size_t position_of(Box bounds, float x)
{
    float share = (x - bounds.left) / box_width(bounds);
    return share > 0 ? (size_t)(MIN(share, 1) * (GUTTER_POSITIONS - 1)) : 0;
}

/* For each position, the lines that lie wholly to its left, and wholly to its right. */
typedef struct {
    size_t left[GUTTER_POSITIONS], right[GUTTER_POSITIONS];
} Sides;

static void count_sides(Region region, Box bounds, bool only_prose, Sides *sides)
{
    *sides = (Sides){0};
    for (size_t i = 0; i < region.count; i++) {
        const Line *line = region.slots[i].line;
        if (only_prose && !line_is_prose(line))
            continue;
        size_t after = position_of(bounds, line->box.right) + 1;
        if (after < GUTTER_POSITIONS)
            sides->left[after]++;
        sides->right[position_of(bounds, line->box.left)]++;
    }
    for (size_t x = 1; x < GUTTER_POSITIONS; x++) {
        sides->left[x] += sides->left[x - 1];
        sides->right[GUTTER_POSITIONS - 1 - x] += sides->right[GUTTER_POSITIONS - x];
    }
}

/* Of the positions that divide the running text well, the one that the fewest lines cross. */
static bool find_gutter(Region region, float *gutter)
{
    if (region.count < 2 * (size_t)MIN_COLUMN_LINES)
        return false;
    Box bounds = bounds_of(region);
    Sides prose, all;
    count_sides(region, bounds, true, &prose);
    count_sides(region, bounds, false, &all);
    size_t most = 0, best = 0, best_clear = 0;
    for (size_t x = 0; x < GUTTER_POSITIONS; x++)
        most = MAX(most, MIN(prose.left[x], prose.right[x]));
    for (size_t x = 0; x < GUTTER_POSITIONS; x++) {
        size_t clear = all.left[x] + all.right[x] + PROSE_WEIGHT * (prose.left[x] + prose.right[x]);
        if (2 * MIN(prose.left[x], prose.right[x]) >= most && clear > best_clear) {
            best = x;
            best_clear = clear;
        }
    }
    *gutter = bounds.left + box_width(bounds) * (float)best / (GUTTER_POSITIONS - 1);
    return most >= MIN_COLUMN_LINES;
}

/* A line may poke a little into the gutter, as an overfull one does. */
static bool crosses(const Line *line, float gutter)
{
    float overhang = MIN(gutter - line->box.left, line->box.right - gutter);
    return overhang > MAX(line->style.size, OVERFULL * box_width(line->box));
}

static bool is_right_of(const Line *line, float gutter)
{
    return line->box.left + line->box.right > 2 * gutter;
}

static bool has_two_columns(Region band, float gutter)
{
    bool left = false, right = false;
    for (size_t i = 0; i < band.count; i++) {
        const Line *line = band.slots[i].line;
        if (line_is_prose(line))
            *(is_right_of(line, gutter) ? &right : &left) = true;
    }
    return left && right;
}

/* Text that passes one figure on its right and the next on its left is still one column. */
static bool winds_down(Region band, float gutter)
{
    const Line *last = NULL;
    bool turns_left = false;
    for (size_t i = 0; i < band.count; i++) {
        const Line *line = band.slots[i].line;
        if (!line_is_prose(line))
            continue;
        if (last && (line < last || box_overlap_y(line->box, last->box) > 0))
            return false;
        turns_left |= last && is_right_of(last, gutter) && !is_right_of(line, gutter);
        last = line;
    }
    return turns_left;
}

/* Lines that are drawn one after another, each close under the last. */
typedef struct {
    size_t end; /* in its region */
    Box box;
    size_t prose;
    bool crosses;
} ReadingOrder;

static ReadingOrder flow_from(Region drawn, size_t first, float gutter)
{
    ReadingOrder flow = {.end = first};
    for (const Line *last = NULL; flow.end < drawn.count; flow.end++) {
        const Line *line = drawn.slots[flow.end].line;
        if (last && (line->baseline <= last->baseline || box_overlap_x(line->box, last->box) <= 0 ||
                     line->box.top - last->box.bottom > RUN_REACH * line->style.size))
            break;
        flow.box = box_union(flow.box, line->box);
        flow.prose += line_is_prose(line);
        flow.crosses |= crosses(line, gutter);
        last = line;
    }
    return flow;
}

static bool is_passed_by(const ReadingOrder *flow, const Box *columns, size_t count, float em)
{
    for (size_t i = 0; i < count; i++)
        if (columns[i].top < flow->box.top - INSET_MARGIN * em &&
            columns[i].bottom > flow->box.bottom + INSET_MARGIN * em)
            return true;
    return false;
}

/* A caption or a quotation may lie across the gutter while a column flows past it. Such an inset
 * ends no band, and is read last. Returns the rest of the region. */
static Region set_insets_aside(Region region, float gutter)
{
    sort_as_drawn(region);
    Box columns[MAX_FLOWS];
    size_t count = 0, insets = 0;
    for (ReadingOrder flow = {0}; flow.end < region.count && count < MAX_FLOWS;) {
        flow = flow_from(region, flow.end, gutter);
        if (!flow.crosses && flow.prose >= MIN_FLOW_LINES)
            columns[count++] = flow.box;
    }
    for (size_t i = 0; i < region.count;) {
        ReadingOrder flow = flow_from(region, i, gutter);
        bool inset =
            flow.crosses && is_passed_by(&flow, columns, count, region.slots[i].line->style.size);
        for (; i < flow.end; i++) {
            region.slots[i].key = inset ? 1 : 0;
            insets += inset;
        }
    }
    if (insets > 0) {
        sort_region(region);
        order_column(part_of(region, region.count - insets, region.count));
    }
    return part_of(region, 0, region.count - insets);
}

static void order_sides(Region band, float gutter, int splits)
{
    size_t left = 0;
    for (size_t i = 0; i < band.count; i++) {
        bool right = is_right_of(band.slots[i].line, gutter);
        band.slots[i].key = right ? 1 : 0;
        left += !right;
    }
    sort_region(band);
    order_region(part_of(band, 0, left), splits + 1);
    order_region(part_of(band, left, band.count), splits + 1);
}

/* A few lines set well apart at the end of a band, such as a heading, lead into what follows it. */
static size_t count_leading_on(Region band, float gutter)
{
    for (size_t count = 1; count <= MAX_LEADING_ON && count < band.count; count++) {
        Region tail = part_of(band, band.count - count, band.count);
        const Line *first = tail.slots[0].line, *above = tail.slots[-1].line;
        bool stands_out = first->style.size > HEADING_SIZE * above->style.size;
        float gap = stands_out ? HEADING_GAP : BAND_GAP;
        if (first->box.top - above->box.bottom > gap * first->style.size)
            return has_two_columns(tail, gutter) ? 0 : count;
    }
    return 0;
}

/* A bibliography may start afresh in the left column, under both columns of the text. White space
 * then runs right across, the type changes, and all above it is drawn first. Returns the lines
 * above, or all. */
static size_t count_above_break(Region band, float gutter)
{
    const Line *last_drawn = NULL, *prose = NULL;
    float bottom = -INFINITY;
    for (size_t i = 0; i < band.count; i++) {
        const Line *line = band.slots[i].line;
        bool is_break = prose && line->box.top - bottom > BAND_GAP * prose->style.size &&
                        !style_same_size(prose->style, band.slots[band.count - 1].line->style) &&
                        has_two_columns(part_of(band, i, band.count), gutter);
        for (size_t k = i; is_break && k < band.count; k++)
            is_break = band.slots[k].line > last_drawn;
        if (is_break)
            return i;
        last_drawn = last_drawn && last_drawn > line ? last_drawn : line;
        prose = line_is_prose(line) ? line : prose;
        bottom = MAX(bottom, line->box.bottom);
    }
    return band.count;
}

/* What lies between the bands of one gutter may have another. */
static void order_region(Region region, int splits)
{
    float gutter = 0;
    if (splits >= MAX_SPLITS || !find_gutter(region, &gutter)) {
        order_column(region);
        return;
    }
    region = set_insets_aside(region, gutter);
    for (size_t i = 0; i < region.count; i++)
        region.slots[i].key = region.slots[i].line->baseline;
    sort_region(region);
    size_t done = 0;
    for (size_t first = 0, end = 0; first < region.count; first = ++end) {
        while (end < region.count && !crosses(region.slots[end].line, gutter))
            end++;
        Region band = part_of(region, first, end);
        band.count -= end < region.count ? count_leading_on(band, gutter) : 0;
        if (!has_two_columns(band, gutter) || winds_down(band, gutter))
            continue;
        order_region(part_of(region, done, first), splits + 1);
        size_t above = count_above_break(band, gutter);
        order_sides(part_of(band, 0, above), gutter, splits);
        order_sides(part_of(band, above, band.count), gutter, splits);
        done = first + band.count;
    }
    order_region(part_of(region, done, region.count), done > 0 ? splits + 1 : MAX_SPLITS);
}

void order_lines(Layout *layout)
{
    Lines *lines = &layout->lines;
    Region all = {NEW_ARRAY(layout->arena, Slot, lines->count), lines->count};
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        for (; end < all.count && lines->items[end].page == lines->items[first].page; end++)
            all.slots[end].line = &lines->items[end];
        order_region(part_of(all, first, end), 0);
    }
    Line *ordered = NEW_ARRAY(layout->arena, Line, all.count);
    for (size_t i = 0; i < all.count; i++)
        ordered[i] = *all.slots[i].line;
    *lines = (Lines){ordered, all.count, all.count};
}
