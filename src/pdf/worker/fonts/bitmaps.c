/* Such a font has one of TeX's few encodings. Its large signs hang below the baseline, which no
 * other font's do. Among the rest, the right encoding is the one under which the glyphs look most
 * like their characters, and the faces that they look like give the style. */
#include "pdf/worker/fonts/bitmaps.h"

#include "pdf/wire.h"
#include "pdf/worker/fonts/encodings.h"
#include "pdf/worker/fonts/specimens.h"

#include <math.h>

enum {
    FIRST_LATIN_SIGN = 160,
    TYPE3_CODES = 256,
    MAX_SAMPLES = 24,
};

static const float MAX_SIZE_ERROR = 2;       /* within which a stated size is believed */
static const float UNKNOWN_DISTANCE = 0.18F; /* for a character that has no specimen */
static const float WORST_FIT = 0.2F;         /* for each glyph */
static const float TEXT_ADVANTAGE = 0.003F;  /* in distance, for each glyph */
static const float HANGING_SHARE = 0.25F;    /* of a glyph's height, that is above its origin */
static const float LARGE_SIGN_WIDTH = 0.8F;  /* ems, on average */

typedef struct {
    int codes[MAX_SAMPLES];
    Shape shapes[MAX_SAMPLES];
    size_t count;
} Samples;

/* How well a font's glyphs suit an encoding. */
typedef struct {
    const char32_t *encoding;
    float distance; /* in all */
    float em;
    size_t faces[FACE_COUNT]; /* how many letters look most like each */
} Fit;

static float extent_of(fz_rect ink)
{
    return MAX(ink.x1 - ink.x0, ink.y1 - ink.y0);
}

/* Takes glyphs from all over the font. */
static void take_samples(fz_context *context, Typeface source, Samples *samples)
{
    const int stride = 37; /* which reaches every code once */
    for (int i = 0; i < TEX_CODES && samples->count < MAX_SAMPLES; i++) {
        int code = i * stride % TEX_CODES;
        if (!fz_font_t3_procs(context, source.font)[code])
            continue;
        samples->codes[samples->count] = code;
        samples->shapes[samples->count] = shapes_draw(context, source, code);
        samples->count += !fz_is_empty_rect(samples->shapes[samples->count].ink);
    }
}

static bool are_hanging(const Samples *samples)
{
    size_t hanging = 0;
    for (size_t i = 0; i < samples->count; i++) {
        fz_rect ink = samples->shapes[i].ink;
        hanging += ink.y1 < HANGING_SHARE * (ink.y1 - ink.y0);
    }
    return 3 * hanging > 2 * samples->count;
}

static Fit fit_large_signs(const Samples *samples)
{
    float width = 0;
    for (size_t i = 0; i < samples->count; i++)
        width += samples->shapes[i].ink.x1;
    return (Fit){TEX_LARGE_SIGNS, .em = width / (float)samples->count / LARGE_SIGN_WIDTH};
}

static float believed(float em)
{
    return em > MAX_SIZE_ERROR || em < 1 / (MAX_SIZE_ERROR * MAX_SIZE_ERROR) ? em : 1;
}

static Fit fit_encoding(const Samples *samples, const char32_t *encoding)
{
    float ours = 0, theirs = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const Shape *shape = &samples->shapes[i];
        Likeness known =
            specimens_compare(shape, extent_of(shape->ink), (Rune)encoding[samples->codes[i]]);
        ours += known.rune ? extent_of(shape->ink) : 0;
        theirs += extent_of(known.ink);
    }
    Fit fit = {encoding, .em = theirs > 0 ? ours / theirs : extent_of(samples->shapes[0].ink)};
    for (size_t i = 0; i < samples->count; i++) {
        Rune rune = (Rune)encoding[samples->codes[i]];
        Likeness known = specimens_compare(&samples->shapes[i], fit.em, rune);
        bool is_script = encoding == TEX_SIGNS && rune >= 'A' && rune <= 'Z';
        fit.distance += known.rune && !is_script ? known.distance : UNKNOWN_DISTANCE;
        fit.faces[known.face] += rune < 0x80 && ascii_is_alpha((char)rune);
    }
    return fit;
}

static Fit best_fit(const Samples *samples)
{
    static const char32_t *const RIVALS[] = {TEX_OLDER_TEXT, TEX_VARIABLES, TEX_SIGNS};
    if (are_hanging(samples))
        return fit_large_signs(samples);
    Fit best = fit_encoding(samples, TEX_TEXT);
    best.distance -= TEXT_ADVANTAGE * (float)samples->count;
    for (size_t i = 0; i < COUNT_OF(RIVALS); i++) {
        Fit fit = fit_encoding(samples, RIVALS[i]);
        bool is_close = fit.distance < WORST_FIT * (float)samples->count;
        best = is_close && fit.distance < best.distance ? fit : best;
    }
    return best;
}

