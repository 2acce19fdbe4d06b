/* A file claims a character for each glyph, and is usually right. The glyph's name outranks the
 * claim in a font for formulas, where it is more exact; where the claim is empty; and where it
 * shows a ligature of which only the first letter is claimed. */
#include "pdf/worker/fonts/font.h"

#include "pdf/wire.h"
#include "pdf/worker/fonts/bitmaps.h"
#include "pdf/worker/fonts/disguises.h"
#include "pdf/worker/fonts/encodings.h"
#include "pdf/worker/fonts/names.h"
#include "pdf/worker/fonts/styles.h"

enum {
    SUBSET_TAG_LENGTH = 6,
    GLYPH_NAME_SIZE = 64,
    MAX_KEPT_FONTS = 256,
    FIRST_GREEK = 0x370,
    GREEK_QUESTION_MARK = 0x37E,
    LAST_GREEK = 0x3FF,
    FIRST_ARROW = 0x2190,
    FIRST_PRIVATE = 0xE000,
    LAST_PRIVATE = 0xF8FF,
    FIRST_PRIVATE_PLANE = 0xF0000,
};

/* In ems. TeX's large signs hang from their origin, and other tall ones stand anywhere. */
static const float HANGING_TOP = 0.2F;
static const float HANGING_DEPTH = 0.5F;
static const float TALL_SIGN = 1.08F;
static const float TALLEST_SIGN = 12;

static const char32_t CENTRED_SIGNS[] = U"⏟⏞╭╮╰╯─√∑∏∐∫∬∭∮⋃⋂⋀⋁⨀⨁⨂⨄⨆|‖∣∥⎷⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭";

static Str without_subset_tag(Str name)
{
    while (name.len > SUBSET_TAG_LENGTH + 1 && name.ptr[SUBSET_TAG_LENGTH] == '+')
        name = str_skip(name, SUBSET_TAG_LENGTH + 1);
    return name;
}

static Font describe(fz_context *context, Fonts *fonts, Typeface typeface)
{
    fz_font *source = typeface.font;
    Str name = without_subset_tag(str_from(fz_font_name(context, source)));
    Font font = {
        .source = typeface,
        .name = name,
        .style = styles_from_name(name),
        .alphabet = styles_alphabet(name),
        .encoding = styles_encoding(name),
        .em = 1,
        .type3 = fz_font_t3_procs(context, source) != NULL,
    };
    font.corrections = symbols_corrections_for(name, font.style & WIRE_FORMULAS);
    /* The flags of a font for formulas are those of its odd mixture of glyphs. */
    if (!(font.style & WIRE_FORMULAS))
        font.style |= (fz_font_is_bold(context, source) ? WIRE_BOLD : 0U) |
                      (fz_font_is_italic(context, source) ? WIRE_ITALIC : 0U) |
                      (fz_font_is_monospaced(context, source) ? WIRE_MONOSPACED : 0U);
    if (font.type3) {
        bitmaps_identify(context, &font);
        /* Type 3 fonts are often all of one name, though their styles differ. */
        font.name =
            str_format(fonts->arena, "%.*s %u %d", STR_ARG(name), font.style, font.alphabet);
    }
    return font;
}

void fonts_begin_page(fz_context *context, Fonts *fonts)
{
    if (fonts->arena && fonts->all.count < MAX_KEPT_FONTS)
        return;
    for (size_t i = 0; i < fonts->all.count; i++)
        fz_drop_font(context, fonts->all.items[i]->source.font);
    arena_free(fonts->arena);
    *fonts = (Fonts){.arena = arena_new()};
}

Font *fonts_find(fz_context *context, Fonts *fonts, Typeface typeface)
{
    fz_font *source = typeface.font;
    Str key = {(const char *)&source, sizeof source};
    const size_t *place = map_find(&fonts->places, key);
    if (place)
        return fonts->all.items[*place - 1];
    Font *font = NEW(fonts->arena, Font);
    *font = describe(context, fonts, typeface);
    fz_keep_font(context, source);
    VEC_PUSH(fonts->arena, &fonts->all, font);
    *map_slot(fonts->arena, &fonts->places, str_copy(fonts->arena, key)) = fonts->all.count;
    return font;
}

bool font_is_unknown(Rune rune)
{
    return (rune >= RUNE_REPLACEMENT && rune <= 0xFFFF) || (rune < ' ' && rune != '\t') ||
           (rune >= 0x7F && rune < 0xA0) || (rune >= FIRST_PRIVATE && rune <= LAST_PRIVATE) ||
           rune >= FIRST_PRIVATE_PLANE;
}

static bool is_ligature(const Rune *runes, size_t count, Rune first)
{
    return count > 1 ? runes[0] == first : count && first == 'f' && rune_is_any(runes[0], U"ﬀﬁﬂﬃﬄ");
}

