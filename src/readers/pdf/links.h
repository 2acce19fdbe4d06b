/* What a PDF's own links add to its bibliography and citations. */
#ifndef LECTERN_READERS_PDF_LINKS_H
#define LECTERN_READERS_PDF_LINKS_H

#include "layout/layout.h"

/* An entry's text without the numbers after it that only link back to the pages that cite it. */
Str pdf_links_trim_entry(const Layout *layout, const PrintedReference *entry);

/* Fills in the DOI, arXiv id and URL that are linked from an entry, printed or not. */
void pdf_links_complete_work(const Layout *layout, const PrintedReference *entry, Work *work);

/* Adds the citations that only a link shows, and settles those whose wording fits several entries.
 * `doc` holds the layout's blocks and entries, in their order. */
void pdf_links_cite(const Layout *layout, Document *doc);

#endif
