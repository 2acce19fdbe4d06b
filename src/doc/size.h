/* How large a document is when it is written out. */
#ifndef LECTERN_DOC_SIZE_H
#define LECTERN_DOC_SIZE_H

#include "doc/document.h"

/* The bytes of its texts, each counted as often as it is used. That may be far more than the file
 * had, or than it takes in memory: many authors can share one affiliation, and many links one URL.
 */
size_t doc_size(const Document *doc);

#endif
