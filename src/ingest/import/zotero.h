/* Zotero's data folder, which is only ever read, and may be while Zotero runs. */
#ifndef LECTERN_INGEST_IMPORT_ZOTERO_H
#define LECTERN_INGEST_IMPORT_ZOTERO_H

#include "readers/library/items.h"

#define ZOTERO_DATABASE "zotero.sqlite"

/* All items that are not in the bin. `folder` is a real path that ends in a slash. */
bool zotero_items(Arena *arena, Str folder, Items *items, Error *err);

#endif
