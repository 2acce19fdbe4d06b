/* The reader's highlights and comments, and what is left of a PDF without them. */
#ifndef LECTERN_READERS_PDF_NOTES_H
#define LECTERN_READERS_PDF_NOTES_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* In order of page, each with the words that it covers. */
Annotations pdf_read_notes(Arena *arena, const Pdf *pdf);

/* A digest of what is printed: the words of each page, and how many pictures it has. Copies of a
 * file that differ only in their annotations have the same. */
Str pdf_print_digest(Arena *arena, const Pdf *pdf);

#endif
