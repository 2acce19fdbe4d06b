/* A PDF's link annotations. */
#ifndef LECTERN_READERS_PDF_HYPERLINKS_H
#define LECTERN_READERS_PDF_HYPERLINKS_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* Adds each annotation that leads to an http(s) URL to `doc->links`, with the words under it. */
void pdf_add_hyperlinks(Arena *arena, const Pdf *pdf, Document *doc);

#endif
