/* Where a paper was published, as it says itself. */
#ifndef LECTERN_READERS_PDF_VENUE_H
#define LECTERN_READERS_PDF_VENUE_H

#include "layout/layout.h"

/* Sets what it finds of the venue, volume, issue, pages, type and year of publication. `imprint` is
 * the lines of the first pages that are no running text. */
void pdf_find_venue(const Layout *layout, Str imprint, Work *work);

#endif
