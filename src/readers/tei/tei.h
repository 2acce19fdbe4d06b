/* Reads a paper from TEI, as GROBID writes it, or any document from the TEI that lectern writes.
 * tei/README.md maps each element to the model. */
#ifndef LECTERN_READERS_TEI_TEI_H
#define LECTERN_READERS_TEI_TEI_H

#include "doc/document.h"

/* The title of a section that is known only by its number, such as the 6 that a 6.1 implies. */
#define TEI_UNTITLED "(untitled)"

/* Every word of the body and the back matter is kept. Pages are known only where the TEI has
 * coordinates, and a figure, table or footnote follows its first mention; readers/merge/merge.h
 * improves on both. Fails when the XML is broken or is not TEI. */
Document *tei_read(Arena *arena, Str xml, Error *err);

/* The same with no tree, for a caller that has a better one: each div is a top-level section under
 * whatever GROBID took for its head, and the floats come last. */
Document *tei_read_divs(Arena *arena, Str xml, Error *err);

#endif
