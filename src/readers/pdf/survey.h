/* A first look at a PDF, before any engine parses it. */
#ifndef LECTERN_READERS_PDF_SURVEY_H
#define LECTERN_READERS_PDF_SURVEY_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* Fails when there is no text to read, as in a scan that needs OCR. */
bool pdf_check_text(const Pdf *pdf, Error *err);

size_t pdf_page_text_bytes(const PdfPage *page);

/* Whether much of its text is in fonts that do not say which characters they show. */
bool pdf_is_garbled(const Pdf *pdf);

/* Whether any of its pages could not be read in full, or it is garbled. */
bool pdf_has_gaps(const Pdf *pdf);

/* Warns of unreadable pages, pages that are only images, a repaired file, and characters that are
 * garbled, unknown or unsure. Hidden text is warned of too, and put in `hidden_text`. */
void pdf_add_warnings(Arena *arena, const Pdf *pdf, Document *doc);

/* For each page, whether it has no usable text but may show some. */
const bool *pdf_pages_for_ocr(Arena *arena, const Pdf *pdf);

bool pdf_is_mostly_ocr(const Pdf *pdf);

#endif
