/* A span's items are its glyphs, each followed by any further characters that it stands for. */
#include "pdf/worker/text.h"

#include "pdf/wire.h"

#include <math.h>
#include <utf8proc.h>

enum {
    MAX_GLYPHS = 1000000,
    SOFT_HYPHEN = 0xAD,
    HYPHEN = 0x2010,
    FIRST_HIGH_SURROGATE = 0xD800,
    FIRST_LOW_SURROGATE = 0xDC00,
    LAST_LOW_SURROGATE = 0xDFFF,
    FIRST_PRESENTATION_FORM = 0xFB00,
    LAST_PRESENTATION_FORM = 0xFEFC,
};

/* A soft hyphen that is drawn is a hyphen; Adobe's list takes two Greek letters for signs. */
static const char32_t TWINS[] = U"\u00AD\u2206\u2126";
static const char32_t USUAL_TWINS[] = U"-ΔΩ";

/* In points. */
static const float MIN_SIZE = 0.001F;
static const float MAX_SIZE = 10000;
static const float MIN_READABLE_WIDTH = 0.5F; /* of an em, in text that is squeezed */

/* In ems. */
static const float MIN_SPACE_WIDTH = 0.04F; /* a space that is kerned away is none */
static const float GLYPH_MIDDLE = 0.3F;     /* above the baseline */
static const float MATH_AXIS = 0.25F;

static Font *find_font(fz_context *context, PageContent *content, Typeface source)
{
    Font *font = fonts_find(context, content->all_fonts, source);
    if (font->page != content->page) {
        font->page = content->page;
        font->number = (uint16_t)MIN(content->fonts.count, UINT16_MAX);
        if (content->fonts.count <= UINT16_MAX)
            VEC_PUSH(content->arena, &content->fonts, font);
    }
    return font;
}

static bool is_blank(Rune rune)
{
    return rune < 0x80 ? rune <= ' ' : rune_is_space(rune);
}

/* Zero-width spaces, joiners, direction marks and variation selectors. */
static bool is_invisible(Rune rune)
{
    return (rune >= 0xFE00 && rune <= 0xFE0F) ||
           (rune > 0xFF && utf8proc_category(rune) == UTF8PROC_CATEGORY_CF);
}

/* Appends a character to a glyph. Ligatures, Arabic's positional forms and the italic letters of
 * mathematics become plain letters, which a search finds. */
