/* Telling a slip in an argument's name from an argument that is not ours at all. */
#ifndef LECTERN_TOOLS_NEAR_MISS_H
#define LECTERN_TOOLS_NEAR_MISS_H

#include "base/str.h"

/* Whether `given` is `name` in another case or with other separators (maxTokens), with one slip of
 * the keys (secton), with another ending (query for queries), or in part (tokens). */
bool is_near_miss(Str given, Str name);

#endif
