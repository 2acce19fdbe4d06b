/* Links the citations in a document's text to the entries of its bibliography. */
#ifndef LECTERN_REFS_CITE_CITE_H
#define LECTERN_REFS_CITE_CITE_H

#include "doc/document.h"

/* Adds a SPAN_CITATION for each work cited in a paragraph, list item, quote, caption, cell or
 * footnote: as [3], [3-5], [3, p. 7], [3]-[5], (3), ^3, [Knu84], or by author and year.
 *
 * A document is taken to cite in one of these styles, the one that reaches most of its entries, so
 * that intervals, exponents and equation numbers stay unlinked. Citations that have a span already
 * keep it, and footnote marks, code and mathematics are left alone. */
void cite_link_all(Arena *arena, Document *doc);

#endif
