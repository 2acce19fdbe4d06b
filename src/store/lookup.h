/* Reading the search index.
 *
 *     store_begin_lookup(store);
 *     Postings postings = store_postings(arena, store, S("beam search"));
 *     ...
 *     return store_end_lookup(store, err);
 *
 * All calls between the two see one state of the library. After a failure they find nothing, and
 * store_end_lookup reports it. */
#ifndef LECTERN_STORE_LOOKUP_H
#define LECTERN_STORE_LOOKUP_H

#include "store/index.h"

typedef struct {
    int64_t passage_id;
    float weight; /* its occurrences; one in a heading counts for more, and in the title for less */
} Posting;

/* In order of id, so a document's are together. */
typedef VEC(Posting) Postings;

typedef VEC(int64_t) DocumentIds;

/* What a hit says of its document. */
typedef struct {
    int64_t id;
    int64_t parse_id;
    DocumentKind kind;
    int arxiv_version, revised_year;
    Work work; /* `work.url` is a source that gives this very document, or is empty */
    Str handle;
    int64_t used_at;
    Str name;
    Strs labels;
    Strs page_labels;
} Holding;

void store_begin_lookup(Store *store);
bool store_end_lookup(Store *store, Error *err);

/* The passages that have these terms in a row. No text is query syntax. */
Postings store_postings(Arena *arena, Store *store, Str terms);

/* The passages with a term that starts so. */
Postings store_prefix_postings(Arena *arena, Store *store, Str prefix);

/* The passages in sections of this role, with no weights. */
Postings store_role_postings(Arena *arena, Store *store, Role role);

/* How many passages have this term, counting no further than `most`. */
size_t store_count_term(Arena *arena, Store *store, Str term, size_t most);

/* About how many have it, in a time that does not grow with that. */
size_t store_estimate_term(Arena *arena, Store *store, Str term);

/* Adds to `weights` what each term's posting for this passage would weigh. */
void store_weigh_terms(Arena *arena, Store *store, int64_t passage_id, const Strs *terms,
                       float *weights);

size_t store_count_passages(Store *store);

/* Zeroed if there is none. */
StoredPassage store_load_passage(Arena *arena, Store *store, int64_t passage_id);

Holding store_load_holding(Arena *arena, Store *store, int64_t document_id);

/* These give documents that are not superseded, in order of id. */
DocumentIds store_all_documents(Arena *arena, Store *store);

/* Those with this label, or failing that with this DOI, arXiv id, URL or file name. */
DocumentIds store_documents_called(Arena *arena, Store *store, Str name);

/* The labels in use, the commonest first. */
Strs store_all_labels(Arena *arena, Store *store);

#endif
