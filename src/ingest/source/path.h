/* Local files: finding the one that a person means, and reading no other. */
#ifndef LECTERN_INGEST_SOURCE_PATH_H
#define LECTERN_INGEST_SOURCE_PATH_H

#include "base/settings.h"

typedef struct {
    Str path;     /* as the file system spells it; empty when there is no such file */
    Str fragment; /* of a file: URL */
} FoundPath;

/* Without the white space and the pair of quotes or angle brackets that it was pasted with. */
Str path_unquote(Str text);

/* Finds a file or folder by its path as it was typed or pasted: bare, in quotes, with a shell's
 * backslashes, from "~/" or as a file: URL, and with its accents composed or not. */
FoundPath path_find(Arena *arena, Str text);

/* The same, with links followed, and only if it lies in one of LECTERN_ALLOW_DIRS. */
FoundPath path_find_allowed(Arena *arena, const Settings *settings, Str text);

/* Whether `text` names nothing in a folder that is allowed, so that saying so tells no secret. */
bool path_is_missing_from_allowed(Arena *arena, const Settings *settings, Str text);

/* Absolute, and with its links followed; empty when it does not exist. */
Str path_real(Arena *arena, Str path);

/* Opens the ordinary file at a path from path_real, or returns -1. If a link, a pipe or a device
 * has taken the place of any part of that path since, it fails, and at once. */
int path_open(Arena *arena, Str real, Error *err);

/* Reads the whole of such a file. */
bool path_read(Arena *arena, Str real, size_t max_bytes, Str *bytes, Error *err);

#endif