/* No font calls a Latin letter "beta", but some programs write a false claim for one. */
static bool is_sign_claimed_as_latin(const Font *font, Rune named, Rune claimed)
{
    bool is_greek = named >= FIRST_GREEK && named <= LAST_GREEK;
    bool is_sign = named >= FIRST_ARROW && !font_is_unknown(named) && (font->style & WIRE_MATH) &&
                   !font->corrections;
    return (is_greek || is_sign) && claimed < FIRST_GREEK;
}

/* Fills in the characters, if the glyph's name has something to say. */
static bool read_name(const Font *font, Str name, Rune claimed, FontGlyph *glyph)
{
    bool is_lost = font_is_unknown(claimed);
    bool is_tex = (font->style & WIRE_MATH) && !font->corrections;
    Rune sign = is_lost || is_tex ? names_read_tex(name) : 0;
    if (!sign && is_lost)
        sign = symbols_from_numbered_name(font->corrections, name);
    if (sign && sign != RUNE_REPLACEMENT) {
        glyph->runes[0] = sign;
        glyph->rune_count = 1;
        return true;
    }
    size_t count = names_read(name, glyph->runes, GLYPH_MAX_RUNES);
    glyph->rune_count = (uint8_t)count;
    bool is_cut = count == 1 && glyph->runes[0] > 0xFFFF; /* a claim may keep only 16 bits */
    return (count && is_lost && !font_is_unknown(glyph->runes[0])) || is_cut ||
           is_ligature(glyph->runes, count, claimed) ||
           (count == 1 && is_sign_claimed_as_latin(font, glyph->runes[0], claimed));
}

static void read_glyph(fz_context *context, const Font *font, int number, FontGlyph *glyph)
{
    char name[GLYPH_NAME_SIZE] = "";
    if (!font->type3)
        fz_get_glyph_name(context, font->source.font, number, name, sizeof name);
    Rune rune = symbols_correct(font->corrections, glyph->claimed);
    glyph->is_named = read_name(font, str_from(name), rune, glyph);
    if (glyph->is_named)
        return;
    if (font->type3)
        rune = bitmaps_read(context, font, number, rune);
    else
        rune = disguises_read_quote(context, font, number, encodings_correct(font->encoding, rune));
    if (rune == GREEK_QUESTION_MARK) /* which shares its glyph with the semicolon */
        rune = ';';
    if (rune == '\n' || rune == '\r') /* a line end that was typed is drawn as a blank */
        rune = ' ';
    glyph->is_named = rune != glyph->claimed;
    if (font_is_unknown(rune) && !(font->style & WIRE_MATH))
        rune = symbols_from_coded_name(str_from(name));
    glyph->runes[0] = font_is_unknown(rune) ? RUNE_REPLACEMENT : rune;
    glyph->rune_count = 1;
}

static void measure_sign(fz_context *context, const Font *font, int number, FontGlyph *glyph)
{
    glyph->ink = shapes_ink(context, font->source, number);
    float top = glyph->ink.y1 / font->em, bottom = glyph->ink.y0 / font->em;
    bool hangs = top < HANGING_TOP && bottom < -HANGING_DEPTH;
    glyph->is_centred =
        top > bottom && top - bottom < TALLEST_SIGN &&
        (hangs || top - bottom > TALL_SIGN || rune_is_any(glyph->runes[0], CENTRED_SIGNS));
}

/* Marks two glyphs that claim the same letter, for ligatures.c to look at. */
static void note_claim(Font *font, FontGlyph *glyph)
{
    Rune rune = glyph->runes[0];
    if (rune >= FONT_ASCII || !ascii_is_alpha((char)rune) || glyph->is_named || font->type3 ||
        (font->style & (WIRE_MATH | WIRE_MONOSPACED)))
        return;
    if (!font->claimants[rune])
        font->claimants[rune] = glyph;
    else if (font->claimants[rune] != glyph)
        font->claimants[rune]->is_contested = glyph->is_contested = true;
}

FontGlyph *font_glyph(fz_context *context, Fonts *fonts, Font *font, int number, Rune claimed)
{
    FontGlyph **shelf = &font->shelves[number / FONT_SHELVES % FONT_SHELVES];
    if (!*shelf)
        *shelf = NEW_ARRAY(fonts->arena, FontGlyph, FONT_SHELVES);
    FontGlyph *glyph = &(*shelf)[number % FONT_SHELVES];
    if (glyph->rune_count && glyph->claimed == claimed)
        return glyph;
    FontGlyph read = {claimed, .advance = fz_advance_glyph(context, font->source.font, number, 0)};
    read_glyph(context, font, number, &read);
    Rune rune = read.runes[0];
    if ((font->style & WIRE_MATH) && (!rune_is_alnum(rune) || rune == (Rune)U'ˆ'))
        measure_sign(context, font, number, &read);
    else if (font->style & WIRE_FORMULAS) /* a slanted letter leans into the room after it */
        read.advance = MAX(read.advance, shapes_ink(context, font->source, number).x1);
    *glyph = read;
    note_claim(font, glyph);
    return glyph;
}
