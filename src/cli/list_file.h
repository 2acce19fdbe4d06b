/* A file of the user's with one item a line: sources, or references. */
#ifndef LECTERN_CLI_LIST_FILE_H
#define LECTERN_CLI_LIST_FILE_H

#include "base/error.h"

typedef struct {
    Str name;   /* for messages */
    Str folder; /* with its last slash; empty for the current one */
    Str bytes;
    Str text; /* decoded; empty if the bytes are not text */
    bool is_binary;
    bool is_pdf;
} ListFile;

/* `path` may be "-". Bytes that cannot be decoded are reported on standard error. */
bool list_file_read(Arena *arena, Str path, ListFile *file, Error *err);

#endif
