/* A document's page in the making. */
#ifndef LECTERN_WEB_DOCUMENT_H
#define LECTERN_WEB_DOCUMENT_H

#include "pdf/pdf.h"
#include "web/pages.h"

typedef struct {
    const Visit *visit;
    Store *store;
    Reading reading;
    json_t *values;
    bool is_pdf;
    size_t first, end; /* the sections that are shown */
    Strs marks;        /* see writers/html/html.h */
} DocumentPage;

/* quotation.c: looks for the visit's quotation, and adds the verdict, `marks` and the boxes on the
 * pages. */
bool quotation_add(DocumentPage *page, Error *err);

/* citations.c: the bibliography, and who cites the document. These are used within a lookup. */
void citations_add_entries(DocumentPage *page);
bool citations_add_citers(DocumentPage *page, Error *err);

/* changes.c: what changed since the version with these digits. */
bool changes_add(DocumentPage *page, Str digits, Error *err);

/* images.c: the words of some pages, from OCR where the document's came from that. */
const Pdf *images_read_pages(const Visit *visit, const Reading *reading, int first, int last,
                             Error *err);

#endif
