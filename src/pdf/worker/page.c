/* What was drawn before an error is kept. A page is unreadable if damage left it with no text. */
#include "pdf/worker/page.h"

#include "pdf/wire.h"
#include "pdf/worker/device.h"
#include "pdf/worker/fonts/disguises.h"
#include "pdf/worker/fonts/ligatures.h"
#include "pdf/worker/lines.h"
#include "pdf/worker/markup.h"
#include "pdf/worker/pieces.h"
#include "pdf/worker/strokes.h"

enum {
    MAX_PAGE_SIDE = 100000
};

typedef struct {
    PageContent content;
    fz_page *page;
    fz_device *device;
    fz_link *links;
    Buf *markups;
    bool damaged;
    bool cut_short;
} PageRun;

PdfTarget page_resolve_link(fz_context *context, pdf_document *document, const char *uri)
{
    PdfTarget target = {0};
    if (!uri || fz_is_external_link(context, uri))
        return target;
    fz_var(target);
    fz_try (context)
        target.page =
            fz_resolve_link(context, &document->super, uri, &target.x, &target.y).page + 1;
    fz_catch (context)
        target.page = 0;
    return target;
}

/* Whether the page names content that the file does not have. */
static bool lacks_content(fz_context *context, pdf_obj *page)
{
    pdf_obj *contents = pdf_dict_get(context, page, PDF_NAME(Contents));
    if (pdf_is_array(context, contents))
        contents = pdf_array_get(context, contents, 0);
    return !pdf_is_dict(context, page) || (contents && !pdf_is_stream(context, contents));
}

/* MuPDF takes a stream that it cannot decode for one that has ended, and only warns. */
static void note_warning(void *run, const char *message)
{
    ((PageRun *)run)->cut_short |= str_contains(str_from(message), S("read error"));
}

static void run_page(fz_context *context, pdf_document *document, int index, PageRun *run)
{
    run->page = fz_load_page(context, &document->super, index);
    run->content.graphics.page = fz_intersect_rect(fz_bound_page(context, run->page),
                                                   (fz_rect){0, 0, MAX_PAGE_SIDE, MAX_PAGE_SIDE});
    run->device = device_new(context, &run->content);
    fz_cookie cookie = {0};
    markup_run_without(context, run->page, run->device, &cookie);
    fz_close_device(context, run->device);
    disguises_lift(context, &run->content);
    ligatures_restore(context, &run->content);
    run->damaged =
        cookie.errors > 0 || lacks_content(context, pdf_page_from_fz_page(context, run->page)->obj);
    run->links = fz_load_links(context, run->page);
    markup_write(context, run->page, run->markups);
}

static void write_boxes(Buf *out, const Boxes *boxes)
{
    wire_put_number(out, boxes->count);
    buf_add(out, (Str){(const char *)boxes->items, boxes->count * sizeof(Box)});
}

static void write_content(Buf *out, PageContent *content, uint32_t notes)
{
    WirePage head = {content->graphics.page.x1, content->graphics.page.y1, notes};
    WIRE_PUT(out, head);
    wire_put_number(out, content->fonts.count);
    for (size_t i = 0; i < content->fonts.count; i++) {
        const Font *font = content->fonts.items[i];
        wire_put_number(out, font->style);
        wire_put_number(out, font->alphabet);
        wire_put_string(out, font->name);
    }
    Arena *arena = content->arena;
    visible_mark(arena, &content->glyphs, &content->paints, content->graphics.page);
    Glyphs seen = content->glyphs, hidden = glyphs_part_hidden(arena, &seen);
    glyphs_compose_accents(&seen);
    pieces_join(&seen);
    strokes_read(arena, &seen, &content->graphics.rules);
    lines_write(out, &seen);
    glyphs_compose_accents(&hidden);
    lines_write(out, &hidden);
    write_boxes(out, &content->graphics.images);
    write_boxes(out, &content->graphics.rules);
    Boxes shades = visible_shades(arena, &content->paints);
    write_boxes(out, &shades);
    write_boxes(out, &content->graphics.drawings);
}

static void write_links(fz_context *context, pdf_document *document, const fz_link *links, Buf *out)
{
    size_t count = 0;
    for (const fz_link *link = links; link; link = link->next)
        count++;
    wire_put_number(out, count);
    for (const fz_link *link = links; link; link = link->next) {
        Box box = {link->rect.x0, link->rect.y0, link->rect.x1, link->rect.y1};
        PdfTarget target = page_resolve_link(context, document, link->uri);
        bool external = link->uri && fz_is_external_link(context, link->uri);
        WIRE_PUT(out, box);
        WIRE_PUT(out, target);
        wire_put_string(out, str_from(external ? link->uri : NULL));
    }
}

void page_write(fz_context *context, pdf_document *document, int index, PageTools *tools,
                Buf *markups, Buf *out)
{
    Arena *arena = out->arena;
    PageRun *run = NEW(arena, PageRun);
    run->markups = markups;
    fonts_begin_page(context, &tools->fonts);
    run->content = (PageContent){
        .arena = arena,
        .page = index + 1,
        .glyphs = tools->room,
        .all_fonts = &tools->fonts,
        .graphics = {arena, {0, 0, 612, 792}},
    };
    fz_set_warning_callback(context, note_warning, run);
    fz_try (context)
        run_page(context, document, index, run);
    fz_catch (context)
        run->damaged = true;
    fz_flush_warnings(context);
    fz_set_warning_callback(context, NULL, NULL);

    bool unreadable = (run->damaged || run->cut_short) && !run->content.glyphs.count;
    write_content(out, &run->content,
                  (unreadable ? WIRE_UNREADABLE : 0U) |
                      (run->cut_short && !unreadable ? WIRE_CUT_SHORT : 0U) |
                      (pdf_was_repaired(context, document) ? WIRE_REPAIRED : 0U));
    write_links(context, document, run->links, out);
    fz_drop_link(context, run->links);
    fz_drop_device(context, run->device);
    fz_drop_page(context, run->page);
}
