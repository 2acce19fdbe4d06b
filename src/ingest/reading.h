/* A document that is open for reading, with where it came from. One that comes from the store
 * starts as an outline, and its blocks and references are loaded as they are needed. */
#ifndef LECTERN_INGEST_READING_H
#define LECTERN_INGEST_READING_H

#include "doc/flow.h"
#include "store/files.h"
#include "store/lookup.h"

typedef struct {
    Document *doc; /* NULL while a job is still fetching it */
    StoredFile file;
    StoredParse parse;
    Str address; /* the URL that was asked for, or the handle; empty if it has neither */
    Str note;    /* why a better engine was not used */
    Str notice;  /* a warning about this reading, such as that the copy is stale */
    Str bytes;   /* the file itself, if it had to be fetched or parsed */
    bool cached; /* nothing was downloaded or parsed for it */

    Store *store; /* where the rest is; NULL once all is loaded */
    bool has_references;
} Reading;

/* Opens the outline of `reading->parse`. */
bool reading_load_outline(Arena *arena, Store *store, Reading *reading, Error *err);

/* Loads the blocks that a selection covers, and the bibliography if it may cover that. */
bool reading_load_selection(Arena *arena, Reading *reading, const Selection *selection, Error *err);

bool reading_load_references(Arena *arena, Reading *reading, Error *err);
bool reading_load_all(Arena *arena, Reading *reading, Error *err);

/* These two load what they give without adding it to the document. */
bool reading_footnotes(Arena *arena, const Reading *reading, Blocks *footnotes, Error *err);
bool reading_landmarks(Arena *arena, const Reading *reading, Blocks *landmarks, Error *err);
bool reading_cited_references(Arena *arena, const Reading *reading, const Flow *flow,
                              References *cited, Error *err);

/* What tells it from other versions of its work. */
Holding reading_as_holding(const Reading *reading);

/* The day on which it was downloaded, as 2024-01-31; empty if it was not. */
Str reading_date(Arena *arena, const Reading *reading);

#endif
