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
static const float LOWEST_CLOSE_UNDERLINE = -0.24F;
static const float LOWEST_UNDERLINE = -0.42F;

/* In ems. */
static const float OVERHANG = 0.45F; /* as over a space */
static const float EXACT_OVERHANG = 0.1F;
static const float SHORTEST_MINUS = 0.38F;
static const float LONGEST_MINUS = 1;
static const float MINUS_GAP = 0.26F;

/* Glyphs that are drawn one after another on a level baseline. */
typedef struct {
    Glyph *glyphs;
    size_t count;
} GlyphRow;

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

/* The digit that a stroke is the sign of, or NULL. A fraction's bar has the glyph before under it.
 */
static const Glyph *signed_digit(GlyphRow row, const Glyph *first_on_page, Box stroke)
{
    for (const Glyph *digit = row.glyphs; digit < row.glyphs + row.count; digit++) {
        float gap = (digit->start - stroke.right) / digit->size;
        float length = box_width(stroke) / digit->size;
        bool is_clear = digit == first_on_page || digit[-1].end < stroke.left + JOINT_POINTS ||
                        digit[-1].start > stroke.right;
        if (rune_is_digit(digit->runes[0]) && fabsf(gap) < MINUS_GAP && is_clear &&
            length > SHORTEST_MINUS && length < LONGEST_MINUS)
            return digit;
    }
    return NULL;
}

/* `signs` has, for each glyph, the stroke that is its minus sign. Returns how many were found. */
static size_t read_row(GlyphRow row, const Glyphs *glyphs, const Boxes *strokes, const Box **signs)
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
        const Glyph *digit =
            rise > LOWEST_STRIKE ? signed_digit(row, glyphs->items, *stroke) : NULL;
        if (digit)
            signs[digit - glyphs->items] = stroke;
        found += digit != NULL;
    }
    return found;
}

static void add_signs(Arena *arena, Glyphs *glyphs, const Box *const *signs)
{
    Glyphs all = {0};
    for (size_t i = 0; i < glyphs->count; i++) {
        Glyph digit = glyphs->items[i];
        if (signs[i]) {
            Glyph minus = digit;
            minus.runes[0] = U'−';
            minus.start = signs[i]->left;
            minus.end = digit.start;
            digit.space_before = false;
            VEC_PUSH(arena, &all, minus);
        }
        VEC_PUSH(arena, &all, digit);
    }
    *glyphs = all;
}

void strokes_read(Arena *arena, Glyphs *glyphs, const Boxes *rules)
{
    Boxes strokes = strokes_of(arena, rules);
    if (!strokes.count)
        return;
    const Box **signs = NEW_ARRAY(arena, const Box *, glyphs->count);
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
