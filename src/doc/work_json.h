/* The parts of a work that are kept as JSON, by the library and on catalogue cards. Only members
 * that are known are written. What is read may come from a user's file, and is sanitized. */
#ifndef LECTERN_DOC_WORK_JSON_H
#define LECTERN_DOC_WORK_JSON_H

#include "base/json.h"
#include "doc/document.h"

/* A new array. */
json_t *authors_to_json(const Authors *authors);
Authors authors_from_json(Arena *arena, const json_t *array);

/* The details are the fields that few works have: type, editors, ISBN, key and retraction. */
void work_details_to_json(const Work *work, json_t *object);
void work_details_from_json(Arena *arena, const json_t *object, Work *work);

#endif
