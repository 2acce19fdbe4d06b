/* A path of only horizontal and vertical lines is taken apart, since a table's whole grid may be
 * one path. Any other is one box, merged with the recent drawings that it touches. */
#include "pdf/worker/graphics.h"

#include <math.h>

enum {
    MAX_BOXES = 20000, /* of one kind on a page; a scatter plot can have millions */
    MERGE_WINDOW = 48,
    MAX_PIECES = 512,
    MAX_RECTANGLE_SIDES = 5, /* as it is drawn, with one of no length */
};

/* In points. */
static const float MAX_RULE_WIDTH = 2.5F;
static const float MIN_RULE_LENGTH = 1.8F;
static const float MAX_SKEW = 0.3F;
static const float TOUCH = 1;

static const float BACKGROUND_SHARE = 0.9F; /* of the page's width, and of its height */

/* A path's segments if it is stroked, or its subpaths if it is filled. */
typedef struct {
    fz_matrix matrix;
    bool stroked;
    bool irregular; /* it has curves, slopes or too many pieces */
    bool starting;  /* no line has been drawn since the pen was moved */
    fz_point first, pen;
    size_t count, sides;
    fz_rect *pieces;
} PathPieces;

static bool clip_box(fz_rect area, fz_rect clip, Box *box)
{
    *box = (Box){MAX(area.x0, clip.x0), MAX(area.y0, clip.y0), MIN(area.x1, clip.x1),
                 MIN(area.y1, clip.y1)};
    return box->left <= box->right && box->top <= box->bottom && !box_is_empty(*box);
}

static bool is_rule(Box box)
{
    return MIN(box_width(box), box_height(box)) <= MAX_RULE_WIDTH &&
           MAX(box_width(box), box_height(box)) >=
               MAX(MIN_RULE_LENGTH, 3 * MIN(MIN(box_width(box), box_height(box)), 1));
}

static void keep(Graphics *graphics, Boxes *boxes, Box box)
{
    if (boxes->count < MAX_BOXES)
        VEC_PUSH(graphics->arena, boxes, box);
}

static void add_drawing(Graphics *graphics, Box box)
{
    if (box_width(box) > BACKGROUND_SHARE * graphics->page.x1 &&
        box_height(box) > BACKGROUND_SHARE * graphics->page.y1)
        return;
    Boxes *drawings = &graphics->drawings;
    size_t oldest = drawings->count - MIN(drawings->count, (size_t)MERGE_WINDOW);
    for (size_t i = drawings->count; i-- > oldest;) {
        Box other = drawings->items[i];
        if (box_overlap_x(box, other) >= -TOUCH && box_overlap_y(box, other) >= -TOUCH) {
            box = box_union(box, other);
            drawings->items[i] = drawings->items[--drawings->count];
        }
    }
    keep(graphics, drawings, box);
}

void graphics_add_image(Graphics *graphics, fz_rect area, fz_rect clip)
{
    Box box;
    if (clip_box(area, clip, &box)) /* dvips draws its rules as images */
        keep(graphics, is_rule(box) ? &graphics->rules : &graphics->images, box);
}

void graphics_add_area(Graphics *graphics, fz_rect area, fz_rect clip)
{
    Box box;
    if (!clip_box(area, clip, &box))
        return;
    if (is_rule(box))
        keep(graphics, &graphics->rules, box);
    else
        add_drawing(graphics, box);
}

static void draw_to(PathPieces *walk, fz_point to)
{
    fz_point from = walk->pen;
    walk->pen = to;
    walk->irregular |= (fabsf(to.x - from.x) > MAX_SKEW && fabsf(to.y - from.y) > MAX_SKEW) ||
                       walk->count == MAX_PIECES;
    if (walk->irregular)
        return;
    if (walk->stroked || walk->starting)
        walk->pieces[walk->count++] = (fz_rect){from.x, from.y, from.x, from.y};
    walk->starting = false;
    walk->sides++;
    fz_rect *piece = &walk->pieces[walk->count - 1];
    *piece = fz_include_point_in_rect(*piece, to);
}

static void on_move(fz_context *context, void *state, float x, float y)
{
    (void)context;
    PathPieces *walk = state;
    walk->first = walk->pen = fz_transform_point_xy(x, y, walk->matrix);
    walk->starting = true;
}

static void on_line(fz_context *context, void *state, float x, float y)
{
    (void)context;
    PathPieces *walk = state;
    draw_to(walk, fz_transform_point_xy(x, y, walk->matrix));
}

static void on_curve(fz_context *context, void *state, float x1, float y1, float x2, float y2,
                     float x3, float y3)
{
    (void)context, (void)x1, (void)y1, (void)x2, (void)y2, (void)x3, (void)y3;
    PathPieces *walk = state;
    walk->irregular = true;
}

static void on_close(fz_context *context, void *state)
{
    (void)context;
    PathPieces *walk = state;
    if (walk->pen.x != walk->first.x || walk->pen.y != walk->first.y)
        draw_to(walk, walk->first);
}

static const fz_path_walker WALKER = {on_move, on_line, on_curve, on_close};

bool graphics_is_rectangle(fz_context *context, const fz_path *path, fz_matrix matrix)
{
    fz_rect pieces[MAX_PIECES];
    PathPieces walk = {matrix, .starting = true, .pieces = pieces};
    fz_walk_path(context, path, &WALKER, &walk);
    return !walk.irregular && walk.count == 1 && walk.sides <= MAX_RECTANGLE_SIDES;
}

void graphics_add_path(fz_context *context, Graphics *graphics, const fz_path *path,
                       const fz_stroke_state *stroke, fz_matrix matrix, fz_rect clip)
{
    fz_rect pieces[MAX_PIECES];
    PathPieces walk = {matrix, stroke != NULL, .starting = true, .pieces = pieces};
    fz_walk_path(context, path, &WALKER, &walk);

    float margin = stroke ? stroke->linewidth * fz_matrix_expansion(matrix) / 2 : 0;
    Box box;
    if (!walk.irregular) {
        for (size_t i = 0; i < walk.count; i++)
            graphics_add_area(graphics, fz_expand_rect(pieces[i], margin), clip);
    } else if (clip_box(fz_bound_path(context, path, NULL, matrix), clip, &box)) {
        add_drawing(graphics, box);
    }
}
