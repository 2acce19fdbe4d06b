/* All of it is optional, so whatever is damaged is sent as empty. */
#include "pdf/worker/facts.h"

#include "base/limits.h"
#include "base/roman.h"
#include "pdf/wire.h"

enum {
    METADATA_SIZE = 1024,
    MAX_XMP_BYTES = 64 * 1024,
    MAX_LABEL_BYTES = 24,
    MAX_FIRST_LABEL = 10000000,
    ALPHABET = 26,
};

static void put_metadata(fz_context *context, pdf_document *document, const char *key, Buf *record)
{
    char value[METADATA_SIZE] = "";
    fz_try (context)
        fz_lookup_metadata(context, &document->super, key, value, sizeof value);
    fz_catch (context)
        value[0] = '\0';
    wire_put_string(record, str_from(value));
}

/* Counts the fields that are filled in, so not buttons and signatures, which articles have too. */
static size_t count_fields(fz_context *context, pdf_obj *fields, int depth, int *visits_left)
{
    size_t count = 0;
    int length = depth < LIMIT_NESTING ? pdf_array_len(context, fields) : 0;
    for (int i = 0; i < length && --*visits_left > 0; i++) {
        pdf_obj *field = pdf_array_get(context, fields, i);
        pdf_obj *type = pdf_dict_get(context, field, PDF_NAME(FT));
        if (pdf_name_eq(context, type, PDF_NAME(Tx)) || pdf_name_eq(context, type, PDF_NAME(Ch)))
            count++;
        else
            count += count_fields(context, pdf_dict_get(context, field, PDF_NAME(Kids)), depth + 1,
                                  visits_left);
    }
    return count;
}

void facts_put_document(fz_context *context, const OpenPdf *pdf, Buf *record)
{
    int visits_left = UINT16_MAX;
    pdf_obj *fields =
        pdf_dict_getp(context, pdf_trailer(context, pdf->document), "Root/AcroForm/Fields");
    wire_put_number(record, (size_t)pdf->pages);
    wire_put_number(record, count_fields(context, fields, 0, &visits_left));
    put_metadata(context, pdf->document, FZ_META_INFO_TITLE, record);
    put_metadata(context, pdf->document, FZ_META_INFO_AUTHOR, record);
}

static void put_xmp(fz_context *context, pdf_obj *stream, Buf *record)
{
    unsigned char *bytes = NEW_ARRAY(record->arena, unsigned char, MAX_XMP_BYTES);
    size_t size = 0;
    fz_stream *open = NULL;
    fz_var(open);
    fz_var(size);
    fz_try (context) {
        open = pdf_is_stream(context, stream) ? pdf_open_stream(context, stream) : NULL;
        size = open ? fz_read(context, open, bytes, MAX_XMP_BYTES) : 0;
    }
    fz_catch (context)
        size = 0;
    fz_drop_stream(context, open);
    wire_put_string(record, (Str){(const char *)bytes, size});
}

/* `ranges` gets, at the index of each range's first page, the dictionary that describes it. */
static void find_ranges(fz_context *context, pdf_obj *node, int depth, const OpenPdf *pdf,
                        pdf_obj **ranges)
{
    pdf_obj *numbers = pdf_dict_get(context, node, PDF_NAME(Nums));
    for (int i = 0; i + 1 < MIN(pdf_array_len(context, numbers), 2 * pdf->pages); i += 2) {
        int first = pdf_array_get_int(context, numbers, i);
        if (first >= 0 && first < pdf->pages)
            ranges[first] = pdf_array_get(context, numbers, i + 1);
    }
    pdf_obj *kids = pdf_dict_get(context, node, PDF_NAME(Kids));
    for (int i = 0; depth == 0 && i < MIN(pdf_array_len(context, kids), pdf->pages); i++)
        find_ranges(context, pdf_array_get(context, kids, i), depth + 1, pdf, ranges);
}

static Str label_in(fz_context *context, Arena *arena, pdf_obj *range, int place)
{
    int number =
        MIN(MAX(pdf_to_int(context, pdf_dict_gets(context, range, "St")), 1), MAX_FIRST_LABEL) +
        place;
    char style = *pdf_to_name(context, pdf_dict_gets(context, range, "S"));
    Buf label = buf_new(arena);
    buf_add(&label,
            str_slice(str_from(pdf_to_text_string(context, pdf_dict_gets(context, range, "P"))), 0,
                      MAX_LABEL_BYTES));
    if (ascii_is_any(style, "rR") && number <= ROMAN_MAX)
        buf_add(&label, roman_write(arena, number, style == 'R'));
    else if (ascii_is_any(style, "aA") && number <= ALPHABET)
        buf_add_char(&label, (char)(style + number - 1));
    else if (style)
        buf_format(&label, "%d", number);
    return buf_str(&label);
}

static void put_labels(fz_context *context, const OpenPdf *pdf, pdf_obj *tree, Buf *record)
{
    pdf_obj **ranges = NEW_ARRAY(record->arena, pdf_obj *, (size_t)pdf->pages);
    find_ranges(context, tree, 0, pdf, ranges);
    wire_put_number(record, ranges[0] ? (size_t)pdf->pages : 0);
    for (int page = 0, first = 0; ranges[0] && page < pdf->pages; page++) {
        first = ranges[page] ? page : first;
        wire_put_string(record, label_in(context, record->arena, ranges[first], page - first));
    }
}

void facts_put_rest(fz_context *context, const OpenPdf *pdf, Buf *record)
{
    pdf_obj *root = pdf_dict_get(context, pdf_trailer(context, pdf->document), PDF_NAME(Root));
    put_metadata(context, pdf->document, "info:Subject", record);
    put_xmp(context, pdf_dict_get(context, root, PDF_NAME(Metadata)), record);
    size_t start = record->len;
    fz_try (context)
        put_labels(context, pdf, pdf_dict_gets(context, root, "PageLabels"), record);
    fz_catch (context) {
        buf_truncate(record, start);
        wire_put_number(record, 0);
    }
}
