/* What a file's bytes say about its format. `sniff_is_…` is proof, which outranks any label that
 * the file has; `sniff_looks_like_…` is a hint, for a file whose labels say nothing. */
#ifndef LECTERN_INGEST_SNIFF_H
#define LECTERN_INGEST_SNIFF_H

#include "text/encoding.h"

typedef struct {
    Arena *arena;
    Str bytes;
    const char *binary; /* "a PNG image", "binary data"; NULL for text */
    Decoded decoded;    /* empty for a PDF or any other binary file */
    Str start;          /* of the decoded text, trimmed */
    Str type;           /* the declared one, in lower case and without parameters */
    Str extension;      /* in lower case and without its dot */
} Evidence;

Evidence sniff_gather(Arena *arena, Str bytes, Str content_type, Str name);

/* Whether a PDF's header is anywhere near the start. */
bool sniff_has_pdf_header(const Evidence *file);

bool sniff_is_pdf(const Evidence *file);
bool sniff_is_tei(const Evidence *file);
bool sniff_is_jats(const Evidence *file);
bool sniff_is_feed(const Evidence *file);
bool sniff_is_video(const Evidence *file);
bool sniff_is_card(const Evidence *file);
bool sniff_is_html(const Evidence *file);

/* It opens and closes as JSON does; only parsing tells whether the rest is. */
bool sniff_is_json(const Evidence *file);

bool sniff_looks_like_pdf(const Evidence *file);
bool sniff_looks_like_html(const Evidence *file);
bool sniff_looks_like_markdown(const Evidence *file);

#endif
