/* Stamps, watermarks and form fields are annotations too, but count as printed. */
#include "pdf/worker/markup.h"

#include "base/utf8.h"
#include "pdf/wire.h"

static bool marks_words(enum pdf_annot_type type)
{
    return type == PDF_ANNOT_HIGHLIGHT || type == PDF_ANNOT_UNDERLINE ||
           type == PDF_ANNOT_SQUIGGLY || type == PDF_ANNOT_STRIKE_OUT;
}

static bool is_readers(enum pdf_annot_type type)
{
    static const enum pdf_annot_type OTHERS[] = {
        PDF_ANNOT_TEXT,    PDF_ANNOT_FREE_TEXT, PDF_ANNOT_LINE, PDF_ANNOT_SQUARE, PDF_ANNOT_CIRCLE,
        PDF_ANNOT_POLYGON, PDF_ANNOT_POLY_LINE, PDF_ANNOT_INK,  PDF_ANNOT_CARET,
    };
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        if (type == OTHERS[i])
            return true;
    return marks_words(type);
}

void markup_run_without(fz_context *context, fz_page *page, fz_device *device, fz_cookie *cookie)
{
    fz_run_page_contents(context, page, device, fz_identity, cookie);
    for (pdf_annot *annotation = pdf_first_annot(context, pdf_page_from_fz_page(context, page));
         annotation; annotation = pdf_next_annot(context, annotation))
        if (!is_readers(pdf_annot_type(context, annotation)))
            pdf_run_annot(context, annotation, device, fz_identity, cookie);
    fz_run_page_widgets(context, page, device, fz_identity, cookie);
}

static Boxes covered_by(fz_context *context, Arena *arena, pdf_annot *annotation)
{
    Boxes boxes = {0};
    int count = MIN(pdf_annot_quad_point_count(context, annotation), WIRE_MAX_MARKED_LINES);
    for (int i = 0; i < MAX(count, 1); i++) {
        fz_rect line = count ? fz_rect_from_quad(pdf_annot_quad_point(context, annotation, i))
                             : pdf_bound_annot(context, annotation);
        VEC_PUSH(arena, &boxes, (Box){line.x0, line.y0, line.x1, line.y1});
    }
    return boxes;
}

/* Says whether there was anything to write. */
static bool write_one(fz_context *context, pdf_annot *annotation, Buf *records)
{
    enum pdf_annot_type type = pdf_annot_type(context, annotation);
    if (!is_readers(type) || (pdf_annot_flags(context, annotation) & PDF_ANNOT_IS_HIDDEN))
        return false;
    Str comment =
        utf8_prefix(str_from(pdf_annot_contents(context, annotation)), WIRE_MAX_COMMENT_BYTES);
    Boxes covered =
        marks_words(type) ? covered_by(context, records->arena, annotation) : (Boxes){0};
    if (!covered.count && !str_trim(comment).len)
        return false;

    Buf payload = buf_new(records->arena);
    wire_put_number(&payload, type == PDF_ANNOT_STRIKE_OUT);
    wire_put_number(&payload, covered.count);
    buf_add(&payload, (Str){(const char *)covered.items, covered.count * sizeof(Box)});
    wire_put_string(&payload, comment);
    WireHeader header = {WIRE_MARKUP, (uint32_t)payload.len};
    WIRE_PUT(records, header);
    buf_add(records, buf_str(&payload));
    return true;
}

void markup_write(fz_context *context, fz_page *page, Buf *records)
{
    size_t written = 0;
    for (pdf_annot *annotation = pdf_first_annot(context, pdf_page_from_fz_page(context, page));
         annotation && written < WIRE_MAX_MARKUPS; annotation = pdf_next_annot(context, annotation))
        written += write_one(context, annotation, records);
}