static bool add_rune(Glyph *glyph, Rune rune)
{
    utf8proc_ssize_t room = GLYPH_MAX_RUNES - glyph->rune_count;
    Rune *end = glyph->runes + glyph->rune_count;
    if (rune >= FIRST_PRESENTATION_FORM && rune <= LAST_PRESENTATION_FORM) {
        utf8proc_ssize_t count =
            utf8proc_decompose_char(rune, end, room, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
        if (count > 0 && count <= room && *end != ' ') {
            count = utf8proc_normalize_utf32(end, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
            glyph->rune_count = (uint8_t)(glyph->rune_count + count);
            return true;
        }
    }
    if (!room)
        return false;
    if (rune >= 0x80) {
        StyledLetter letter = alphabets_read(rune);
        if (letter.italic && !letter.bold && letter.alphabet == ALPHABET_PLAIN) {
            rune = letter.plain;
            glyph->traits |= PDF_VARIABLE;
        }
        int twin = rune_index(rune, TWINS);
        rune = twin >= 0 ? (Rune)USUAL_TWINS[twin] : rune;
        rune = utf8proc_codepoint_valid(rune) ? rune : RUNE_REPLACEMENT;
    }
    *end = rune;
    glyph->rune_count++;
    return true;
}

/* Some writers list every character that shares a glyph: all the spaces, or all the hyphens. */
static bool is_alias(Rune extra)
{
    return extra < ' ' || extra == RUNE_REPLACEMENT || extra == SOFT_HYPHEN || extra == HYPHEN;
}

/* A space may be drawn inside the width of the ligature before it, and then parts nothing. */
static bool follows_space(const PageContent *content, const Glyph *glyph)
{
    if (!content->after_space)
        return false;
    float start = content->space_start;
    const Glyph *last = content->glyphs.count ? VEC_LAST(&content->glyphs) : NULL;
    if (last && last->baseline == glyph->baseline && start > last->start && start < last->end)
        start = last->end;
    return glyph->start - start > MIN_SPACE_WIDTH * glyph->size;
}

/* `extra` is a further character of the glyph before. */
static void add_glyph(PageContent *content, const Glyph *model, Rune rune, bool extra)
{
    if (is_blank(rune)) {
        if (!content->after_space)
            content->space_start = model->start;
        content->after_space = true;
        return;
    }
    if (is_invisible(rune) || content->glyphs.count == MAX_GLYPHS)
        return;
    Glyph glyph = *model;
    if (extra && content->glyphs.count && !content->after_space) {
        if (add_rune(VEC_LAST(&content->glyphs), rune))
            return;
        glyph.start = glyph.end = VEC_LAST(&content->glyphs)->end;
    }
    glyph.space_before = follows_space(content, &glyph);
    content->after_space = false;
    add_rune(&glyph, rune);
    VEC_PUSH(content->arena, &content->glyphs, glyph);
}

static bool is_shown(const Glyph *glyph, fz_rect clip)
{
    PdfTarget at = glyph_point(glyph, (glyph->start + glyph->end) / 2, GLYPH_MIDDLE);
    float slack = glyph->size / 2;
    return at.x > clip.x0 - slack && at.x < clip.x1 + slack && at.y > clip.y0 - slack &&
           at.y < clip.y1 + slack && fabsf(glyph->end - glyph->start) < MAX_SIZE;
}

/* Half of a character in UTF-16. Some files map a glyph to each half in turn. */
static bool is_surrogate(Rune rune)
{
    return rune >= FIRST_HIGH_SURROGATE && rune <= LAST_LOW_SURROGATE;
}

/* Some versions of Ghostscript put the letters of a ligature in the wrong byte, so that "fi" claims
 * to be 昀椀; of three letters, they add up the last two. No glyph stands for two ideographs. */
static Rune unshifted(Rune part)
{
    if (part == ('f' + 'i') * 0x100 || part == ('f' + 'l') * 0x100)
        return part == ('f' + 'i') * 0x100 ? (Rune)U'ﬁ' : (Rune)U'ﬂ';
    bool is_shifted = part < 0x8000 && part % 0x100 == 0 && ascii_is_alpha((char)(part / 0x100));
    return is_shifted ? part / 0x100 : part;
}

static Rune claim_of(const fz_text_item *item, bool is_alone)
{
    Rune high = item->ucs, low = is_alone ? 0 : item[1].ucs;
    if (unshifted(low) != low)
        return unshifted(high);
    if (!is_surrogate(high))
        return high;
    if (!is_surrogate(low) || high >= FIRST_LOW_SURROGATE || low < FIRST_LOW_SURROGATE)
        return RUNE_REPLACEMENT;
    return 0x10000 + ((high - FIRST_HIGH_SURROGATE) << 10) + (low - FIRST_LOW_SURROGATE);
}

/* A large sign gets the baseline of its formula, and an accent of no width the place of its ink.
 * `scale` is the length on the page of one of the font's units. */
static void place(Glyph *glyph, const Font *font, fz_point at, float scale, float advance)
{
    glyph->start = at.x * glyph->dx + at.y * glyph->dy;
    glyph->end = glyph->start + scale * MAX(advance, 0);
    glyph->baseline = at.y * glyph->dx - at.x * glyph->dy;
    glyph->height = 0;
    const FontGlyph *source = glyph->source;
    if (!source || !glyph->math)
        return;
    fz_rect ink = source->ink;
    if (source->is_centred) {
        float unit = glyph->size / font->em;
        glyph->baseline += MATH_AXIS * glyph->size - unit * (ink.y0 + ink.y1) / 2;
        glyph->height = unit * (ink.y1 - ink.y0);
    } else if (advance <= 0 && rune_is_mark(source->runes[0])) {
        glyph->end = glyph->start + scale * ink.x1;
        glyph->start += scale * ink.x0;
    }
}

/* A glyph may stand for several characters: the file gives the others in the items from `extra` to
 * `end`. Where it spells out a ligature so, the glyph's name has nothing to add. */
static void add_characters(PageContent *content, Glyph *glyph, Rune claimed,
                           const fz_text_item *extra, const fz_text_item *end)
{
    const FontGlyph *source = glyph->source;
    bool is_spelt = !source || (extra < end && !font_is_unknown(claimed) &&
                                (source->rune_count > 1 || claimed == 'f'));
    for (size_t i = 0; i < (is_spelt ? 1 : source->rune_count); i++)
        add_glyph(content, glyph, is_spelt ? claimed : source->runes[i], i > 0);
    for (; extra < end; extra++)
        if (!is_alias(extra->ucs) && !is_surrogate(extra->ucs))
            add_glyph(content, glyph, claimed < 0x80 ? unshifted(extra->ucs) : extra->ucs, true);
}

static void add_span(fz_context *context, PageContent *content, const fz_text_span *span,
                     fz_matrix matrix, Glyph glyph, fz_rect clip)
{
    fz_matrix shape = fz_concat(span->trm, matrix);
    bool is_flipped =
        shape.a * shape.d > shape.b * shape.c && fz_font_t3_procs(context, span->font);
    Font *font = find_font(context, content, (Typeface){span->font, is_flipped});
    fz_point step = span->wmode ? (fz_point){-shape.c, -shape.d} : (fz_point){shape.a, shape.b};
    float scale = hypotf(step.x, step.y);
    glyph.size = font->em * fabsf(shape.a * shape.d - shape.b * shape.c) / MAX(scale, 1e-9F);
    if (!(glyph.size > MIN_SIZE && glyph.size < MAX_SIZE))
        return;
    glyph.font = font->number;
    glyph.dx = step.x / scale;
    glyph.dy = step.y / scale;
    glyph.math = (font->style & WIRE_MATH) != 0;
    glyph.is_unpainted |= font->em * scale < MIN_READABLE_WIDTH;

    const fz_text_item *end = span->items + span->len;
    for (const fz_text_item *item = span->items, *next = NULL; item < end; item = next) {
        for (next = item + 1; next < end && next->gid < 0;)
            next++;
        Rune claimed = claim_of(item, next == item + 1);
        const FontGlyph *source = glyph.source =
            item->gid < 0 ? NULL
                          : font_glyph(context, content->all_fonts, font, item->gid, claimed);
        float advance = !source ? 0 : span->wmode ? 1 : source->advance;
        glyph.number = item->gid;
        place(&glyph, font, fz_transform_point_xy(item->x, item->y, matrix), scale, advance);
        if (item->ucs >= 0 && is_shown(&glyph, clip))
            add_characters(content, &glyph, claimed, item + 1, next);
    }
}

void text_add(fz_context *context, PageContent *content, const fz_text *text, fz_matrix matrix,
              Glyph model, fz_rect clip)
{
    for (const fz_text_span *span = text->head; span && !fz_is_empty_rect(clip); span = span->next)
        add_span(context, content, span, matrix, model, clip);
}
