/* A PDF as a paper, by the built-in layout engine. */
#ifndef LECTERN_READERS_PDF_LAYOUT_H
#define LECTERN_READERS_PDF_LAYOUT_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* Returns a KIND_PAPER document of ENGINE_LAYOUT. When the PDF does not have the structure of a
 * paper, it fails with ERROR_BAD_INPUT and a short reason, and the caller can read it as pages. */
Document *pdf_read_layout(Arena *arena, const Pdf *pdf, Error *err);

/* Reads a PDF as no paper: its paragraphs, tables and formulas, page by page or under its
 * bookmarks. One that is too large for that is read flat. */
Document *pdf_read_pages(Arena *arena, const Pdf *pdf);

#endif
