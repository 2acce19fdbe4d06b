/* An entry as an item of CSL-JSON, which pandoc and Zotero read. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_CSL_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_CSL_H

#include "base/json.h"
#include "writers/bibliography/entry.h"

/* The result is owned by `arena`. */
json_t *csl_write(Arena *arena, const Entry *entry);

#endif
