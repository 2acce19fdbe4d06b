/* How a reply tells its caller to go on: to a stored document, or with another argument. */
#ifndef LECTERN_TOOLS_REPLY_READ_ON_H
#define LECTERN_TOOLS_REPLY_READ_ON_H

#include "store/graph/versions.h"
#include "store/lookup.h"
#include "tools/toolbox.h"

/* The URL or handle that reads this very document. */
Str read_on_address(const Holding *holding);

/* The arguments or the command that read it, as this caller would write them. `section` may be
 * empty. */
Str read_on_call(Arena *arena, const Toolbox *toolbox, Str address, Str section);

/* A title's " (arXiv v2)", as plain text; empty for a work that has no versions. */
Str read_on_version(Arena *arena, const Versions *versions);

/* "A later version is stored: arXiv v7, at https://…"; empty if none is. */
Str read_on_later_version(Arena *arena, const Versions *versions);

/* "raise max_tokens" or "raise --max-tokens". */
const char *read_on_raise_budget(const Toolbox *toolbox);

/* "online=true" or "--online". */
const char *read_on_online(const Toolbox *toolbox);

#endif
