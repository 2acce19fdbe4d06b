/* A few lines that tell what a stored document is, written into an item of a Markdown list. */
#ifndef LECTERN_TOOLS_ADD_PREVIEW_H
#define LECTERN_TOOLS_ADD_PREVIEW_H

#include "ingest/jobs/batch.h"
#include "tools/reply/pager.h"

typedef struct {
    Arena *arena; /* for scratch */
    Buf *out;
    Budget budget;
    bool is_roomy; /* there is room for warnings and the names of sections */
} Preview;

/* Adds plain text, cut to `most_tokens`, and pays for it: on a new line, or on the current one. */
void preview_add(Preview *preview, Str text, size_t most_tokens);
void preview_add_inline(Preview *preview, Str text, size_t most_tokens);

/* Adds the title, kind and size, and as much of the abstract or the opening as the budget allows.
 */
bool preview_add_document(Preview *preview, Store *store, const BatchResult *result, Error *err);

#endif
