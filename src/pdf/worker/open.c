/* MuPDF rebuilds a lost cross-reference table itself. A truncated file has often lost its page
 * tree too, so that is rebuilt here from the page objects that remain. */
#include "pdf/worker/open.h"

#include "base/limits.h"

static int count_pages(fz_context *context, pdf_document *document)
{
    int count = 0;
    fz_var(count);
    fz_try (context)
        count = pdf_count_pages(context, document);
    fz_catch (context)
        count = 0;
    return count;
}

/* The start of a linearized file says how many pages it has, and which object is the first. */
typedef struct {
    int pages;
    int first_page;
} Linearization;

static bool is_page(fz_context *context, pdf_obj *object)
{
    return pdf_name_eq(context, pdf_dict_get(context, object, PDF_NAME(Type)), PDF_NAME(Page));
}

static void survey_object(fz_context *context, pdf_obj *object, pdf_obj *kids,
                          Linearization *linear)
{
    if (pdf_dict_get(context, object, PDF_NAME(Linearized))) {
        linear->pages = pdf_dict_get_int(context, object, PDF_NAME(N));
        linear->first_page = pdf_dict_get_int(context, object, PDF_NAME(O));
    } else if (is_page(context, object) && pdf_to_num(context, object) == linear->first_page) {
        pdf_array_insert(context, kids, object, 0);
    } else if (is_page(context, object)) {
        pdf_array_push(context, kids, object);
    }
}

/* A page whose content is not in the file, so that it is reported as unreadable. */
static void add_lost_page(fz_context *context, pdf_obj *kids)
{
    pdf_obj *page = pdf_array_push_dict(context, kids, 2);
    pdf_dict_put(context, page, PDF_NAME(Type), PDF_NAME(Page));
    pdf_dict_put_int(context, page, PDF_NAME(Contents), 0);
}

/* Writers number their pages' objects in order, except for the first of a linearized file. */
static int rebuild_page_tree(fz_context *context, pdf_document *document)
{
    pdf_obj *root = pdf_dict_put_dict(context, pdf_trailer(context, document), PDF_NAME(Root), 1);
    pdf_obj *tree = pdf_dict_put_dict(context, root, PDF_NAME(Pages), 3);
    pdf_obj *kids = pdf_dict_put_array(context, tree, PDF_NAME(Kids), 1);
    Linearization linear = {0};
    int objects = pdf_xref_len(context, document);
    for (int number = 1; number < objects; number++) {
        pdf_obj *object = pdf_new_indirect(context, document, number, 0);
        survey_object(context, object, kids, &linear);
        pdf_drop_obj(context, object);
    }
    int found = pdf_array_len(context, kids);
    for (int page = found; found > 0 && page < MIN(linear.pages, LIMIT_PDF_PAGES); page++)
        add_lost_page(context, kids);
    pdf_dict_put(context, tree, PDF_NAME(Type), PDF_NAME(Pages));
    pdf_dict_put_int(context, tree, PDF_NAME(Count), pdf_array_len(context, kids));
    return pdf_array_len(context, kids);
}

static WireRefusal try_open(fz_context *context, Str bytes, OpenPdf *pdf)
{
    pdf->stream = fz_open_memory(context, (const unsigned char *)bytes.ptr, bytes.len);
    pdf->document = pdf_open_document_with_stream(context, pdf->stream);
    if (pdf_needs_password(context, pdf->document))
        return WIRE_ENCRYPTED;
    pdf->pages = count_pages(context, pdf->document);
    if (pdf->pages < 1)
        pdf->pages = rebuild_page_tree(context, pdf->document);
    if (pdf->pages > LIMIT_PDF_PAGES)
        return WIRE_TOO_MANY_PAGES;
    return pdf->pages ? WIRE_ACCEPTED : WIRE_DAMAGED;
}

static void open_bytes(fz_context *context, Str bytes, OpenPdf *pdf)
{
    fz_try (context)
        pdf->refusal = try_open(context, bytes, pdf);
    fz_catch (context)
        pdf->refusal = WIRE_DAMAGED;
}

/* MuPDF gives up on a file that ends in the middle of a dictionary. */
static Str whole_objects(Str bytes)
{
    while (bytes.len && !str_ends(bytes, S("endobj")))
        bytes.len--;
    return bytes;
}

void open_pdf(fz_context *context, Str bytes, OpenPdf *pdf)
{
    open_bytes(context, bytes, pdf);
    if (pdf->document)
        return;
    fz_drop_stream(context, pdf->stream);
    open_bytes(context, whole_objects(bytes), pdf);
}
