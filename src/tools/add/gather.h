/* From what the user names to the items of a batch. A folder stands for its documents, and a
 * reference manager's library for its entries. */
#ifndef LECTERN_TOOLS_ADD_GATHER_H
#define LECTERN_TOOLS_ADD_GATHER_H

#include "ingest/jobs/batch.h"
#include "tools/toolbox.h"

typedef struct {
    Arena *arena;
    const Toolbox *toolbox;
    const Task *task;
    bool fetches; /* imported entries that have no file are to be looked for */
    BatchOrder order;
    Strs names;   /* of the order's items, for messages */
    Strs remarks; /* on what was left out */
    bool has_expanded;
} Gathering;

/* One with no items yet, from the checked arguments of ctx_fetch_and_index. */
Gathering gather_begin(Arena *arena, const Toolbox *toolbox, const Task *task,
                       const json_t *arguments);

/* Adds a source, with the caller's rights. Whatever is wrong with it or its label becomes an item's
 * refusal. */
void gather_source(Gathering *gathering, Str source, Str label);

/* Adds a file that was handed over whole. Its label must be a good one. */
void gather_file(Gathering *gathering, Str name, Str bytes, Str label);

#endif
