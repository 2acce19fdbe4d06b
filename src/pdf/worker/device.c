/* One pass collects text and graphics. Invisible text counts, since a scan keeps its OCR so; text
 * that is off the page or clipped away does not. */
#include "pdf/worker/device.h"

#include "pdf/wire.h"

#include <math.h>
#include <utf8proc.h>

enum {
    MAX_GLYPHS = 1000000,
    WHITE = 0xFFFFFF,
    SOFT_HYPHEN = 0xAD,
    HYPHEN = 0x2010,
    FIRST_HIGH_SURROGATE = 0xD800,
    FIRST_LOW_SURROGATE = 0xDC00,
    LAST_LOW_SURROGATE = 0xDFFF,
    FIRST_PRESENTATION_FORM = 0xFB00,
    LAST_PRESENTATION_FORM = 0xFEFC,
};

static const float MIN_SIZE = 0.01F; /* points */
static const float MAX_SIZE = 10000;
static const float MIN_SPACE_WIDTH = 0.04F; /* ems; a space that is kerned away is none */
static const float GLYPH_MIDDLE = 0.3F;     /* ems above the baseline */

typedef struct {
    fz_device base;
    PageContent *content;
} Device;

static PageContent *content_of(fz_device *device)
{
    return ((Device *)device)->content;
}

static fz_rect clip_of(fz_context *context, fz_device *device)
{
    return fz_intersect_rect(fz_device_current_scissor(context, device),
                             content_of(device)->graphics.page);
}

static uint32_t rgb_of(fz_context *context, fz_colorspace *space, const float *color,
                       fz_color_params params)
{
    float rgb[3] = {0};
    if (space)
        fz_convert_color(context, space, color, fz_device_rgb(context), rgb, NULL, params);
    uint32_t packed = 0;
    for (size_t i = 0; i < COUNT_OF(rgb); i++)
        packed = packed << 8 | (uint32_t)lrintf(fminf(fmaxf(rgb[i], 0), 1) * 255);
    return packed;
}

