/* Checks a document that was read from TEI against the PDF that the TEI was made from. */
#ifndef LECTERN_READERS_MERGE_MERGE_H
#define LECTERN_READERS_MERGE_MERGE_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* GROBID supplies the header, the paragraphs, the references' fields and the citation links. The
 * layout engine's reading of the PDF supplies the section tree, pages, floats, formulas, lists and
 * scripts, and whatever GROBID dropped. Where that engine finds no paper, GROBID's tree stands and
 * only gains pages. No text is lost. */
void merge_with_pdf(Arena *arena, Document *doc, const Pdf *pdf);

#endif
