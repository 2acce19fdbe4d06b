/* The one verdict on whether a PDF is a paper. */
#ifndef LECTERN_READERS_PDF_VERDICT_H
#define LECTERN_READERS_PDF_VERDICT_H

#include "pdf/pdf.h"

/* Empty if it is a paper; else a clause such as "it looks like slides". */
Str pdf_why_no_paper(Arena *arena, const Pdf *pdf);

#endif
