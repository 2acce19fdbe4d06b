/* The Unicode algorithm run backwards, for two levels: a line takes the direction of most of its
 * letters, and runs of the other direction, and numbers, are turned round within it. */
#include "pdf/worker/bidi.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    FIRST_HEBREW = 0x590
};

typedef bool GlyphTest(const Glyph *glyph);

static int class_of(const Glyph *glyph)
{
    return utf8proc_get_property(glyph->runes[0])->bidi_class;
}

bool bidi_is_right_to_left(const Glyph *glyph)
{
    return glyph->runes[0] >= FIRST_HEBREW &&
           (class_of(glyph) == UTF8PROC_BIDI_CLASS_R || class_of(glyph) == UTF8PROC_BIDI_CLASS_AL);
}

static bool is_left_to_right(const Glyph *glyph)
{
    int class = class_of(glyph);
    return class == UTF8PROC_BIDI_CLASS_L || class == UTF8PROC_BIDI_CLASS_EN ||
           class == UTF8PROC_BIDI_CLASS_AN;
}

static int compare_centres(const void *left, const void *right)
{
    const Glyph *a = left;
    const Glyph *b = right;
    float difference = (a->start + a->end) - (b->start + b->end);
    return (difference > 0) - (difference < 0);
}

void bidi_sort_visually(Glyph *line, size_t count)
{
    qsort(line, count, sizeof *line, compare_centres);
    for (size_t i = 0; i < count; i++)
        line[i].space_before = false;
}

/* Reverses glyphs, keeping each space between the same two. */
static void reverse(Glyph *run, size_t count)
{
    bool leading_space = run->space_before;
    for (size_t i = 0; i + 1 < count; i++)
        run[i].space_before = run[i + 1].space_before;
    run[count - 1].space_before = leading_space;
    for (size_t i = 0; i < count / 2; i++) {
        Glyph kept = run[i];
        run[i] = run[count - 1 - i];
        run[count - 1 - i] = kept;
    }
}

/* Reverses each run that starts and ends with a `member`, and holds no `stranger`. */
static void reverse_runs(Glyph *line, size_t count, GlyphTest *member, GlyphTest *stranger)
{
    for (size_t first = 0; first < count; first++) {
        if (!member(&line[first]))
            continue;
        size_t last = first;
        for (size_t i = first; i < count && !stranger(&line[i]); i++)
            if (member(&line[i]))
                last = i;
        reverse(&line[first], last - first + 1);
        first = last;
    }
}

void bidi_order_logically(Glyph *line, size_t count)
{
    size_t leftward = 0;
    size_t rightward = 0;
    for (size_t i = 0; i < count; i++) {
        leftward += bidi_is_right_to_left(&line[i]);
        rightward += class_of(&line[i]) == UTF8PROC_BIDI_CLASS_L;
    }
    if (leftward < rightward) {
        reverse_runs(line, count, bidi_is_right_to_left, is_left_to_right);
        return;
    }
    reverse(line, count);
    reverse_runs(line, count, is_left_to_right, bidi_is_right_to_left);
}
