/* A real library with a few documents in it, for the targets that call the tools. It is made on
 * first use, in a folder of its own in the build folder, and removed at exit. */
#ifndef LECTERN_TESTS_SHELF_H
#define LECTERN_TESTS_SHELF_H

#include "base/json.h"

/* The URL of a stored document. Any number names one. */
const char *shelf_url(size_t number);

/* Calls a tool as an MCP client would, taking over `arguments`. Whatever they are, the reply is
 * clean text and no SQL fails. Returns the reply, or nothing after an error. */
Str shelf_call(Arena *arena, const char *tool, json_t *arguments);

#endif
