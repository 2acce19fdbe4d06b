/* A picture is drawn as large as is allowed. Photographs make large files, and are drawn again at a
 * smaller scale until they fit. What is printed sideways is turned upright. */
#include "pdf/worker/render.h"

#include "base/limits.h"
#include "pdf/wire.h"
#include "pdf/worker/device.h"
#include "pdf/worker/png.h"

#include <math.h>

enum {
    MAX_ATTEMPTS = 5,
    QUARTER_TURN = 90,
    POINTS_AN_INCH = 72,
    SIDEWAYS_PERCENT = 90, /* of the glyphs; the labels of a chart are far fewer */
    ROUNDING_PIXELS = 2,   /* that an area may gain when its edges move out to whole pixels */
};

static const float MAX_SCALE = 3;      /* 216 dpi, at which the smallest print is legible */
static const float UNDERSHOOT = 0.93F; /* a file shrinks more slowly than its area */

typedef struct {
    fz_page *page;
    fz_rect area;
    float degrees; /* clockwise */
    fz_pixmap *pixmap;
    fz_device *device;
    fz_buffer *png;
} Canvas;

static void wipe(fz_context *context, Canvas *canvas)
{
    fz_drop_buffer(context, canvas->png);
    fz_drop_device(context, canvas->device);
    fz_drop_pixmap(context, canvas->pixmap);
    *canvas = (Canvas){canvas->page, canvas->area, canvas->degrees};
}

static float upright_turn(fz_context *context, Canvas *canvas, Arena *arena)
{
    PageContent *content = NEW(arena, PageContent);
    *content = (PageContent){.arena = arena,
                             .page = 1,
                             .all_fonts = NEW(arena, Fonts),
                             .graphics = {arena, fz_bound_page(context, canvas->page)}};
    fonts_begin_page(context, content->all_fonts);
    canvas->device = device_new(context, content);
    fz_run_page(context, canvas->page, canvas->device, fz_identity, &(fz_cookie){0});
    fz_close_device(context, canvas->device);
    size_t all = 0, upward = 0, downward = 0;
    VEC_EACH (const Glyph, glyph, &content->glyphs) {
        PdfTarget origin = glyph_point(glyph, glyph->start, 0);
        if (!fz_is_point_inside_rect((fz_point){origin.x, origin.y}, canvas->area))
            continue;
        all++;
        upward += -glyph->dy > fabsf(glyph->dx);
        downward += glyph->dy > fabsf(glyph->dx);
    }
    if (100 * MAX(upward, downward) <= SIDEWAYS_PERCENT * all)
        return 0;
    return upward > downward ? QUARTER_TURN : -QUARTER_TURN;
}

static Str draw(fz_context *context, Canvas *canvas, float scale)
{
    wipe(context, canvas);
    fz_matrix transform = fz_pre_rotate(fz_scale(scale, scale), canvas->degrees);
    fz_irect pixels = fz_round_rect(fz_transform_rect(canvas->area, transform));
    canvas->pixmap = fz_new_pixmap_with_bbox(context, fz_device_rgb(context), pixels, NULL, 0);
    fz_clear_pixmap_with_value(context, canvas->pixmap, UINT8_MAX);
    canvas->device = fz_new_draw_device(context, fz_identity, canvas->pixmap);
    fz_run_page(context, canvas->page, canvas->device, transform, &(fz_cookie){0});
    fz_close_device(context, canvas->device);
    canvas->png =
        fz_new_buffer_from_pixmap_as_png(context, canvas->pixmap, fz_default_color_params);
    unsigned char *bytes = NULL;
    size_t size = fz_buffer_storage(context, canvas->png, &bytes);
    return (Str){(const char *)bytes, size};
}

static void draw_to_fit(fz_context *context, Canvas *canvas, Buf *out)
{
    fz_rect page = fz_bound_page(context, canvas->page);
    fz_rect area = fz_is_empty_rect(canvas->area) ? page : fz_intersect_rect(canvas->area, page);
    canvas->area = area;
    if (fz_is_empty_rect(area))
        return;
    canvas->degrees = upright_turn(context, canvas, out->arena);
    float longest = fmaxf(area.x1 - area.x0, area.y1 - area.y0);
    float scale = fminf(MAX_SCALE, (LIMIT_PICTURE_PIXELS - ROUNDING_PIXELS) / longest);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        Str png = draw(context, canvas, scale);
        if (png.len <= LIMIT_PICTURE_BYTES) {
            buf_add(out, png);
            return;
        }
        scale *= UNDERSHOOT * sqrtf(LIMIT_PICTURE_BYTES / (float)png.len);
    }
}

bool render_png(fz_context *context, pdf_document *document, int index, fz_rect area, Buf *out)
{
    size_t start = out->len;
    Canvas *canvas = NEW(out->arena, Canvas);
    canvas->area = area;
    fz_try (context) {
        canvas->page = fz_load_page(context, &document->super, index);
        draw_to_fit(context, canvas, out);
    }
    fz_catch (context)
        buf_truncate(out, start);
    wipe(context, canvas);
    fz_drop_page(context, canvas->page);
    return out->len > start;
}

bool render_raster(fz_context *context, pdf_document *document, int index, int dpi, Buf *out)
{
    Canvas *canvas = NEW(out->arena, Canvas);
    fz_try (context) {
        canvas->page = fz_load_page(context, &document->super, index);
        fz_rect page = fz_bound_page(context, canvas->page);
        float longest = fmaxf(page.x1 - page.x0, page.y1 - page.y0);
        float scale =
            fminf((float)dpi / POINTS_AN_INCH, (WIRE_MAX_RASTER_SIDE - ROUNDING_PIXELS) / longest);
        canvas->pixmap = fz_new_pixmap_from_page(context, canvas->page, fz_scale(scale, scale),
                                                 fz_device_gray(context), 0);
    }
    fz_catch (context)
        canvas->pixmap = NULL;
    const fz_pixmap *pixmap = canvas->pixmap;
    if (pixmap) {
        wire_put_number(out, (size_t)pixmap->w);
        wire_put_number(out, (size_t)pixmap->h);
        buf_add(out, (Str){(const char *)pixmap->samples, (size_t)pixmap->w * (size_t)pixmap->h});
    }
    bool is_drawn = pixmap != NULL;
    wipe(context, canvas);
    fz_drop_page(context, canvas->page);
    return is_drawn;
}

bool render_page_image(fz_context *context, pdf_document *document, int index, int width, Buf *out)
{
    size_t start = out->len;
    Canvas *canvas = NEW(out->arena, Canvas);
    fz_try (context) {
        canvas->page = fz_load_page(context, &document->super, index);
        fz_rect page = fz_bound_page(context, canvas->page);
        float scale =
            fminf((float)width / (page.x1 - page.x0), WIRE_MAX_RASTER_SIDE / (page.y1 - page.y0));
        canvas->pixmap = fz_new_pixmap_from_page(context, canvas->page, fz_scale(scale, scale),
                                                 fz_device_rgb(context), 0);
        const fz_pixmap *pixmap = canvas->pixmap;
        Box box = {page.x0, page.y0, page.x1, page.y1};
        WIRE_PUT(out, box);
        png_write(out, pixmap->samples, (size_t)pixmap->w, (size_t)pixmap->h);
    }
    fz_catch (context)
        buf_truncate(out, start);
    wipe(context, canvas);
    fz_drop_page(context, canvas->page);
    return out->len > start;
}
