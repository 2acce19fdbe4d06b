/* The reader's highlights and comments. They belong to a document, not to a parse, and may come
 * from several annotated copies of it and from a reference manager. */
#ifndef LECTERN_STORE_NOTES_H
#define LECTERN_STORE_NOTES_H

#include "store/index.h"

#define NOTES_OF_IMPORT "import"

/* All the notes from one place. */
typedef struct {
    Str origin; /* empty if there is no news of any */
    Annotations notes;
    IndexEntries entries; /* one for each */
} NoteSet;

/* In order of page, and each once. */
bool store_load_notes(Arena *arena, Store *store, int64_t document_id, Annotations *notes,
                      Error *err);

/* The stored PDF of which one with this print is an annotated copy, or the other way round; or 0.
 */
bool store_find_same_print(Store *store, Str print_digest, bool has_notes, int64_t *id, Error *err);

/* Replaces the notes of that origin, inside the caller's transaction; for store/ alone. */
void store_put_notes(Store *store, int64_t document_id, const NoteSet *set);

#endif
