/* ctx_search: search/ finds the hits, and this folder writes them. Queries are answered in turn,
 * each with an equal share of the budget that is left. */
#ifndef LECTERN_TOOLS_SEARCH_SEARCH_H
#define LECTERN_TOOLS_SEARCH_SEARCH_H

#include "base/map.h"
#include "search/searcher.h"
#include "store/lookup.h"
#include "tools/reply/pager.h"
#include "tools/toolbox.h"

/* A document that has a hit in the reply, which counts as a use of it. */
typedef struct {
    int64_t document_id;
    int64_t used_at;
} Use;

/* One call of the tool. */
typedef struct {
    const ToolCall *call;
    Searcher searcher;
    VEC(Use) uses;
    int64_t first_id; /* of the documents that a cursor leaves */
    Budget budget;
    Buf out;
} Search;

bool search_run(const ToolCall *call, Reply *reply, Error *err);

/* Adds `text` to the reply if it fits in `share`, and pays for it from that and from the budget. */
bool search_add(Search *search, Budget *share, Str text);

/* Writes the answer to one query within `share`, and returns how many hits did not fit. */
typedef size_t QueryWriter(Search *search, Budget *share, Str query, void *context);

/* Answers the queries in turn while each can have `least_tokens`, then says what did not fit. */
void search_each_query(Search *search, const Strs *queries, size_t least_tokens, QueryWriter *write,
                       void *context);

/* One of `ways` equal shares of the budget that is left, less room for search_add_omission. */
Budget search_share(const Search *search, size_t ways);

/* Ends the reply by saying that `count` more did not fit, if there are any. */
void search_add_omission(Search *search, size_t count, const char *one, const char *many);

#endif
