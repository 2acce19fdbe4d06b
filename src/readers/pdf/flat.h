/* A PDF as page-by-page text: for one that is no paper, or has no structure to find. */
#ifndef LECTERN_READERS_PDF_FLAT_H
#define LECTERN_READERS_PDF_FLAT_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* Every word but those of running heads and footers, in paragraphs that never cross a page. A
 * table's row is one line, with tabs between its cells. Bookmarks give the sections; without them
 * there is one, untitled. */
Document *pdf_read_flat(Arena *arena, const Pdf *pdf);

/* The title in the file's metadata, if it looks like one. */
Str pdf_stated_title(Arena *arena, const Pdf *pdf);

/* What the first page prints largest. There must be a page. */
Str pdf_printed_title(Arena *arena, const Pdf *pdf);

#endif
