/* ctx_search. A query goes through these steps, each in the file of its name:
 *
 *     search_query -> search_match -> search_hits -> search_snippet -> search_reply
 *
 * Queries are answered in turn, each with an equal share of the budget that is left. */
#ifndef LECTERN_TOOLS_SEARCH_H
#define LECTERN_TOOLS_SEARCH_H

#include "base/map.h"
#include "store/lookup.h"
#include "tools/pager.h"
#include "tools/toolbox.h"

/* One call of the tool. */
typedef struct {
    const ToolCall *call;
    Store *store;
    DocumentIds documents; /* those that `source` leaves */
    Role role;
    Postings in_role;     /* the passages of that role, if there is one */
    size_t passage_count; /* in the whole library */
    size_t limit;         /* of hits a query */
    bool once_a_document; /* the scope is papers */
    Map shown;            /* the texts of the passages in the reply so far */
    Budget budget;
    Buf out;
} Search;

bool search_run(const ToolCall *call, Reply *reply, Error *err);

/* Adds `text` to the reply if it fits in `share`, and pays for it from that and from the budget. */
bool search_add(Search *search, Budget *share, Str text);

#endif
