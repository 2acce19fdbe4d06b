/* Where on its pages a stretch of a document's text is printed. */
#ifndef LECTERN_READERS_PDF_LOCATE_H
#define LECTERN_READERS_PDF_LOCATE_H

#include "pdf/pdf.h"

/* Plain text. What stands before and after it tells it from other places with its words. */
typedef struct {
    Str before, text, after;
    int first_page, last_page;
} Printed;

typedef struct {
    int page;
    Box box;
} PageBox;
typedef VEC(PageBox) PageBoxes;

/* A box for each line of it, in the order they are drawn; none if it is not found. */
PageBoxes pdf_locate(Arena *arena, const Pdf *pdf, const Printed *printed);

#endif
