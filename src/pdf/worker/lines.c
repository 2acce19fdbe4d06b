/* Glyphs are taken in the order they are drawn. A line ends where the pen jumps; within it, a gap
 * is a space when it is wider than the gaps between that font's letters; and a word ends at a space
 * or a change of style. */
#include "pdf/worker/lines.h"

#include "pdf/pdf.h"
#include "pdf/wire.h"
#include "pdf/worker/bidi.h"

#include <math.h>
#include <string.h>

/* Distances, in ems. */
static const float LINE_GAP = 0.95F;       /* just under a quad, the narrowest usual gutter */
static const float SPACED_LINE_GAP = 1.5F; /* a drawn space may be stretched further */
static const float LINE_BACKSTEP = 1.5F;   /* the pen goes back to stack scripts */
static const float SCRIPT_SHIFT = 0.62F;
static const float SPACE_GAP = 0.135F; /* above kerning, below TeX's thin space */
static const float SQUEEZED_GAP = 0.09F;
static const float EVEN_GAPS = 0.008F; /* the spaces of one line differ by less */
static const float VARIABLE_GAP = 0.06F;
static const float IDEOGRAPH_SPACE_GAP = 0.4F;
static const float MIN_TRACKING = 0.07F;
static const float MAX_TRACKING = 0.6F;
static const float OVERPRINT = 0.45F; /* a cell's text that runs under the next cell's */
static const float WORD_SHIFT = 0.08F;
static const float WORD_SIZE_CHANGE = 0.02F;
static const float ASCENT = 0.78F; /* fonts misreport their own too often */
static const float DESCENT = 0.22F;

static const float MIN_AXIS_COSINE = 0.995F;

enum {
    MIN_TRACKED_PAIRS = 4,
    MIN_SQUEEZED_PAIRS = 12,
    FIRST_IDEOGRAPH = 0x2E80,
};

/* How far a line reaches so far. */
typedef struct {
    float start, end;
    const Glyph *main; /* the latest of its largest glyphs */
    bool right_to_left;
} Extent;

static bool continues_line(const Extent *line, const Glyph *glyph)
{
    const Glyph *previous = glyph - 1;
    float em = MAX(previous->size, glyph->size);
    float shift = fabsf(glyph->baseline - line->main->baseline);
    /* A drop cap is far larger than the line beside it, and not its main text. */
    float main_em = MIN(line->main->size, 2 * glyph->size);
    if (!glyphs_share_direction(previous, glyph) ||
        shift > SCRIPT_SHIFT * MAX(main_em, glyph->size))
        return false;
    float reach = (glyph->space_before ? SPACED_LINE_GAP : LINE_GAP) * em;
    if (glyph->start - line->end > reach)
        return false;
    if (line->right_to_left)
        return line->start - glyph->end <= reach;
    return previous->start - glyph->start < LINE_BACKSTEP * em;
}

/* The number of glyphs in the line that starts at the first. */
static size_t measure_line(const Glyph *glyphs, size_t count, bool *right_to_left)
{
    Extent line = {glyphs->start, glyphs->end, glyphs, bidi_is_right_to_left(glyphs)};
    size_t length = 1;
    for (; length < count && continues_line(&line, &glyphs[length]); length++) {
        const Glyph *glyph = &glyphs[length];
        line.start = MIN(line.start, glyph->start);
        line.end = MAX(line.end, glyph->end);
        line.right_to_left |= bidi_is_right_to_left(glyph);
        if (glyph->size >= line.main->size * (1 - WORD_SIZE_CHANGE))
            line.main = glyph;
    }
    *right_to_left = line.right_to_left;
    return length;
}

static bool is_letter(const Glyph *glyph)
{
    Rune rune = glyph->runes[0];
    return rune < 0x80 ? ascii_is_alpha((char)rune) : rune_is_letter(rune);
}

static bool is_digit(const Glyph *glyph)
{
    return glyph->runes[0] >= '0' && glyph->runes[0] <= '9';
}

/* The letter-spacing of a run in one font, in ems: 0 unless nearly all its letters stand apart. It
 * is less in an overfull line, where a long run has only gaps too narrow for the usual space. */
