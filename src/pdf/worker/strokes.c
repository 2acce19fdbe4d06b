/* A stroke marks text when it starts and ends where the text does. The rules of tables and charts
 * pass through and under words too, but reach further. */
#include "pdf/worker/strokes.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_STROKES_A_ROW = 64
};

static const float JOINT_POINTS = 0.5F;

/* In ems above the baseline. */
static const float HIGHEST_STRIKE = 0.48F;
static const float LOWEST_STRIKE = 0.14F;
static const float UNDERSCORE_RISE = 0.08F; /* or as far below */
static const float LOWEST_CLOSE_UNDERLINE = -0.24F;
static const float LOWEST_UNDERLINE = -0.42F;

/* In ems. */
static const float OVERHANG = 0.45F; /* as over a space */
static const float EXACT_OVERHANG = 0.1F;
static const float SHORTEST_MINUS = 0.38F;
static const float LONGEST_MINUS = 1;
static const float SIGN_GAP = 0.26F;
static const float LONGEST_UNDERSCORE = 0.6F;

/* Glyphs that are drawn one after another on a level baseline. */
typedef struct {
    Glyph *glyphs;
    size_t count;
} GlyphRow;

/* A sign that is drawn before a glyph. */
typedef struct {
    Rune rune;
    float start;
} DrawnSign;

static int compare_strokes(const void *left, const void *right)
{
    const Box *a = left, *b = right;
    if (a->top != b->top)
        return a->top < b->top ? -1 : 1;
    return (a->left > b->left) - (a->left < b->left);
}

/* The level rules from the top down, with those that go on from one another joined. */
static Boxes strokes_of(Arena *arena, const Boxes *rules)
{
    Boxes strokes = {0};
    VEC_EACH (const Box, rule, rules)
        if (box_width(*rule) > box_height(*rule))
            VEC_PUSH(arena, &strokes, *rule);
    if (!strokes.count)
        return strokes;
    qsort(strokes.items, strokes.count, sizeof(Box), compare_strokes);
    Box *last = strokes.items;
    for (const Box *next = last + 1; next <= VEC_LAST(&strokes); next++) {
        if (next->top == last->top && next->left < last->right + JOINT_POINTS)
            *last = box_union(*last, *next);
        else
            *++last = *next;
    }
    strokes.count = (size_t)(last - strokes.items) + 1;
    return strokes;
}

static size_t first_below(const Boxes *strokes, float y)
{
    size_t low = 0, high = strokes->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strokes->items[middle].top < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static GlyphRow glyphs_along(GlyphRow row, Box stroke)
{
    GlyphRow along = {0};
    for (Glyph *glyph = row.glyphs; glyph < row.glyphs + row.count; glyph++) {
        float middle = (glyph->start + glyph->end) / 2;
        if (middle < stroke.left || middle > stroke.right)
            continue;
        along.glyphs = along.glyphs ? along.glyphs : glyph;
        along.count = (size_t)(glyph - along.glyphs) + 1;
    }
    return along;
}

static void mark_glyphs(GlyphRow along, Box stroke, float rise)
{
    float overhang =
        MAX(along.glyphs->start - stroke.left, stroke.right - along.glyphs[along.count - 1].end) /
        along.glyphs->size;
    bool strikes = rise > LOWEST_STRIKE && overhang < OVERHANG && along.glyphs->height == 0;
    bool underlines =
        rise < 0 && overhang < (rise > LOWEST_CLOSE_UNDERLINE ? OVERHANG : EXACT_OVERHANG);
    for (size_t i = 0; i < along.count; i++)
        along.glyphs[i].traits |= (strikes ? PDF_STRUCK : 0) | (underlines ? PDF_UNDERLINED : 0);
}

/* The glyph that a stroke stands just before, or NULL. A fraction's bar has the glyph before under
 * it. */
static const Glyph *glyph_after(GlyphRow row, const Glyph *first_on_page, Box stroke)
{
    for (const Glyph *glyph = row.glyphs; glyph < row.glyphs + row.count; glyph++) {
        bool is_clear = glyph == first_on_page || glyph[-1].end < stroke.left + JOINT_POINTS ||
                        glyph[-1].start > stroke.right;
        if (fabsf(glyph->start - stroke.right) < SIGN_GAP * glyph->size && is_clear)
            return glyph;
    }
    return NULL;
}

/* A minus before a digit, or the underscore that TeX draws within a word; else 0. */
static Rune sign_drawn(GlyphRow row, const Glyph *next, Box stroke, float rise)
{
    float length = box_width(stroke) / next->size;
    if (rise > LOWEST_STRIKE)
        return rune_is_digit(next->runes[0]) && length > SHORTEST_MINUS && length < LONGEST_MINUS
                   ? U'−'
                   : 0;
    bool is_within = next > row.glyphs && stroke.left - next[-1].end < SIGN_GAP * next->size;
    return is_within && fabsf(rise) < UNDERSCORE_RISE && length < LONGEST_UNDERSCORE ? '_' : 0;
}

/* `signs` has, for each glyph, the sign that is drawn before it. Returns how many were found. */
static size_t read_row(GlyphRow row, const Glyphs *glyphs, const Boxes *strokes, DrawnSign *signs)
{
    float baseline = row.glyphs->baseline, em = row.glyphs->size;
    size_t first = first_below(strokes, baseline - HIGHEST_STRIKE * em), found = 0;
    for (size_t i = first; i < MIN(strokes->count, first + MAX_STROKES_A_ROW); i++) {
        const Box *stroke = &strokes->items[i];
        float rise = (baseline - (stroke->top + stroke->bottom) / 2) / em;
        if (rise < LOWEST_UNDERLINE)
            break;
        GlyphRow along = glyphs_along(row, *stroke);
        if (along.count) {
            mark_glyphs(along, *stroke, rise);
            continue;
        }
        const Glyph *next = glyph_after(row, glyphs->items, *stroke);
        Rune sign = next ? sign_drawn(row, next, *stroke, rise) : 0;
        if (sign)
            signs[next - glyphs->items] = (DrawnSign){sign, stroke->left};
        found += sign != 0;
    }
    return found;
}

static void add_signs(Arena *arena, Glyphs *glyphs, const DrawnSign *signs)
{
    Glyphs all = {0};
    for (size_t i = 0; i < glyphs->count; i++) {
        Glyph next = glyphs->items[i];
        if (signs[i].rune) {
            Glyph sign = next;
            sign.runes[0] = signs[i].rune;
            sign.rune_count = 1;
            sign.start = signs[i].start;
            sign.end = next.start;
            next.space_before = false;
            VEC_PUSH(arena, &all, sign);
        }
        VEC_PUSH(arena, &all, next);
    }
    *glyphs = all;
}

void strokes_read(Arena *arena, Glyphs *glyphs, const Boxes *rules)
{
    Boxes strokes = strokes_of(arena, rules);
    if (!strokes.count)
        return;
    DrawnSign *signs = NEW_ARRAY(arena, DrawnSign, glyphs->count);
    Glyph *items = glyphs->items;
    size_t found = 0;
    for (size_t first = 0, end = 1; first < glyphs->count; first = end++) {
        while (end < glyphs->count && items[end].baseline == items[first].baseline)
            end++;
        if (items[first].dx == 1)
            found += read_row((GlyphRow){&items[first], end - first}, glyphs, &strokes, signs);
    }
    if (found)
        add_signs(arena, glyphs, signs);
}
