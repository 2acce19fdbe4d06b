/* Running heads and footers, for a reader that takes a PDF page by page and analyses no more. */
#ifndef LECTERN_LAYOUT_LINES_MARGINS_H
#define LECTERN_LAYOUT_LINES_MARGINS_H

#include "pdf/pdf.h"

/* The rows of one page that are no part of its text; a box is empty where there is none. */
typedef struct {
    Box head, foot;
} Margins;

/* One for each page. The first of every head with words stays text, so that no word is lost. */
const Margins *margins_find(Arena *arena, const Pdf *pdf);

bool margins_hold(const Margins *margins, const PdfLine *line);

#endif