static float tracking_of(const Glyph *run, size_t count)
{
    size_t tight = 0;
    size_t loose = 0;
    float total = 0;
    float least = MAX_TRACKING;
    float most = 0;
    for (size_t i = 1; i < count && !run->math; i++) {
        if (!is_letter(&run[i - 1]) || !is_letter(&run[i]))
            continue;
        float gap = (run[i].start - run[i - 1].end) / run[i].size;
        most = MAX(most, gap);
        if (gap < MIN_TRACKING) {
            tight++;
        } else if (gap < MAX_TRACKING) {
            loose++;
            total += gap;
            least = MIN(least, gap);
        }
    }
    bool are_squeezed = least > SQUEEZED_GAP && most <= SPACE_GAP && most - least < EVEN_GAPS;
    if (are_squeezed && loose > 1 && tight >= MAX(MIN_SQUEEZED_PAIRS, 2 * loose))
        return SQUEEZED_GAP - SPACE_GAP;
    if (loose < MIN_TRACKED_PAIRS || loose < 4 * tight)
        return 0;
    /* Word spaces raise the mean, and kerning lowers the least. */
    return MIN(total / (float)loose, least + SPACE_GAP);
}

static bool is_ideograph(const Glyph *glyph)
{
    return glyph->runes[0] >= FIRST_IDEOGRAPH && rune_is_cjk(glyph->runes[0]);
}

/* `end` is how far the glyphs before this one reach. */
static bool follows_space(const Glyph *glyph, float end, float tracking)
{
    const Glyph *previous = glyph - 1;
    float em = MAX(previous->size, glyph->size);
    float gap = (glyph->start - end) / em;
    if (is_ideograph(previous) && is_ideograph(glyph))
        return glyph->space_before || gap > tracking + IDEOGRAPH_SPACE_GAP;
    /* Letter-spacing is sometimes typed, as spaces. */
    if (glyph->space_before && !(tracking > 0 && is_letter(previous) && is_letter(glyph)))
        return true;
    bool level = fabsf(glyph->baseline - previous->baseline) < WORD_SHIFT * em;
    if (level && is_digit(glyph) && is_digit(previous) &&
        glyph->start - previous->end < -OVERPRINT * em)
        return true;
    /* Some fonts pull a variable back towards the word before it. */
    bool variable =
        level && glyph->math && !previous->math && is_letter(glyph) && is_letter(previous);
    return gap > tracking + (variable ? VARIABLE_GAP : SPACE_GAP);
}

static void mark_spaces(Glyph *line, size_t count)
{
    float end = line->end;
    for (size_t first = 0, last = 0; first < count; first = last) {
        while (last < count && line[last].font == line[first].font)
            last++;
        float tracking = tracking_of(&line[first], last - first);
        for (size_t i = MAX(first, 1); i < last; i++) {
            line[i].space_before = follows_space(&line[i], end, i > first ? tracking : 0);
            bool script = line[i].size < line[i - 1].size * (1 + WORD_SIZE_CHANGE);
            end = script && !line[i].space_before ? MAX(end, line[i].end) : line[i].end;
        }
    }
    line->space_before = false;
}

/* One that is still a glyph of its own belongs to no single letter of a formula. */
static bool is_loose_accent(const Glyph *glyph)
{
    return glyph->math && glyph->runes[0] > 0xFF &&
           (rune_is_any(glyph->runes[0], U"ˆ˜") || rune_is_mark(glyph->runes[0]));
}

static bool continues_word(const Glyph *first, const Glyph *glyph)
{
    return !glyph->space_before && glyph->font == first->font && glyph->color == first->color &&
           glyph->traits == first->traits && first->height == 0 && glyph->height == 0 &&
           !(glyph->math && glyph->start < glyph[-1].end - SPACE_GAP * glyph->size &&
             !is_letter(glyph - 1)) &&
           !is_loose_accent(first) && !is_loose_accent(glyph) &&
           fabsf(glyph->size - first->size) < WORD_SIZE_CHANGE * first->size &&
           fabsf(glyph->baseline - first->baseline) < WORD_SHIFT * first->size;
}

