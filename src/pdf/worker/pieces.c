/* The pieces of a tall sign are drawn one after another, at one x, each touching the last. Those of
 * a horizontal brace lie on one baseline, and may have rules between them. */
#include "pdf/worker/pieces.h"

#include <math.h>

enum {
    BRACE_TIPS = 4
};

/* In ems. */
static const float ALIGNED = 0.08F;
static const float TOUCHING = 0.1F;

/* Each piece belongs to the sign at the same place. A brace's straight part fits either hand. */
static const char32_t PIECES[] = U"⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎫⎬⎭⎷√|∣‖∥⎪()[]{}";
static const char32_t WHOLES[] = U"((()))[[[]]]{{{}}}√√|∣‖∥|()[]{}";

static bool is_piece(const Glyph *glyph)
{
    return glyph->height > 0 &&
           (glyph->runes[0] == RUNE_REPLACEMENT || rune_is_any(glyph->runes[0], PIECES));
}

static bool is_stacked(const Glyph *piece, const Glyph *last)
{
    float reach = (piece->height + last->height) / 2 + TOUCHING * piece->size;
    return is_piece(last) && is_piece(piece) && piece->baseline != last->baseline &&
           fabsf(piece->start - last->start) < ALIGNED * piece->size &&
           fabsf(piece->baseline - last->baseline) < reach;
}

static bool has_piece(const Glyph *pieces, size_t count, const char32_t *wanted)
{
    for (size_t i = 0; i < count; i++)
        if (rune_is_any(pieces[i].runes[0], wanted))
            return true;
    return false;
}

/* A square bracket without its top is a floor, and without its bottom a ceiling. */
static Rune whole_of(const Glyph *pieces, size_t count)
{
    Rune whole = pieces->runes[0];
    for (size_t i = count; i-- > 0;) {
        int place = rune_index(pieces[i].runes[0], PIECES);
        if (place >= 0 && (i == 0 || pieces[i].runes[0] != (Rune)U'⎪'))
            whole = (Rune)WHOLES[place];
    }
    bool has_top = has_piece(pieces, count, U"⎡⎤"), has_bottom = has_piece(pieces, count, U"⎣⎦");
    if (has_top == has_bottom)
        return whole;
    return (Rune)(whole == '[' ? U"⌊⌈" : U"⌋⌉")[has_top];
}

static Glyph join_stack(const Glyph *pieces, size_t count)
{
    Glyph whole = *pieces;
    float top = INFINITY, bottom = -INFINITY;
    for (const Glyph *piece = pieces; piece < pieces + count; piece++) {
        top = MIN(top, piece->baseline - piece->height / 2);
        bottom = MAX(bottom, piece->baseline + piece->height / 2);
    }
    whole.runes[0] = whole_of(pieces, count);
    whole.baseline = (top + bottom) / 2;
    whole.height = bottom - top;
    return whole;
}

static bool is_of_brace(const Glyph *glyph)
{
    return glyph->runes[0] >= 0x80 && rune_is_any(glyph->runes[0], U"╭╮╰╯─⏟⏞");
}

/* A brace of TeX's has four tips. One of an OpenType font has pieces that overlap. */
static size_t count_brace(const Glyph *pieces, size_t count)
{
    size_t end = 1;
    for (size_t tips = 1; end < count && tips < BRACE_TIPS && is_of_brace(&pieces[end]); end++) {
        bool is_tip = rune_is_any(pieces[end].runes[0], U"╭╮╰╯");
        if (fabsf(pieces[end].baseline - pieces->baseline) > pieces->size / 2 ||
            (!is_tip && pieces[end].start > pieces[end - 1].end + TOUCHING * pieces->size))
            break;
        tips += is_tip;
    }
    return end;
}

void pieces_join(Glyphs *glyphs)
{
    Glyph *items = glyphs->items;
    size_t kept = 0;
    for (size_t first = 0, end = 1; first < glyphs->count; first = end++) {
        Glyph glyph = items[first];
        if (is_of_brace(&glyph) && glyph.math) {
            end = first + count_brace(&items[first], glyphs->count - first);
            glyph.runes[0] = rune_is_any(glyph.runes[0], U"╰⏟") ? U'⏟' : U'⏞';
            glyph.end = items[end - 1].end;
        } else if (glyph.height == 0 && glyph.runes[0] >= (Rune)U'⎛' &&
                   glyph.runes[0] <= (Rune)U'⎭') {
            glyph.runes[0] = (Rune)WHOLES[rune_index(glyph.runes[0], PIECES)];
        } else if (is_piece(&glyph)) {
            while (end < glyphs->count && is_stacked(&items[end], &items[end - 1]))
                end++;
            glyph = join_stack(&items[first], end - first);
        }
        items[kept++] = glyph;
    }
    glyphs->count = kept;
}
