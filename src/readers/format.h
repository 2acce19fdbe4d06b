/* A format is one descriptor, defined at the end of its reader, and one line in format.c. */
#ifndef LECTERN_READERS_FORMAT_H
#define LECTERN_READERS_FORMAT_H

#include "base/error.h"
#include "doc/document.h"
#include "readers/evidence.h"

/* The tests and patterns, any of which may be NULL, come in the order in which they count. */
typedef struct {
    const char *name;
    Document *(*read)(const Evidence *file, Error *err);
    bool (*is_proven)(const Evidence *file);
    const char *types; /* text/plain is in none, as servers say it of anything */
    const char *extensions;
    bool (*is_likely)(const Evidence *file);
    const char *collected; /* the extensions of the files that are taken from a folder */
    size_t most_bytes;     /* 0 for LIMIT_OTHER_BYTES */
} Format;

/* A PDF needs a worker and perhaps GROBID, so ingest/pdf_route.h reads it. Its `read` is for a file
 * that only claims to be one. */
extern const Format FORMAT_PDF;
extern const Format FORMAT_TEI, FORMAT_JATS, FORMAT_FEED, FORMAT_HTML, FORMAT_VIDEO, FORMAT_CARD,
    FORMAT_MANUSCRIPT, FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_TEXT;

/* Fails with ERROR_BAD_INPUT for a file that is empty, or binary and of no format. */
const Format *format_find(const Evidence *file, Error *err);

/* What the labels say, or else what it looks like, for a file that is not what it seemed. */
const Format *format_guess(const Evidence *file);

/* Whether the bytes alone say or suggest that it has this format. */
bool format_fits(const Format *format, const Evidence *file);

/* Whether a file of this name is a document, when a whole folder is added. Source code and the like
 * can be read too, but only when it is named. */
bool format_is_collected(Arena *arena, Str name);

#endif