/* The page's box around a stretch of a glyph's baseline. */
static Box box_of(const Glyph *glyph, float start, float end)
{
    float top = glyph->baseline - ASCENT * glyph->size;
    float bottom = glyph->baseline + DESCENT * glyph->size;
    float dx = glyph->dx;
    float dy = glyph->dy;
    return (Box){MIN(start * dx, end * dx) - MAX(top * dy, bottom * dy),
                 MIN(start * dy, end * dy) + MIN(top * dx, bottom * dx),
                 MAX(start * dx, end * dx) - MIN(top * dy, bottom * dy),
                 MAX(start * dy, end * dy) + MAX(top * dx, bottom * dx)};
}

/* Leaves room for a number that is not known yet. */
static size_t reserve_number(Buf *out)
{
    wire_put_number(out, 0);
    return out->len - sizeof(uint32_t);
}

static void fill_number(Buf *out, size_t offset, size_t number)
{
    uint32_t value = (uint32_t)number;
    memcpy(out->ptr + offset, &value, sizeof value);
}

static void write_characters(Buf *out, const Glyph *glyphs, size_t count)
{
    buf_reserve(out, count * GLYPH_MAX_RUNES * UTF8_MAX_BYTES);
    for (const Glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        for (const Rune *rune = glyph->runes; rune < glyph->runes + glyph->rune_count; rune++) {
            if (*rune < 0x80)
                out->ptr[out->len++] = (char)*rune;
            else
                utf8_add(out, *rune);
        }
    }
}

static void write_stops(Buf *out, const Glyph *glyphs, size_t count, float start, float end)
{
    float scale = end > start ? UINT8_MAX / (end - start) : 0;
    buf_reserve(out, count * GLYPH_MAX_RUNES);
    for (const Glyph *glyph = glyphs; glyph < glyphs + count; glyph++)
        for (size_t i = 0; i < glyph->rune_count; i++)
            out->ptr[out->len++] = (char)(uint8_t)MIN((glyph->end - start) * scale, UINT8_MAX);
}

static void write_word(Buf *out, const Glyph *glyphs, size_t count)
{
    float start = glyphs->start;
    float end = glyphs->end;
    for (size_t i = 1; i < count; i++) {
        start = MIN(start, glyphs[i].start);
        end = MAX(end, glyphs[i].end);
    }
    WireWord word = {
        .box = box_of(glyphs, start, end),
        .baseline = start * glyphs->dy + glyphs->baseline * glyphs->dx,
        .size = glyphs->size,
        .height = glyphs->height,
        .color = glyphs->color,
        .traits = glyphs->traits,
        .font = glyphs->font,
        .space_before = glyphs->space_before,
    };
    WIRE_PUT(out, word);
    size_t length = reserve_number(out);
    write_characters(out, glyphs, count);
    fill_number(out, length, out->len - length - sizeof(uint32_t));
    length = reserve_number(out);
    if (count > 1)
        write_stops(out, glyphs, count, start, end);
    fill_number(out, length, out->len - length - sizeof(uint32_t));
}

static PdfDirection direction_of(const Glyph *glyph)
{
    if (glyph->dx > MIN_AXIS_COSINE)
        return PDF_RIGHTWARD;
    if (fabsf(glyph->dy) > MIN_AXIS_COSINE)
        return glyph->dy < 0 ? PDF_UPWARD : PDF_DOWNWARD;
    return PDF_SLANTED;
}

static void write_line(Buf *out, const Glyph *line, size_t count)
{
    wire_put_number(out, direction_of(line));
    size_t total = reserve_number(out);
    size_t words = 0;
    for (size_t first = 0, last = 1; first < count; first = last++, words++) {
        while (last < count && continues_word(&line[first], &line[last]))
            last++;
        write_word(out, &line[first], last - first);
    }
    fill_number(out, total, words);
}

void lines_write(Buf *out, Glyphs *glyphs)
{
    size_t total = reserve_number(out);
    size_t lines = 0;
    for (size_t first = 0; first < glyphs->count; lines++) {
        Glyph *line = &glyphs->items[first];
        bool right_to_left = false;
        size_t count = measure_line(line, glyphs->count - first, &right_to_left);
        if (right_to_left)
            bidi_sort_visually(line, count);
        mark_spaces(line, count);
        if (right_to_left)
            bidi_order_logically(line, count);
        write_line(out, line, count);
        first += count;
    }
    fill_number(out, total, lines);
}
