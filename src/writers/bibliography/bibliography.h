/* A list of entries as one file, in any of the formats of `lectern export`. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_BIBLIOGRAPHY_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_BIBLIOGRAPHY_H

#include "writers/bibliography/entry.h"

typedef enum {
    EXPORT_MARKDOWN,
    EXPORT_JSON,
    EXPORT_TEXT,
    EXPORT_TEI,
    EXPORT_BIBTEX,
    EXPORT_CSL_JSON,
    EXPORT_FORMAT_COUNT,
} ExportFormat;

extern const char *const EXPORT_FORMAT_NAMES[EXPORT_FORMAT_COUNT];

/* With no entries it is still a valid file, which in some formats is empty. */
Str bibliography_write(Arena *arena, const Entries *entries, ExportFormat format);

#endif
