/* Parses as rows. A parse never changes once it is written, so it can be loaded a piece at a time:
 * a section of a long book costs no more than a section of a short paper. */
#ifndef LECTERN_STORE_PARSES_H
#define LECTERN_STORE_PARSES_H

#include "base/map.h"
#include "doc/document.h"
#include "doc/pages.h"
#include "store/store.h"

typedef struct {
    int64_t id; /* 0 when there is no such parse */
    int64_t document_id;
    Engine route; /* the engine that was asked */
    int parser_version;
    Str fingerprint;
} StoredParse;

bool store_find_parse(Arena *arena, Store *store, int64_t id, StoredParse *parse, Error *err);

/* A document's newest parse by this route. */
bool store_find_parse_by_route(Arena *arena, Store *store, int64_t document_id, Engine route,
                               StoredParse *parse, Error *err);

/* The parse with this fingerprint, of this document or of an earlier copy from its source. */
bool store_find_parse_by_fingerprint(Arena *arena, Store *store, int64_t document_id,
                                     Str fingerprint, StoredParse *parse, Error *err);

/* The document with all its sections, but no blocks, references or links. */
Document *store_load_outline(Arena *arena, Store *store, int64_t parse_id, Error *err);

/* Fills in the blocks and sources of the sections from `first` up to `end`, replacing any they
 * have. */
bool store_load_blocks(Arena *arena, Store *store, int64_t parse_id, Document *doc, size_t first,
                       size_t end, Error *err);

/* Gives each section just those of its blocks that touch these pages. */
bool store_load_pages(Arena *arena, Store *store, int64_t parse_id, Document *doc, PageRange pages,
                      Error *err);

bool store_load_footnotes(Arena *arena, Store *store, int64_t parse_id, Blocks *footnotes,
                          Error *err);

/* The blocks for which block_is_landmark holds. */
bool store_load_landmarks(Arena *arena, Store *store, int64_t parse_id, Blocks *landmarks,
                          Error *err);

/* The entries whose ids are in the set, or with NULL the whole bibliography. */
bool store_load_references(Arena *arena, Store *store, int64_t parse_id, const Map *ids,
                           References *references, Error *err);

/* The links, and the hidden text and annotations. */
bool store_load_links(Arena *arena, Store *store, int64_t parse_id, Document *doc, Error *err);

/* Writes a parse inside the caller's transaction and returns its id; for store/ alone. An equal
 * parse that is already there is used instead. */
int64_t store_insert_parse(Arena *arena, Store *store, const StoredParse *parse,
                           const Document *doc);

#endif
