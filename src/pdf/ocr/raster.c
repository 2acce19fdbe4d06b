/* Ink is whatever is darker than mid-grey. Paler pixels beside it count in part, which measures a
 * stroke to a fraction of a pixel. */
#include "pdf/ocr/raster.h"

enum {
    INK = 150,   /* and below */
    PAPER = 215, /* and above */
    PALEST_TEXT = 125,
    LEAST_FRAME_POINTS = 4,
    MOST_FRAME_POINTS = 16, /* high */
    MAX_WORD_WIDTH = 1024,
    STEPS_A_PIXEL = 8,
    MAX_STEM_STEPS = 40 * STEPS_A_PIXEL,
    MAX_RULE_THICKNESS = 10,
    MAX_RULES = 300,
};

static const float SLANT = 0.24F;
static const float SHARPER = 1.04F;

typedef struct {
    size_t left, top, right, bottom;
} Window;

static size_t clamp(float value, size_t limit)
{
    return value > 0 ? (size_t)MIN(value, (float)limit) : 0;
}

static Window window_of(const Raster *raster, Box box)
{
    Window window = {clamp(box.left - 1, raster->width), clamp(box.top, raster->height),
                     clamp(box.right + 2, raster->width), clamp(box.bottom, raster->height)};
    window.right = MIN(window.right, window.left + MAX_WORD_WIDTH);
    return window;
}

/* The median of the runs of ink along each row. */
float raster_stem(const Raster *raster, Box box)
{
    Window window = window_of(raster, box);
    size_t counts[MAX_STEM_STEPS] = {0}, runs = 0;
    for (size_t y = window.top; y < window.bottom; y++) {
        size_t darkness = 0;
        bool has_ink = false;
        for (size_t x = window.left; x < window.right; x++) {
            uint8_t pixel = raster->pixels[y * raster->width + x];
            has_ink |= pixel <= INK;
            darkness += pixel < PAPER ? UINT8_MAX - pixel : 0U;
            if (pixel < PAPER)
                continue;
            counts[MIN(darkness * STEPS_A_PIXEL / UINT8_MAX, MAX_STEM_STEPS - 1U)] += has_ink;
            runs += has_ink;
            darkness = 0;
            has_ink = false;
        }
    }
    size_t steps = 0;
    for (size_t seen = counts[0]; 2 * seen < runs;)
        seen += counts[++steps];
    return (float)steps / STEPS_A_PIXEL;
}

/* Upright strokes pile their ink into few columns. */
static float sharpness(const Raster *raster, Window window, float slant)
{
    int columns[2 * MAX_WORD_WIDTH] = {0};
    for (size_t y = window.top; y < MIN(window.bottom, window.top + MAX_WORD_WIDTH); y++) {
        size_t shift = (size_t)(slant * (float)(y - window.top));
        for (size_t x = window.left; x < window.right; x++)
            columns[x - window.left + shift] += raster->pixels[y * raster->width + x] <= INK;
    }
    float sum = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        sum += (float)columns[i] * (float)columns[i];
    return sum;
}

bool raster_leans(const Raster *raster, Box box)
{
    Window window = window_of(raster, box);
    return sharpness(raster, window, SLANT) > SHARPER * sharpness(raster, window, 0);
}

static void add_run(Arena *arena, Boxes *rules, Box run)
{
    for (size_t i = rules->count; i-- > 0;) {
        if (rules->items[i].bottom >= run.top && box_overlap_x(rules->items[i], run) > 0) {
            rules->items[i] = box_union(rules->items[i], run);
            return;
        }
    }
    if (rules->count < MAX_RULES)
        VEC_PUSH(arena, rules, run);
}

Boxes raster_rules(Arena *arena, const Raster *raster, size_t length)
{
    Boxes rules = {0};
    for (size_t y = 0; y < raster->height; y++) {
        const uint8_t *row = raster->pixels + y * raster->width;
        for (size_t start = 0, end = 0; start < raster->width; start = ++end) {
            while (end < raster->width && row[end] < PAPER)
                end++;
            if (end - start >= length)
                add_run(arena, &rules, (Box){(float)start, (float)y, (float)end, (float)y + 1});
        }
    }
    size_t thin = 0;
    VEC_EACH (const Box, rule, &rules)
        if (box_height(*rule) <= MAX_RULE_THICKNESS)
            rules.items[thin++] = *rule;
    rules.count = thin;
    return rules;
}

static bool is_pale(uint8_t pixel)
{
    return pixel >= PALEST_TEXT && pixel < PAPER;
}

static size_t run_right(const Raster *raster, size_t x, size_t y)
{
    size_t end = x;
    while (end < raster->width && raster->pixels[y * raster->width + end] < PAPER)
        end++;
    return end - x;
}

static size_t run_down(const Raster *raster, size_t x, size_t y)
{
    size_t end = y;
    while (end < raster->height && raster->pixels[end * raster->width + x] < PAPER)
        end++;
    return end - y;
}

/* The pale frame whose upper left corner is at a pixel; else an empty window. */
static Window frame_at(const Raster *raster, size_t x, size_t y, size_t point)
{
    size_t width = run_right(raster, x, y);
    if (width < LEAST_FRAME_POINTS * point)
        return (Window){0};
    size_t inset = (point + 1) / 2,
           height = MIN(run_down(raster, x + inset, y), run_down(raster, x + width - 1 - inset, y));
    bool is_frame =
        height >= (LEAST_FRAME_POINTS + 1) * point && height <= MOST_FRAME_POINTS * point &&
        run_right(raster, x + inset, y + height - 1 - inset) + 2 * inset >= width &&
        is_pale(raster->pixels[(y + inset) * raster->width + x + width / 2]) &&
        is_pale(raster->pixels[(y + height - 1 - inset) * raster->width + x + width / 2]);
    return is_frame ? (Window){x, y, x + width, y + height} : (Window){0};
}

static void bleach(const Raster *raster, Window window, uint8_t *copy)
{
    for (size_t y = window.top - MIN(window.top, 2U); y < MIN(window.bottom + 2, raster->height);
         y++)
        for (size_t x = window.left - MIN(window.left, 2U);
             x < MIN(window.right + 2, raster->width); x++)
            copy[y * raster->width + x] = raster->pixels[y * raster->width + x] < PALEST_TEXT
                                              ? raster->pixels[y * raster->width + x]
                                              : UINT8_MAX;
}

void raster_erase_frames(const Raster *raster, size_t point, uint8_t *copy)
{
    for (size_t y = 0; y < raster->height; y++) {
        const uint8_t *row = raster->pixels + y * raster->width;
        for (size_t x = 1; x < raster->width; x++) {
            Window frame = is_pale(row[x]) && row[x - 1] >= PAPER ? frame_at(raster, x, y, point)
                                                                  : (Window){0};
            if (frame.right)
                bleach(raster, frame, copy);
        }
    }
}
