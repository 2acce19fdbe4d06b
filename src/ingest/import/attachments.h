/* Finding the PDF that an entry names, though the library may have come from another machine. */
#ifndef LECTERN_INGEST_IMPORT_ATTACHMENTS_H
#define LECTERN_INGEST_IMPORT_ATTACHMENTS_H

#include "ingest/import/load.h"

/* The first that is there and may be read. If the entry names one and none is, `warning` says so.
 */
bool attachments_find(Arena *arena, const Settings *settings, PathPolicy paths,
                      const UserLibrary *from, const Item *item, Source *source, Str *warning);

#endif
