/* From a file's bytes to its Document, by whichever reader they call for. */
#ifndef LECTERN_INGEST_PARSE_H
#define LECTERN_INGEST_PARSE_H

#include "ingest/library.h"
#include "refs/identifier.h"
#include "store/files.h"

enum {
    /* Raise it when a reader improves: stored files are then parsed anew as they are next read. */
    PARSER_VERSION = 2
};

typedef struct {
    Library *library;
    const StoredFile *file; /* its digest, URL, name and declared type */
    Str bytes;
    bool expects_pdf; /* the source promised one, so a web page in its place is an error */
    ArxivId arxiv;    /* what the source says it is */

    Engine engine;
    bool force; /* ask GROBID again, whatever it said before */
    const Task *task;
    Turn *cpu;           /* its share of the CPUs, which it gives up while it waits for GROBID */
    bool is_one_of_many; /* other parses leave it no second processor */
} ParseRequest;

typedef struct {
    Document *doc;
    Engine route;
    ParseStatus status;
    Str note;            /* why a better engine was not used */
    GrobidAnswer grobid; /* a new answer, to be stored */
    Str print_digest;    /* of a PDF */
    Annotations notes;   /* the reader's, in the file */
    int64_t copy_of;     /* a stored PDF that differs only in its notes; `doc` is then NULL */
} Parsed;

/* On success the document is complete, with its roles and token counts. */
bool parse_file(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err);

/* Eight hex digits that differ between any two parses that read differently. */
Str parse_fingerprint(Arena *arena, const Document *doc);

#endif
