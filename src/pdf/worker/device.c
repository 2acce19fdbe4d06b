/* One pass collects text, graphics, and the paint that may hide text. What is off the page or
 * clipped away is left out. */
#include "pdf/worker/device.h"

#include "pdf/worker/text.h"

#include <math.h>

enum {
    WHITE = 0xFFFFFF,
    MAX_LAYERS = 64,
};

static const float FAINTEST = 0.04F; /* the opacity under which nothing shows */
static const float BROAD_STROKE_POINTS = 4;

/* What the clips, masks and groups that are open do to whatever is drawn. */
typedef struct {
    bool is_partial; /* it may show only in part, or be blended with its ground */
    bool is_masked;
    bool is_faded; /* to nothing */
} Layer;

typedef struct {
    fz_device base;
    PageContent *content;
    Layer layers[MAX_LAYERS];
    size_t depth;
} Device;

static PageContent *content_of(fz_device *device)
{
    return ((Device *)device)->content;
}

static Layer layer_of(const fz_device *base)
{
    const Device *device = (const Device *)base;
    return device->layers[MIN(device->depth, MAX_LAYERS - 1)];
}

static void open_layer(fz_device *base, Layer layer)
{
    Device *device = (Device *)base;
    Layer outer = layer_of(base);
    if (++device->depth < MAX_LAYERS)
        device->layers[device->depth] =
            (Layer){outer.is_partial || layer.is_partial || device->depth == MAX_LAYERS - 1,
                    outer.is_masked || layer.is_masked, outer.is_faded || layer.is_faded};
}

