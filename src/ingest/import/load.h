/* From what the user names to the entries of a reference manager's library. */
#ifndef LECTERN_INGEST_IMPORT_LOAD_H
#define LECTERN_INGEST_IMPORT_LOAD_H

#include "base/task.h"
#include "ingest/source/source.h"
#include "readers/library/items.h"

typedef struct {
    Str origin;   /* the real path of the file or folder; empty if what was named is no library */
    Strs folders; /* that its entries' paths may be relative to */
    Items items;
} UserLibrary;

/* Reads `source` if it is a file in BibTeX, RIS or CSL-JSON, or Zotero's database. */
bool import_load_file(Arena *arena, const Source *source, const Task *task, UserLibrary *library,
                      Error *err);

#endif