static uint16_t number_font(fz_context *context, PageContent *content, fz_font *source)
{
    Str key = {(const char *)&source, sizeof source};
    const size_t *known = map_find(&content->font_numbers, key);
    if (known)
        return (uint16_t)(*known - 1);
    if (content->fonts.count > UINT16_MAX)
        return UINT16_MAX;
    VEC_PUSH(content->arena, &content->fonts, font_describe(context, source));
    fz_keep_font(context, source);
    *map_slot(content->arena, &content->font_numbers, str_copy(content->arena, key)) =
        content->fonts.count;
    return (uint16_t)(content->fonts.count - 1);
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

/* Ligatures, Arabic's positional forms and the italic letters of mathematics. */
static bool is_styled_letter(Rune rune)
{
    return (rune >= FIRST_PRESENTATION_FORM && rune <= LAST_PRESENTATION_FORM) || rune == U'ℎ' ||
           (rune >= (Rune)U'𝐴' && rune <= (Rune)U'𝑧') || (rune >= (Rune)U'𝛢' && rune <= (Rune)U'𝜛');
}

/* Appends a character to a glyph; styled letters become plain ones, which a search finds. */
static bool add_rune(Glyph *glyph, Rune rune)
{
    utf8proc_ssize_t room = GLYPH_MAX_RUNES - glyph->rune_count;
    Rune *end = glyph->runes + glyph->rune_count;
    if (is_styled_letter(rune)) {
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
    Rune plain = rune == SOFT_HYPHEN ? '-' : rune;
    *end = plain < 0x80 || utf8proc_codepoint_valid(plain) ? plain : RUNE_REPLACEMENT;
    glyph->rune_count++;
    return true;
}

/* Some writers list every character that shares a glyph: all the spaces, or all the hyphens. */
static bool is_alias(Rune extra)
{
    return extra < ' ' || extra == RUNE_REPLACEMENT || extra == SOFT_HYPHEN || extra == HYPHEN;
}

/* `extra` is a further character of the glyph before. */
static void add_glyph(PageContent *content, Glyph glyph, Rune rune, bool extra)
{
    if (is_blank(rune)) {
        if (!content->after_space)
            content->space_start = glyph.start;
        content->after_space = true;
        return;
    }
    if (is_invisible(rune) || content->glyphs.count == MAX_GLYPHS)
        return;
    if (extra && content->glyphs.count && !content->after_space) {
        if (add_rune(VEC_LAST(&content->glyphs), rune))
            return;
        glyph.start = glyph.end = VEC_LAST(&content->glyphs)->end;
    }
    glyph.space_before =
        content->after_space && glyph.start - content->space_start > MIN_SPACE_WIDTH * glyph.size;
    content->after_space = false;
    add_rune(&glyph, rune);
    VEC_PUSH(content->arena, &content->glyphs, glyph);
}

static bool is_shown(const Glyph *glyph, fz_rect clip)
{
    float along = (glyph->start + glyph->end) / 2;
    float across = glyph->baseline - GLYPH_MIDDLE * glyph->size;
    float x = along * glyph->dx - across * glyph->dy;
    float y = along * glyph->dy + across * glyph->dx;
    float slack = glyph->size / 2;
    return x > clip.x0 - slack && x < clip.x1 + slack && y > clip.y0 - slack &&
           y < clip.y1 + slack && fabsf(glyph->end - glyph->start) < MAX_SIZE;
}

/* Half of a character in UTF-16. Some files map a glyph to each half in turn. */
static bool is_surrogate(Rune rune)
{
    return rune >= FIRST_HIGH_SURROGATE && rune <= LAST_LOW_SURROGATE;
}

/* The character that two halves make; or 0. */
static Rune join_surrogates(Rune high, Rune low)
{
    if (!is_surrogate(high) || !is_surrogate(low) || high >= FIRST_LOW_SURROGATE ||
        low < FIRST_LOW_SURROGATE)
        return 0;
    return 0x10000 + ((high - FIRST_HIGH_SURROGATE) << 10) + (low - FIRST_LOW_SURROGATE);
}

static Rune read_item(fz_context *context, const Font *font, const fz_text_span *span,
                      const fz_text_item *item)
{
    bool alone = item + 1 == span->items + span->len || item[1].gid >= 0;
    Rune whole = alone ? 0 : join_surrogates(item->ucs, item[1].ucs);
    if (alone && item->ucs == 'f')
        whole = font_find_ligature(context, font, item->gid);
    Rune claimed = is_surrogate(item->ucs) ? RUNE_REPLACEMENT : item->ucs;
    return whole ? whole : font_read_glyph(context, font, item->gid, claimed);
}

static void add_span(fz_context *context, PageContent *content, const fz_text_span *span,
                     fz_matrix matrix, uint32_t color, fz_rect clip)
{
    Glyph glyph = {.color = color, .font = number_font(context, content, span->font)};
    const Font *font = &content->fonts.items[glyph.font];
    fz_matrix shape = fz_concat(span->trm, matrix);
    fz_point step = span->wmode ? (fz_point){-shape.c, -shape.d} : (fz_point){shape.a, shape.b};
    float scale = hypotf(step.x, step.y);
    glyph.size = font->em * fabsf(shape.a * shape.d - shape.b * shape.c) / MAX(scale, 1e-9F);
    if (!(glyph.size > MIN_SIZE && glyph.size < MAX_SIZE))
        return;
    glyph.dx = step.x / scale;
    glyph.dy = step.y / scale;
    glyph.math = (font->style & WIRE_MATH) != 0;

    bool shown = false;
    for (const fz_text_item *item = span->items; item < span->items + span->len; item++) {
        bool extra = item->gid < 0 && item > span->items;
        if (!extra) {
            fz_point at = fz_transform_point_xy(item->x, item->y, matrix);
            float advance = item->gid < 0 ? 0
                            : span->wmode ? 1
                                          : fz_advance_glyph(context, span->font, item->gid, 0);
            glyph.start = at.x * glyph.dx + at.y * glyph.dy;
            glyph.baseline = at.y * glyph.dx - at.x * glyph.dy;
            glyph.baseline += glyph.size * font_baseline_drop(context, font, item->gid);
            glyph.end = glyph.start + scale * MAX(advance, 0);
            shown = is_shown(&glyph, clip);
        }
        if (shown && item->ucs >= 0 && !(extra && (is_alias(item->ucs) || is_surrogate(item->ucs))))
            add_glyph(content, glyph, read_item(context, font, span, item), extra);
    }
}

static void add_text(fz_context *context, fz_device *device, const fz_text *text, fz_matrix matrix,
                     uint32_t color)
{
    fz_rect clip = clip_of(context, device);
    if (fz_is_empty_rect(clip))
        return;
    for (const fz_text_span *span = text->head; span; span = span->next)
        add_span(context, content_of(device), span, matrix, color, clip);
}

static void on_fill_text(fz_context *context, fz_device *device, const fz_text *text,
                         fz_matrix matrix, fz_colorspace *space, const float *color, float alpha,
                         fz_color_params params)
{
    (void)alpha;
    add_text(context, device, text, matrix, rgb_of(context, space, color, params));
}

static void on_stroke_text(fz_context *context, fz_device *device, const fz_text *text,
                           const fz_stroke_state *stroke, fz_matrix matrix, fz_colorspace *space,
                           const float *color, float alpha, fz_color_params params)
{
    (void)stroke;
    on_fill_text(context, device, text, matrix, space, color, alpha, params);
}

static void on_hidden_text(fz_context *context, fz_device *device, const fz_text *text,
                           fz_matrix matrix)
{
    add_text(context, device, text, matrix, 0);
}

static void on_clip_text(fz_context *context, fz_device *device, const fz_text *text,
                         fz_matrix matrix, fz_rect scissor)
{
    (void)scissor;
    add_text(context, device, text, matrix, 0);
}

static void on_stroke_path(fz_context *context, fz_device *device, const fz_path *path,
                           const fz_stroke_state *stroke, fz_matrix matrix, fz_colorspace *space,
                           const float *color, float alpha, fz_color_params params)
{
    if (alpha > 0 && rgb_of(context, space, color, params) != WHITE)
        graphics_add_path(context, &content_of(device)->graphics, path, stroke, matrix,
                          clip_of(context, device));
}

static void on_fill_path(fz_context *context, fz_device *device, const fz_path *path, int even_odd,
                         fz_matrix matrix, fz_colorspace *space, const float *color, float alpha,
                         fz_color_params params)
{
    (void)even_odd;
    on_stroke_path(context, device, path, NULL, matrix, space, color, alpha, params);
}

static void on_shade(fz_context *context, fz_device *device, fz_shade *shade, fz_matrix matrix,
                     float alpha, fz_color_params params)
{
    (void)alpha, (void)params;
    graphics_add_area(&content_of(device)->graphics, fz_bound_shade(context, shade, matrix),
                      clip_of(context, device));
}

static void on_image(fz_context *context, fz_device *device, fz_image *image, fz_matrix matrix,
                     float alpha, fz_color_params params)
{
    (void)image, (void)alpha, (void)params;
    graphics_add_image(&content_of(device)->graphics, fz_transform_rect(fz_unit_rect, matrix),
                       clip_of(context, device));
}

static void on_image_mask(fz_context *context, fz_device *device, fz_image *image, fz_matrix matrix,
                          fz_colorspace *space, const float *color, float alpha,
                          fz_color_params params)
{
    (void)space, (void)color;
    on_image(context, device, image, matrix, alpha, params);
}

static void on_drop(fz_context *context, fz_device *device)
{
    VEC_EACH (const Font, font, &content_of(device)->fonts)
        fz_drop_font(context, font->source);
}

fz_device *device_new(fz_context *context, PageContent *content)
{
    Device *device = (Device *)fz_new_device_of_size(context, sizeof(Device));
    device->content = content;
    device->base.fill_text = on_fill_text;
    device->base.stroke_text = on_stroke_text;
    device->base.clip_text = on_clip_text;
    device->base.ignore_text = on_hidden_text;
    device->base.fill_path = on_fill_path;
    device->base.stroke_path = on_stroke_path;
    device->base.fill_shade = on_shade;
    device->base.fill_image = on_image;
    device->base.fill_image_mask = on_image_mask;
    device->base.drop_device = on_drop;
    return &device->base;
}
