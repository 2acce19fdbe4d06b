/* One document from GROBID's TEI and the PDF that it was made from. */
#ifndef LECTERN_READERS_MERGE_MERGE_H
#define LECTERN_READERS_MERGE_MERGE_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* GROBID supplies the header, the paragraphs, the references' fields and the citation links. The
 * layout engine's reading of the PDF supplies the section tree, pages, floats, formulas, lists and
 * scripts, and whatever GROBID dropped. Where that engine finds no paper, GROBID's tree stands and
 * only gains pages. No text is lost.
 *
 * TEI that is broken fails with ERROR_SERVICE, and TEI with no body text with ERROR_BAD_INPUT. */
Document *merge_read(Arena *arena, Str tei, const Pdf *pdf, Error *err);

#endif
