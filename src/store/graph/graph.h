/* The library's citation graph: which entries and stored papers are one work.
 *
 *     store_begin_lookup(store);
 *     Graph *graph = graph_open(arena, store);
 *     Identity identity = graph_identify(graph, &reference->work);
 *     Nodes entries = graph_entries(graph, &identity);
 *     return store_end_lookup(store, err);
 *
 * Only the current parses of documents that are not superseded count. */
#ifndef LECTERN_STORE_GRAPH_GRAPH_H
#define LECTERN_STORE_GRAPH_GRAPH_H

#include "store/lookup.h"
#include "store/parses.h"

enum {
    POSITION_OF_DOCUMENT = -1,
    POSITION_OF_RECORD = -2, /* which has keys, but is no node */
};

/* An entry of a bibliography, or a stored paper itself. */
typedef struct {
    int64_t document_id;
    int64_t parse_id;
    int64_t position;    /* in the bibliography, or POSITION_OF_DOCUMENT */
    Reference reference; /* with what was learned of it; a paper has only `work` */
} Node;

typedef VEC(const Node *) Nodes;

/* A work as the library knows it. */
typedef struct {
    Work work;           /* with what others add, and without identifiers that they refute */
    int64_t document_id; /* its newest stored copy, or 0 */
} Identity;

/* The nodes that one lookup has read. */
typedef struct Graph Graph;

/* Records the title and identifiers of `found` for the entry at `position` of a bibliography. It
 * does nothing unless that parse is current. It is a transaction of its own. */
bool graph_learn(Arena *arena, Store *store, const StoredParse *parse, size_t position,
                 const Work *found, Error *err);

Graph *graph_open(Arena *arena, Store *store);

/* An identifier or a title alone is enough. */
Identity graph_identify(Graph *graph, const Work *work);

/* The entries that are this work, in order of document and position. */
Nodes graph_entries(Graph *graph, const Identity *identity);

/* NULL if there is none. */
const Node *graph_node(Graph *graph, int64_t document_id, int64_t position);

/* The documents, in order, with an entry that shares a key with the work. That is quick to find,
 * but a few of them may mean another work. */
DocumentIds graph_likely_citers(Graph *graph, const Work *work);

/* The entries of one document that are this work. */
Nodes graph_entries_in(Graph *graph, const Identity *identity, int64_t document_id);

/* The stored papers that a document cites, in order. */
DocumentIds graph_citations_of(Graph *graph, int64_t document_id);

/* Whether a list that is in order has an id. */
bool graph_has_id(const DocumentIds *ids, int64_t id);

/* The positions of the sections that cite an entry, in order. */
typedef VEC(size_t) SectionPositions;
SectionPositions graph_citing_sections(Graph *graph, const Node *entry);

/* The rest is for store/ alone. */

/* Replaces a document's keys, in the caller's transaction and before `doc` becomes its current
 * parse. What was learned of an entry passes to the same entry of `doc`. */
void graph_add_document(Arena *arena, Store *store, int64_t document_id, const Document *doc);

/* Up to `most` nodes for each key of the work, stored papers first. They need not match it. */
Nodes graph_candidates(Graph *graph, const Work *work, size_t most);

Arena *graph_arena(const Graph *graph);
Store *graph_store(const Graph *graph);

/* One of match_keys as it is stored. */
int64_t graph_key_number(Str key);

#endif
