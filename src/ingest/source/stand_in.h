/* A server often answers "200 OK" with something that only stands in for the page: a sign-in form,
 * a notice of an error, or next to nothing. That must not take the place of a stored copy. */
#ifndef LECTERN_INGEST_SOURCE_STAND_IN_H
#define LECTERN_INGEST_SOURCE_STAND_IN_H

#include "doc/document.h"

/* Whether a document could be a stand-in at all. Only then is it worth loading the stored copy. */
bool stand_in_is_possible(Arena *arena, const Document *fresh, Str fresh_bytes);

/* What the fresh document is, such as "a sign-in page"; NULL if it is a new state of the stored
 * one.
 */
const char *stand_in_describe(Arena *arena, const Document *fresh, Str fresh_bytes,
                              const Document *stored);

#endif
