/* What is known of a file before its format is: its bytes, its text and its labels. */
#ifndef LECTERN_READERS_EVIDENCE_H
#define LECTERN_READERS_EVIDENCE_H

#include "base/task.h"
#include "text/encoding.h"

/* A pattern for what may come before the root element. */
#define XML_PROLOG "(?s)^(?:\\s|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^[>]*(?:\\[.*?\\])?\\s*>)*+"

typedef struct {
    Arena *arena;
    Str bytes;
    const char *binary; /* "a PNG image", "binary data"; NULL for text */
    Decoded decoded;    /* empty for a PDF or any other binary file */
    Str start;          /* of the decoded text, trimmed */
    Str type;           /* the declared one, in lower case and without parameters */
    Str extension;      /* in lower case and without its dot */
    Str url;            /* that its links are relative to; the caller may set it */
    const Task *task;   /* that may cancel a reader's helper program; the caller may set it */
} Evidence;

Evidence evidence_gather(Arena *arena, Str bytes, Str content_type, Str name);

/* Whether a pattern is found in the start of the text. */
bool evidence_matches(const Evidence *file, const char *pattern);

/* Whether it is surely a PDF, and whether a PDF's header is anywhere near the start. */
bool evidence_is_pdf(const Evidence *file);
bool evidence_has_pdf_header(const Evidence *file);

#endif
