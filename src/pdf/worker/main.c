/* lectern-pdf: reads a PDF from standard input, and writes what is printed in it (see wire.h).
 *
 * It is the only program linked to MuPDF. Before it looks at the file it confines itself. Where the
 * system refuses the filter it goes on under its other limits, and says so in its last record. */
#include "base/file.h"
#include "base/limits.h"
#include "base/system.h"
#include "pdf/worker/confine.h"
#include "pdf/worker/facts.h"
#include "pdf/worker/open.h"
#include "pdf/worker/page.h"
#include "pdf/worker/render.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CACHE_BYTES = 64 * MIB,
    USUAL_GLYPHS = 20000, /* on a page, at most */
    EXIT_USAGE = 2,
    RASTER_ARGUMENTS = 2,
    PAGE_IMAGE_ARGUMENTS = 3,
    PICTURE_ARGUMENTS = 5,
    MAX_DPI = 1200,
};

typedef struct {
    int page; /* the first to read, or the one to draw */
    bool is_picture;
    int dpi;   /* of a raster; else 0 */
    int width; /* of a page image; else 0 */
    fz_rect area;
} Order;

/* Starts a record, in an arena of its own. */
static Buf begin_record(void)
{
    Buf record = buf_new(arena_new());
    buf_repeat(&record, 0, sizeof(WireHeader));
    return record;
}

static void send_bytes(Str bytes)
{
    if (!file_write_all(STDOUT_FILENO, bytes))
        _exit(EXIT_FAILURE);
}

static void send_record(WireType type, Buf *record)
{
    WireHeader header = {type, (uint32_t)(record->len - sizeof header)};
    memcpy(record->ptr, &header, sizeof header);
    send_bytes(buf_str(record));
    arena_free(record->arena);
}

static void send_number(WireType type, size_t number)
{
    Buf record = begin_record();
    wire_put_number(&record, number);
    send_record(type, &record);
}

static void send_document(fz_context *context, const OpenPdf *pdf)
{
    Buf record = begin_record();
    facts_put_document(context, pdf, &record);
    send_record(WIRE_DOCUMENT, &record);
    record = begin_record();
    facts_put_rest(context, pdf, &record);
    send_record(WIRE_FACTS, &record);
}

static void send_outline(fz_context *context, pdf_document *document, const fz_outline *item,
                         size_t depth, int *room)
{
    for (; item && depth <= LIMIT_NESTING && --*room >= 0; item = item->next) {
        PdfTarget target = page_resolve_link(context, document, item->uri);
        Buf record = begin_record();
        wire_put_number(&record, depth);
        WIRE_PUT(&record, target);
        wire_put_string(&record, str_from(item->title));
        send_record(WIRE_BOOKMARK, &record);
        send_outline(context, document, item->down, depth + 1, room);
    }
}

static void send_bookmarks(fz_context *context, pdf_document *document)
{
    fz_outline *outline = NULL;
    fz_var(outline);
    fz_try (context)
        outline = fz_load_outline(context, &document->super);
    fz_catch (context)
        return;
    int room = WIRE_MAX_BOOKMARKS;
    send_outline(context, document, outline, 1, &room);
    fz_drop_outline(context, outline);
}

static void send_pdf(fz_context *context, const OpenPdf *pdf, int64_t first_page, bool confined)
{
    send_document(context, pdf);
    PageTools tools = {{NEW_ARRAY(arena_new(), Glyph, USUAL_GLYPHS), 0, USUAL_GLYPHS}};
    for (int64_t number = first_page; number <= pdf->pages; number++) {
        Buf record = begin_record();
        Buf markups = buf_new(record.arena);
        page_write(context, pdf->document, (int)number - 1, &tools, &markups, &record);
        send_bytes(buf_str(&markups));
        send_record(WIRE_PAGE, &record);
    }
    send_bookmarks(context, pdf->document);
    bool repaired = pdf_was_repaired(context, pdf->document);
    send_number(WIRE_END, (repaired ? WIRE_REPAIRED : 0U) | (confined ? WIRE_CONFINED : 0U));
}

static void send_picture(fz_context *context, const OpenPdf *pdf, const Order *order)
{
    Buf record = begin_record();
    int index = order->page - 1;
    if (order->dpi && render_raster(context, pdf->document, index, order->dpi, &record))
        send_record(WIRE_RASTER, &record);
    else if (order->width &&
             render_page_image(context, pdf->document, index, order->width, &record))
        send_record(WIRE_PAGE_IMAGE, &record);
    else if (order->is_picture && render_png(context, pdf->document, index, order->area, &record))
        send_record(WIRE_PICTURE, &record);
    else
        send_number(WIRE_REFUSAL, WIRE_DAMAGED);
}

/* Room for the largest file costs nothing until it is used, and saves moving what has come. */
static bool read_input(Str *bytes)
{
    char *room = NEW_ARRAY(arena_new(), char, LIMIT_PDF_BYTES);
    *bytes = (Str){room, 0};
    for (;;) {
        ssize_t count = read(STDIN_FILENO, room + bytes->len, LIMIT_PDF_BYTES - bytes->len);
        if (count <= 0)
            return count == 0;
        bytes->len += (size_t)count;
    }
}

static bool read_order(int count, char **words, Order *order)
{
    int64_t numbers[PICTURE_ARGUMENTS] = {0};
    if (count != 1 && count != RASTER_ARGUMENTS && count != PAGE_IMAGE_ARGUMENTS &&
        count != PICTURE_ARGUMENTS)
        return false;
    for (int i = 0; i < count; i++)
        if (!str_to_int(str_from(words[i]), &numbers[i]))
            return false;
    *order = (Order){
        (int)numbers[0],
        count == PICTURE_ARGUMENTS,
        count == RASTER_ARGUMENTS ? (int)MIN(MAX(numbers[1], 1), MAX_DPI) : 0,
        count == PAGE_IMAGE_ARGUMENTS ? (int)MIN(MAX(numbers[2], 1), WIRE_MAX_RASTER_SIDE) : 0,
        {(float)numbers[1], (float)numbers[2], (float)numbers[3], (float)numbers[4]}};
    return numbers[0] >= 1 && numbers[0] <= INT32_MAX;
}

int main(int argc, char **argv)
{
    Order order;
    if (!read_order(argc - 1, argv + 1, &order)) {
        (void)fputs("lectern-pdf is run by lectern. Try: lectern read FILE.pdf\n", stderr);
        return EXIT_USAGE;
    }
    if (!confine_to_parent())
        return EXIT_FAILURE;
    system_keep_freed_memory();
    bool confined = confine_all();
    Str bytes;
    fz_context *context = fz_new_context(NULL, NULL, CACHE_BYTES);
    if (!context || !read_input(&bytes))
        _exit(EXIT_FAILURE);
    fz_set_error_callback(context, NULL, NULL);
    fz_set_warning_callback(context, NULL, NULL);
    fz_disable_icc(context);

    OpenPdf pdf = {0};
    open_pdf(context, bytes, &pdf);
    if (pdf.refusal)
        send_number(WIRE_REFUSAL, pdf.refusal);
    else if (order.is_picture || order.dpi || order.width)
        send_picture(context, &pdf, &order);
    else
        send_pdf(context, &pdf, order.page, confined);
    _exit(EXIT_SUCCESS); /* freeing the document would only take time */
}
