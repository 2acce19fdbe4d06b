/* Finding the documents in a folder and in the folders below it. */
#ifndef LECTERN_INGEST_SOURCE_FOLDER_H
#define LECTERN_INGEST_SOURCE_FOLDER_H

#include "base/str.h"
#include "ingest/source/source.h"

typedef struct {
    Str path;
    Str problem; /* for a folder that cannot be listed: why */
} FolderEntry;

typedef struct {
    VEC(FolderEntry) entries; /* by name, a folder's own files before those below it */
    size_t skipped;           /* files whose names are not those of documents */
} FolderContents;

/* The path of the folder that `text` names; empty if it names none. */
Str folder_find(Arena *arena, const Settings *settings, Str text, PathPolicy paths);

/* Hidden files and folders are left out. Links are followed, but to no folder twice, and to nothing
 * that `paths` forbids. */
FolderContents folder_scan(Arena *arena, const Settings *settings, Str path, PathPolicy paths);

#endif
