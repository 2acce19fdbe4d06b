/* The meeting of jansson with Str and Arena. */
#ifndef LECTERN_BASE_JSON_H
#define LECTERN_BASE_JSON_H

#include "base/str.h"

#include <jansson.h>

/* Hands the caller's reference to the arena, and returns `value`, which may be NULL. */
json_t *json_own(Arena *arena, json_t *value);

/* Parses text into a value that the arena owns; NULL if it is not JSON. */
json_t *json_parse(Arena *arena, Str text);

/* Compact JSON on one line. */
Str json_print(Arena *arena, const json_t *value);

/* A view of a string value; empty for NULL or any other type. */
Str json_str(const json_t *value);

/* A view of an object's string member; empty when there is none. */
Str json_member_str(const json_t *object, const char *key);

/* A new string value, with invalid UTF-8 replaced. */
json_t *json_from_str(Str text);

/* The same pair for an array of strings. */
Strs json_strs(Arena *arena, const json_t *array);
json_t *json_from_strs(const Strs *texts);

/* Sets a string member, unless the text is empty. */
void json_set_if_known(json_t *object, const char *key, Str text);

#endif
