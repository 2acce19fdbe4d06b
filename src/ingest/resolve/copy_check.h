/* Whether what was downloaded for a paper is that paper. Catalogues and pages sometimes point at a
 * supplement, an erratum or another paper altogether. */
#ifndef LECTERN_INGEST_RESOLVE_COPY_CHECK_H
#define LECTERN_INGEST_RESOLVE_COPY_CHECK_H

#include "doc/document.h"
#include "pdf/pdf.h"

/* Whether the first page prints the work's title or DOI, and not as that of another paper. */
bool copy_check_pdf(Arena *arena, const Pdf *pdf, const Work *wanted);

/* The same for a copy that states its own metadata. */
bool copy_check_work(Arena *arena, const Work *stated, const Work *wanted);

#endif
