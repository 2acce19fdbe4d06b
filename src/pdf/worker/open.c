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

static void adopt_if_page(fz_context *context, pdf_document *document, int number, pdf_obj *kids)
{
    pdf_obj *object = pdf_new_indirect(context, document, number, 0);
    if (pdf_name_eq(context, pdf_dict_get(context, object, PDF_NAME(Type)), PDF_NAME(Page)))
        pdf_array_push(context, kids, object);
    pdf_drop_obj(context, object);
}

/* Writers number their pages' objects in order. */
static int rebuild_page_tree(fz_context *context, pdf_document *document)
{
    pdf_obj *root = pdf_dict_put_dict(context, pdf_trailer(context, document), PDF_NAME(Root), 1);
    pdf_obj *tree = pdf_dict_put_dict(context, root, PDF_NAME(Pages), 3);
    pdf_obj *kids = pdf_dict_put_array(context, tree, PDF_NAME(Kids), 1);
    int objects = pdf_xref_len(context, document);
    for (int number = 1; number < objects; number++)
        adopt_if_page(context, document, number, kids);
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
