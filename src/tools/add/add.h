/* ctx_fetch_and_index: stores sources, and answers with a status and a preview of each. `lectern
 * add` makes its order and its summary with the same steps. */
#ifndef LECTERN_TOOLS_ADD_ADD_H
#define LECTERN_TOOLS_ADD_ADD_H

#include "ingest/jobs/batch.h"
#include "tools/toolbox.h"

bool index_run(const ToolCall *call, Reply *reply, Error *err);

/* A source as it was given, but short, on one line and without any password. */
Str index_echo(Arena *arena, Str source);

/* "5 sources: 3 indexed, 1 cached, 1 failed." */
Str index_summary(Arena *arena, const size_t counts[BATCH_STATUS_COUNT]);

#endif
