/* The real letter makes the same claim, so only glyphs whose claim is contested are looked at. Most
 * of those are just other forms of the letter, such as its small capital. */
#include "pdf/worker/fonts/ligatures.h"

#include "pdf/worker/fonts/specimens.h"

#include <math.h>
#include <string.h>

/* Distances between shapes. */
static const float LIKE_A_LIGATURE = 0.04F;
static const float CLAIM_ADVANTAGE =
    0.07F; /* for one whose last letter is claimed, as it often is */
static const float CLEARLY_NEARER = 0.09F;

static const float CAPITAL_HEIGHT = 0.66F; /* ems */

/* There is no specimen of "ft", so only its claim can tell it from "fi". */
static const struct {
    Rune rune;
    const char *letters;
} LIGATURES[] = {{U'ﬀ', "ff"},  {U'ﬁ', "fi"},  {U'ﬂ', "fl"},
                 {U'ﬃ', "ffi"}, {U'ﬄ', "ffl"}, {U'ﬁ', "ft"}};

/* As the character itself, or as its capital in any size. */
static float distance_to_claim(const Shape *shape, float em, Rune claimed)
{
    Rune capital = claimed >= 'a' ? claimed - ('a' - 'A') : claimed;
    float capital_em = MAX(shape->ink.y1 / CAPITAL_HEIGHT, em / 2);
    return MIN(specimens_compare(shape, em, claimed).distance,
               specimens_compare(shape, capital_em, capital).distance);
}

static void examine(fz_context *context, const Font *font, const Glyph *drawn)
{
    FontGlyph *glyph = drawn->source;
    glyph->is_contested = false;
    Shape shape = shapes_draw(context, font->source, drawn->number);
    float own = distance_to_claim(&shape, font->em, glyph->runes[0]), nearest = INFINITY;
    const char *letters = "";
    for (size_t i = 0; i < COUNT_OF(LIGATURES); i++) {
        float distance = specimens_compare(&shape, font->em, LIGATURES[i].rune).distance;
        distance -=
            str_last(str_from(LIGATURES[i].letters)) == glyph->runes[0] ? CLAIM_ADVANTAGE : 0;
        letters = distance < nearest ? LIGATURES[i].letters : letters;
        nearest = MIN(nearest, distance);
    }
    if (fz_is_empty_rect(shape.ink) || nearest + CLEARLY_NEARER > own)
        return;
    glyph->is_hidden_ligature = true;
    glyph->is_unsure = nearest > LIKE_A_LIGATURE;
    if (!glyph->is_unsure)
        for (glyph->rune_count = 0; *letters; letters++)
            glyph->runes[glyph->rune_count++] = (unsigned char)*letters;
}

void ligatures_restore(fz_context *context, PageContent *content)
{
    VEC_EACH (Glyph, glyph, &content->glyphs) {
        const FontGlyph *source = glyph->source;
        if (!source || glyph->rune_count > 1 || glyph->runes[0] != source->claimed)
            continue;
        if (source->is_contested)
            examine(context, content->fonts.items[glyph->font], glyph);
        if (!source->is_hidden_ligature)
            continue;
        memcpy(glyph->runes, source->runes, sizeof glyph->runes);
        glyph->rune_count = source->rune_count;
        glyph->traits |= source->is_unsure ? PDF_UNSURE : 0;
    }
}