/* TeX keeps signs such as ° and × in a companion to each font of text. It has glyphs at codes over
 * 127, and at the codes of only a few letters. */
static bool is_companion(fz_context *context, Typeface source)
{
    bool has_upper_half = false;
    for (int code = 0; code < TYPE3_CODES; code++) {
        if (!fz_font_t3_procs(context, source.font)[code])
            continue;
        if (ascii_is_alpha((char)code) && !ascii_is_any((char)code, "MOWbcdlmn"))
            return false;
        has_upper_half |= code >= TEX_CODES;
    }
    return has_upper_half;
}

void bitmaps_identify(fz_context *context, Font *font)
{
    font->is_companion = is_companion(context, font->source);
    Samples samples = {0};
    take_samples(context, font->source, &samples);
    font->encoding = TEX_TEXT;
    if (!samples.count)
        return;
    Fit fit = font->is_companion ? fit_encoding(&samples, TEX_TEXT) : best_fit(&samples);
    font->encoding = fit.encoding;
    font->em = believed(fit.em);
    size_t upright = fit.faces[FACE_ROMAN] + fit.faces[FACE_SANS];
    if (fit.encoding == TEX_VARIABLES || fit.faces[FACE_ITALIC] > upright + fit.faces[FACE_BOLD])
        font->style |= WIRE_ITALIC;
    else if (fit.encoding != TEX_SIGNS && fit.faces[FACE_BOLD] > 2 * upright)
        font->style |= WIRE_BOLD;
    if (fit.encoding != TEX_TEXT && fit.encoding != TEX_OLDER_TEXT)
        font->style |= WIRE_MATH | WIRE_FORMULAS;
    if (fit.encoding == TEX_SIGNS)
        font->alphabet = ALPHABET_SCRIPT;
}

static Rune read_code(const Font *font, int code)
{
    /* The few other codes at which each kind of font differs from Latin-1. */
    int place = rune_index(code, font->is_companion ? U"WÖö" : U"×÷ÿ");
    if (place >= 0)
        return (Rune)(font->is_companion ? U"Ω×÷" : U"Œœß")[place];
    if (code < TEX_CODES)
        return (Rune)font->encoding[code];
    int upper = code - TEX_CODES;
    if (upper >= TEX_UPPER_CODES)
        return code;
    return (Rune)(font->is_companion ? TEX_TEXT_SIGNS[upper] : TEX_ACCENTED[upper]);
}

/* What else the glyph may be, or `rune`. The samples need not show which encoding of text a font
 * has; and a font from another program, or with very few letters, may have plain Latin-1. */
static Rune rival_of(const Font *font, int code, Rune rune)
{
    if (code >= FIRST_LATIN_SIGN || code == 'W')
        return code;
    bool is_accent = ascii_is_any((char)code, "^~"); /* which looks alike in both */
    if (code >= TEX_CODES || is_accent || font->is_companion || (font->style & WIRE_MATH))
        return rune;
    return (Rune)(font->encoding == TEX_TEXT ? TEX_OLDER_TEXT : TEX_TEXT)[code];
}

static float distance_to(const Shape *shape, float em, Rune rune)
{
    Likeness known = specimens_compare(shape, em, rune);
    return known.rune ? known.distance : UNKNOWN_DISTANCE;
}

/* Glyphs with no name are given one that only spells their code, and a claim may be made from that:
 * "a101" is taken for a dingbat, and "9" for a tab. Ghostscript spells codes in base 36, so
 * that 14 is named "AE" and taken for Æ, and 93 is named "CL" and taken for ℄. */
static bool only_repeats_code(int code, Rune claimed)
{
    return claimed == code || claimed == '\t' || claimed == symbols_dingbat(code) ||
           (code == 14 && claimed == (Rune)U'Æ') || (code == ']' && claimed == (Rune)U'℄');
}

Rune bitmaps_read(fz_context *context, const Font *font, int code, Rune claimed)
{
    if (code >= TYPE3_CODES || !(font_is_unknown(claimed) || only_repeats_code(code, claimed)))
        return claimed;
    Rune rune = read_code(font, code);
    Rune rival = rival_of(font, code, rune);
    bool is_guess = code < ' ' && !(font->style & WIRE_MATH); /* other fonts just count from 0 */
    if (rival == rune && !is_guess)
        return rune;
    Shape shape = shapes_draw(context, font->source, code);
    float own = distance_to(&shape, font->em, rune), other = distance_to(&shape, font->em, rival);
    if (is_guess && MIN(own, other) > WORST_FIT)
        return RUNE_REPLACEMENT;
    return other < own ? rival : rune;
}
