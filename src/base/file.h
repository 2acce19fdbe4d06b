/* Whole files in and out. */
#ifndef LECTERN_BASE_FILE_H
#define LECTERN_BASE_FILE_H

#include "base/error.h"

/* Reads a file, or standard input when `path` is "-". Past `max_bytes` it fails with ERROR_LIMIT.
 */
bool file_read(Arena *arena, Str path, size_t max_bytes, Str *bytes, Error *err);

/* The same for an open file, which errors call `name`. */
bool file_read_descriptor(Arena *arena, int descriptor, Str name, size_t max_bytes, Str *bytes,
                          Error *err);

/* Writes all of `bytes` to a descriptor. On failure, errno says why. */
bool file_write_all(int descriptor, Str bytes);

/* Makes or replaces a file. */
bool file_write(Arena *arena, Str path, Str bytes, Error *err);

/* Makes a folder and its missing parents, private to the user. */
bool file_make_folders(Arena *arena, Str path, Error *err);

#endif
