/* Lists of sources as people write them, one a line. */
#ifndef LECTERN_CLI_SOURCE_LIST_H
#define LECTERN_CLI_SOURCE_LIST_H

#include "base/error.h"

/* Appends the sources in the file at `path`, or on standard input for "-". A relative path in it is
 * looked for beside the list. Fails if the file is no list, or names no source. */
bool source_list_read(Arena *arena, Str path, Strs *sources, Error *err);

#endif
