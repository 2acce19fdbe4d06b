/* A citation key is made from a work's fields, which a later parse of the file may read
 * differently. People have the key in their manuscripts by then, so it stays. */
#ifndef LECTERN_INGEST_KEYS_H
#define LECTERN_INGEST_KEYS_H

#include "ingest/reading.h"

/* Gives a new parse of a file, and its references, the keys that the stored one has, where their
 * own would differ. */
bool keys_carry_over(Arena *arena, Store *store, const StoredFile *file, Document *doc, Error *err);

/* A document's key, as exports give it. */
Str keys_of(Arena *arena, const Document *doc);

/* The document that has a key. `store` may be NULL. */
bool keys_find(Arena *arena, Store *store, Str key, int64_t *id, Error *err);

#endif
