/* What a PDF's first pages say of the paper itself. */
#ifndef LECTERN_READERS_PDF_FRONT_H
#define LECTERN_READERS_PDF_FRONT_H

#include "layout/layout.h"

/* Sets the title, authors, abstract, keywords, year, DOI and arXiv id, where they are printed. */
void pdf_add_front_matter(const Layout *layout, Document *doc);

#endif
