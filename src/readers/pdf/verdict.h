/* The one verdict on whether a PDF is a paper. */
#ifndef LECTERN_READERS_PDF_VERDICT_H
#define LECTERN_READERS_PDF_VERDICT_H

#include "pdf/pdf.h"

enum {
    MAX_PAPER_PAGES = 150 /* a longer work is a book, which GROBID is not asked to read */
};

/* Empty if it is a paper; else a clause such as "it looks like slides". */
Str pdf_why_no_paper(Arena *arena, const Pdf *pdf);

/* Whether it is slides or a form, whose large words head no sections. */
bool pdf_is_sheets(const Pdf *pdf);

#endif
