/* The parts of a document that the library, catalogue cards and the export all keep as the same
 * JSON. Only members that are known are written. What is read may come from a user's file, and is
 * sanitized. */
#ifndef LECTERN_DOC_JSON_PARTS_H
#define LECTERN_DOC_JSON_PARTS_H

#include "base/json.h"
#include "doc/document.h"

/* A new array. */
json_t *authors_to_json(const Authors *authors);
Authors authors_from_json(Arena *arena, const json_t *array);

/* The details are the fields that few works have: type, editors, ISBN, key and retraction. */
void work_details_to_json(const Work *work, json_t *object);
void work_details_from_json(Arena *arena, const json_t *object, Work *work);

/* The abstract's page, the year of the revision, page labels, and the pages read by OCR. */
void page_facts_to_json(const Document *doc, json_t *object);
void page_facts_from_json(Arena *arena, const json_t *object, Document *doc);

/* What is in the file but is not the author's visible text: hidden text and annotations. */
void asides_to_json(const Document *doc, json_t *object);
void asides_from_json(Arena *arena, const json_t *object, Document *doc);

#endif
