/* Finds where a piece of text is printed in a PDF.
 *
 * Only letters and digits are compared, without case, so it does not matter how another program
 * spaced, hyphenated or punctuated the same glyphs. A position counts those characters through the
 * PDF's lines, in the order they are drawn. */
#ifndef LECTERN_READERS_REPAIR_ALIGN_H
#define LECTERN_READERS_REPAIR_ALIGN_H

#include "pdf/pdf.h"

typedef struct Aligner Aligner;

/* A line of the PDF that has letters or digits. */
typedef struct {
    const PdfLine *line;
    int page;
    size_t start, end; /* positions */
} AlignedLine;

typedef struct {
    int page;          /* where the text starts; 0 when it was not found */
    int last_page;     /* where it ends, if that is a later page; else 0 */
    size_t page_turn;  /* with `last_page`: the byte of the text that starts a later page */
    Box box;           /* around its lines on `page` */
    size_t start, end; /* positions */
} Alignment;

Aligner *aligner_new(Arena *arena, const Pdf *pdf);

/* Finds running text, even if parts are missing or a figure interrupts it. Of several copies, it
 * prefers the first at or after the position `near`. Text too short to be told apart, such as a few
 * symbols, is not found. */
Alignment aligner_find(Aligner *aligner, Str text, size_t near);

/* The last line, from position `start` to position `end`, that `text` is printed from the start of;
 * or NULL. It looks at a bounded number of lines before `end`. */
const AlignedLine *aligner_find_line(Aligner *aligner, Str text, size_t start, size_t end);

/* The lines that start from position `start` up to `end`, and their count. */
const AlignedLine *aligner_lines(const Aligner *aligner, size_t start, size_t end, size_t *count);

#endif
