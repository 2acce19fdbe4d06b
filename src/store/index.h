/* Writing the search index. It holds the passages of each document's current parse, and the
 * schema's triggers take them out when the document is superseded or removed. */
#ifndef LECTERN_STORE_INDEX_H
#define LECTERN_STORE_INDEX_H

#include "doc/document.h"
#include "doc/roles.h"
#include "store/store.h"

/* A passage's id is its document's id, followed by its position in this many bits. */
enum {
    PASSAGE_POSITION_BITS = 24,
    FIRST_NOTE_POSITION = 1 << 23, /* the reader's notes come after the author's passages */
};

/* A passage as a search shows it. */
typedef struct {
    Str section; /* the name that reads it */
    Str path;    /* the headings above it: "3 Method > 3.1 Data" */
    int page;
    int time;
    Str text;
    Str acronyms; /* those it uses, a line each: the short form, a tab, the long one */
} StoredPassage;

/* A passage with what finds it. Terms have a space between them. */
typedef struct {
    StoredPassage passage;
    Roles roles;
    size_t block_number; /* from 1, among all of the document's, if the text is a stretch of one */
    size_t start;        /* of that stretch */
    Str title_terms;
    Str path_terms;
    Str text_terms;
    Str acronym_terms;
} IndexEntry;

typedef VEC(IndexEntry) IndexEntries;

static inline int64_t passage_document_id(int64_t passage_id)
{
    return passage_id >> PASSAGE_POSITION_BITS;
}

static inline int64_t passage_first_id(int64_t document_id)
{
    return document_id << PASSAGE_POSITION_BITS;
}

static inline bool passage_is_note(int64_t passage_id)
{
    return passage_id - passage_first_id(passage_document_id(passage_id)) >= FIRST_NOTE_POSITION;
}

/* These two work inside the caller's transaction, and are for store/ alone. */

/* Replaces a document's passages by those of one of its parses. */
void store_index_document(Store *store, int64_t document_id, int64_t parse_id,
                          const IndexEntries *entries);

/* Adds passages for notes, and returns the id of the first. */
int64_t store_index_notes(Store *store, int64_t document_id, const IndexEntries *entries);

#endif
