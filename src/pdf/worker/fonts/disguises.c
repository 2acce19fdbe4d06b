/* Such a font's name is arbitrary, but its use shows it: a few different glyphs, each standing
 * alone among those of other fonts. Italic variables are used so too, so a glyph keeps its
 * character unless it looks much more like some sign. */
#include "pdf/worker/fonts/disguises.h"

#include "pdf/wire.h"
#include "pdf/worker/fonts/specimens.h"

enum {
    MAX_MEAN_RUN = 3, /* glyphs of the font in a row */
    MIN_TEXT_RUN = 8, /* letters in a row, which no font of symbols has */
};

/* Distances between shapes. */
static const float LIKE_ITSELF = 0.1F;
static const float LIKE_A_SIGN = 0.095F;
static const float SURELY_A_SIGN = 0.068F; /* for a glyph that claims nothing to be nearer than */
static const float CLEARLY_NEARER = 0.06F;
static const float LIKE_A_QUOTE = 0.2F;
static const float UNLIKE_ITSELF = 0.3F;

/* In ems: the ink of an ordinary bracket, to which a tall sign is shrunk. */
static const float BRACKET_TOP = 0.7F;
static const float BRACKET_BOTTOM = -0.2F;

/* What a glyph in disguise may be. The Greek letters that look like Latin ones are left out. */
static const char32_t SIGNS[] = U".,μ°±×−+=<>≤≥≈∼≠÷/′″∞√∑∏∫∂∇→←↔⇒↑↓⋅•∗†‡§¶©®™()[]{}|%‰#&∈∝≡"
                                U"αβγδεζηθκλνξπρστφϕχψωΓΔΘΛΞΠΣΦΨΩ■●▲▼◆★✓✗";
/* And what it may only seem to be, in a font that is merely unusual. */
static const char32_t LETTERS[] = U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

static const char32_t QUOTES[] = U"“”‘’";
static const char32_t FALSE_QUOTES[] = U"―‖‗‟„‘";

typedef struct {
    size_t glyphs, runs, longest_word;
} Use;

static Likeness nearest_of(const Font *font, const Shape *shape, const char32_t *runes)
{
    Likeness best = {.distance = UNLIKE_ITSELF};
    for (; *runes; runes++) {
        Likeness likeness = specimens_compare(shape, font->em, (Rune)*runes);
        best = likeness.distance < best.distance ? likeness : best;
    }
    return best;
}

static void examine(fz_context *context, Font *font, const Glyph *drawn)
{
    FontGlyph *glyph = drawn->source;
    glyph->is_examined = true;
    Rune rune = glyph->runes[0];
    bool is_lost = rune == RUNE_REPLACEMENT;
    if (glyph->is_named || drawn->rune_count > 1 || (rune > 0xFF && !is_lost))
        return;
    Shape shape = shapes_draw(context, font->source, drawn->number);
    Likeness own = specimens_compare(&shape, font->em, rune);
    if (fz_is_empty_rect(shape.ink) || own.distance < LIKE_ITSELF || (!own.rune && !is_lost))
        return;
    if (is_lost && glyph->is_centred) {
        float width = (shape.ink.x1 - shape.ink.x0) / (shape.ink.y1 - shape.ink.y0);
        shape.ink = (fz_rect){0, BRACKET_BOTTOM, width, BRACKET_TOP};
    }
    Likeness sign = nearest_of(font, &shape, SIGNS);
    float letter = nearest_of(font, &shape, LETTERS).distance;
    bool is_like = sign.distance < (is_lost && !glyph->is_centred ? SURELY_A_SIGN : LIKE_A_SIGN);
    if (is_like && sign.distance + CLEARLY_NEARER < own.distance && sign.distance <= letter) {
        glyph->runes[0] = sign.rune;
        font->is_disguised |= !is_lost;
        /* A font for formulas has many rare signs that look like common ones. */
        glyph->is_unsure = (font->style & WIRE_FORMULAS) && !glyph->is_centred;
    } else if (!is_lost && sign.rune != rune) {
        glyph->is_unsure = font->is_disguised
                               ? own.distance > UNLIKE_ITSELF / 2
                               : own.distance > UNLIKE_ITSELF && letter > LIKE_ITSELF;
    }
}

Rune disguises_read_quote(fz_context *context, const Font *font, int number, Rune claimed)
{
    if (!rune_is_any(claimed, FALSE_QUOTES) || (font->style & WIRE_MATH))
        return claimed;
    Shape shape = shapes_draw(context, font->source, number);
    Likeness own = specimens_compare(&shape, font->em, claimed);
    Likeness quote = nearest_of(font, &shape, QUOTES);
    bool is_nearer = !own.rune || quote.distance + CLEARLY_NEARER < own.distance;
    return quote.distance < LIKE_A_QUOTE && is_nearer ? quote.rune : claimed;
}

static Use *count_uses(const PageContent *content)
{
    Use *uses = NEW_ARRAY(content->arena, Use, content->fonts.count);
    size_t word = 0;
    VEC_EACH (const Glyph, glyph, &content->glyphs) {
        Use *use = &uses[glyph->font];
        bool goes_on = glyph > content->glyphs.items && glyph[-1].font == glyph->font &&
                       glyph[-1].baseline == glyph->baseline;
        bool is_letter = (glyph->runes[0] | ' ') >= 'a' && (glyph->runes[0] | ' ') <= 'z';
        word = is_letter ? (goes_on ? word : 0) + 1 : 0;
        use->glyphs++;
        use->runs += !goes_on;
        use->longest_word = MAX(use->longest_word, word);
    }
    return uses;
}

/* Fonts for formulas, and those of typewriters, have shapes of their own and mean what they say. */
static bool is_suspect(const Font *font, Use use, const Glyph *glyph)
{
    if (font->type3 || !glyph->source)
        return false;
    if (font->style & (WIRE_FORMULAS | WIRE_MONOSPACED))
        return glyph->runes[0] == RUNE_REPLACEMENT;
    return font->is_disguised ||
           (use.glyphs <= MAX_MEAN_RUN * use.runs && use.longest_word < MIN_TEXT_RUN &&
            (font->alphabet == ALPHABET_PLAIN || font->alphabet == ALPHABET_SANS));
}

void disguises_lift(fz_context *context, PageContent *content)
{
    const Use *uses = count_uses(content);
    VEC_EACH (Glyph, glyph, &content->glyphs) {
        Font *font = content->fonts.items[glyph->font];
        if (glyph->is_unpainted || !is_suspect(font, uses[glyph->font], glyph))
            continue;
        if (!glyph->source->is_examined)
            examine(context, font, glyph);
        if (glyph->rune_count == 1 && !(glyph->traits & PDF_VARIABLE) &&
            (glyph->runes[0] <= 0xFF || glyph->runes[0] == RUNE_REPLACEMENT))
            glyph->runes[0] = glyph->source->runes[0];
        glyph->traits |= glyph->source->is_unsure ? PDF_UNSURE : 0;
    }
}
