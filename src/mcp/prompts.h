/* The prompts that a person can pick in a client. They are written in schemas/prompts.json. */
#ifndef LECTERN_MCP_PROMPTS_H
#define LECTERN_MCP_PROMPTS_H

#include "base/error.h"
#include "base/json.h"

/* Each returns a new reference to the result of its method. */
json_t *prompts_list(Arena *arena);
json_t *prompts_get(Arena *arena, const json_t *params, Error *err);

#endif
