/* Checking a tool's arguments against its schema, which is the one place that defines them. */
#ifndef LECTERN_TOOLS_ARGUMENTS_H
#define LECTERN_TOOLS_ARGUMENTS_H

#include "base/error.h"
#include "base/json.h"

/* Returns the arguments in their declared types, with the defaults filled in; `arena` owns them.
 * Numbers, booleans and arrays may come as strings, an array of one as that one, a choice in any
 * case, and null means "not given". A number out of range is clamped, but a negative one is an
 * error. So is an unknown argument whose name is nearly a real one; any other is added to
 * `ignored`, since some clients add arguments of their own. */
json_t *arguments_check(Arena *arena, const json_t *schema, const json_t *given, Strs *ignored,
                        Error *err);

/* One short line that names the ignored arguments; empty if there are none. */
Str arguments_notice(Arena *arena, const Strs *ignored);

/* Each reads a checked argument; one that is absent is empty, 0 or false. */
Str argument_text(const json_t *arguments, const char *name);
int64_t argument_int(const json_t *arguments, const char *name);
bool argument_bool(const json_t *arguments, const char *name);

/* The index of a choice in `names`; 0 if it is absent. */
int argument_choice(const json_t *arguments, const char *name, const char *const *names,
                    size_t count);

#endif
