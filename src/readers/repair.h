/* Checks a document that was read from TEI against the PDF that the TEI was made from. */
#ifndef LECTERN_READERS_REPAIR_H
#define LECTERN_READERS_REPAIR_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* Sets the page count, finds the page and box of every section and block, names the parent sections
 * whose headings GROBID missed, and moves figures, tables and footnotes to the section that prints
 * them. No text is lost. */
void repair_with_pdf(Arena *arena, Document *doc, const Pdf *pdf);

#endif