static void close_layer(fz_context *context, fz_device *base)
{
    (void)context;
    Device *device = (Device *)base;
    device->depth -= device->depth > 0;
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

static void add_text(fz_context *context, fz_device *device, const fz_text *text, fz_matrix matrix,
                     Glyph model)
{
    model.is_unpainted |= layer_of(device).is_faded;
    model.is_stencil |= layer_of(device).is_masked;
    text_add(context, content_of(device), text, matrix, model, clip_of(context, device));
}

static void add_paint(fz_context *context, fz_device *device, Paint paint, float alpha)
{
    PageContent *content = content_of(device);
    paint.area = fz_intersect_rect(paint.area, clip_of(context, device));
    paint.order = content->glyphs.count;
    paint.is_solid &= alpha >= 1 && !layer_of(device).is_partial;
    if (alpha > FAINTEST && !layer_of(device).is_faded)
        visible_add_paint(content->arena, &content->paints, paint);
}

static void on_fill_text(fz_context *context, fz_device *device, const fz_text *text,
                         fz_matrix matrix, fz_colorspace *space, const float *color, float alpha,
                         fz_color_params params)
{
    add_text(
        context, device, text, matrix,
        (Glyph){.color = rgb_of(context, space, color, params), .is_unpainted = alpha < FAINTEST});
}

static void on_stroke_text(fz_context *context, fz_device *device, const fz_text *text,
                           const fz_stroke_state *stroke, fz_matrix matrix, fz_colorspace *space,
                           const float *color, float alpha, fz_color_params params)
{
    (void)stroke;
    on_fill_text(context, device, text, matrix, space, color, alpha, params);
}

static void on_unpainted_text(fz_context *context, fz_device *device, const fz_text *text,
                              fz_matrix matrix)
{
    add_text(context, device, text, matrix, (Glyph){.is_unpainted = true});
}

static void on_clip_text(fz_context *context, fz_device *device, const fz_text *text,
                         fz_matrix matrix, fz_rect scissor)
{
    (void)scissor;
    add_text(context, device, text, matrix, (Glyph){.is_stencil = true});
    open_layer(device, (Layer){.is_partial = true});
}

static void on_clip_stroke_text(fz_context *context, fz_device *device, const fz_text *text,
                                const fz_stroke_state *stroke, fz_matrix matrix, fz_rect scissor)
{
    (void)stroke;
    on_clip_text(context, device, text, matrix, scissor);
}

static void on_stroke_path(fz_context *context, fz_device *device, const fz_path *path,
                           const fz_stroke_state *stroke, fz_matrix matrix, fz_colorspace *space,
                           const float *color, float alpha, fz_color_params params)
{
    uint32_t rgb = rgb_of(context, space, color, params);
    fz_rect area = fz_bound_path(context, path, NULL, matrix);
    if (stroke)
        area = fz_expand_rect(area, stroke->linewidth * fz_matrix_expansion(matrix) / 2);
    /* Only a broad stroke can be the ground of a letter. */
    if (!stroke || stroke->linewidth * fz_matrix_expansion(matrix) > BROAD_STROKE_POINTS)
        add_paint(context, device,
                  (Paint){area, .color = rgb,
                          .is_solid = !stroke && graphics_is_rectangle(context, path, matrix)},
                  alpha);
    if (alpha > 0 && rgb != WHITE)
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
    (void)params;
    fz_rect area = fz_bound_shade(context, shade, matrix);
    add_paint(context, device, (Paint){area, .is_picture = true}, alpha);
    graphics_add_area(&content_of(device)->graphics, area, clip_of(context, device));
}

static void on_image(fz_context *context, fz_device *device, fz_image *image, fz_matrix matrix,
                     float alpha, fz_color_params params)
{
    (void)params;
    fz_rect area = fz_transform_rect(fz_unit_rect, matrix);
    bool is_solid = !image->imagemask && !image->use_colorkey && fz_is_rectilinear(matrix);
    add_paint(context, device,
              (Paint){area, .is_picture = true, .is_image = true, .is_solid = is_solid}, alpha);
    graphics_add_image(&content_of(device)->graphics, area, clip_of(context, device));
}

static void on_image_mask(fz_context *context, fz_device *device, fz_image *image, fz_matrix matrix,
                          fz_colorspace *space, const float *color, float alpha,
                          fz_color_params params)
{
    (void)space, (void)color;
    on_image(context, device, image, matrix, alpha, params);
}

static void on_clip_path(fz_context *context, fz_device *device, const fz_path *path, int even_odd,
                         fz_matrix matrix, fz_rect scissor)
{
    (void)even_odd, (void)scissor;
    open_layer(device, (Layer){.is_partial = !graphics_is_rectangle(context, path, matrix)});
}

static void on_clip_stroke_path(fz_context *context, fz_device *device, const fz_path *path,
                                const fz_stroke_state *stroke, fz_matrix matrix, fz_rect scissor)
{
    (void)context, (void)path, (void)stroke, (void)matrix, (void)scissor;
    open_layer(device, (Layer){.is_partial = true});
}

static void on_clip_image_mask(fz_context *context, fz_device *device, fz_image *image,
                               fz_matrix matrix, fz_rect scissor)
{
    (void)context, (void)image, (void)matrix, (void)scissor;
    open_layer(device, (Layer){.is_partial = true});
}

/* A mask lasts until it is closed as a clip is. */
static void on_mask(fz_context *context, fz_device *device, fz_rect area, int luminosity,
                    fz_colorspace *space, const float *backdrop, fz_color_params params)
{
    (void)context, (void)area, (void)luminosity, (void)space, (void)backdrop, (void)params;
    open_layer(device, (Layer){.is_partial = true, .is_masked = true});
}

static void on_group(fz_context *context, fz_device *device, fz_rect area, fz_colorspace *space,
                     int isolated, int knockout, int blending, float alpha)
{
    (void)context, (void)area, (void)space, (void)isolated, (void)knockout;
    open_layer(device, (Layer){.is_partial = blending != FZ_BLEND_NORMAL || alpha < 1,
                               .is_faded = alpha < FAINTEST});
}

static int on_tile(fz_context *context, fz_device *device, fz_rect area, fz_rect view, float across,
                   float down, fz_matrix matrix, int id)
{
    (void)view, (void)across, (void)down, (void)id;
    add_paint(context, device, (Paint){fz_transform_rect(area, matrix), .is_picture = true}, 1);
    open_layer(device, (Layer){.is_partial = true});
    return 0;
}

fz_device *device_new(fz_context *context, PageContent *content)
{
    Device *device = (Device *)fz_new_device_of_size(context, sizeof(Device));
    device->content = content;
    device->base.fill_text = on_fill_text;
    device->base.stroke_text = on_stroke_text;
    device->base.clip_text = on_clip_text;
    device->base.clip_stroke_text = on_clip_stroke_text;
    device->base.ignore_text = on_unpainted_text;
    device->base.fill_path = on_fill_path;
    device->base.stroke_path = on_stroke_path;
    device->base.clip_path = on_clip_path;
    device->base.clip_stroke_path = on_clip_stroke_path;
    device->base.fill_shade = on_shade;
    device->base.fill_image = on_image;
    device->base.fill_image_mask = on_image_mask;
    device->base.clip_image_mask = on_clip_image_mask;
    device->base.begin_mask = on_mask;
    device->base.begin_group = on_group;
    device->base.begin_tile = on_tile;
    device->base.pop_clip = device->base.end_group = device->base.end_tile = close_layer;
    return &device->base;
}
