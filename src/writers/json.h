/* A document as JSON, in the form of schemas/document.schema.json. */
#ifndef LECTERN_WRITERS_JSON_H
#define LECTERN_WRITERS_JSON_H

#include "base/json.h"
#include "doc/document.h"

/* On one line. The members of `more`, which may be NULL, come last. */
Str json_write_document(Arena *arena, const Document *doc, json_t *more);

/* Only what identifies it: its kind, engine, bibliographic fields and page count. `arena` owns it.
 */
json_t *json_write_head(Arena *arena, const Document *doc);

/* One entry of a bibliography. */
json_t *json_write_reference(Arena *arena, const Reference *reference);

#endif
