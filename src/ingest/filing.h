/* What the user has of a document besides its file: an entry in a reference manager, and notes. */
#ifndef LECTERN_INGEST_FILING_H
#define LECTERN_INGEST_FILING_H

#include "ingest/library.h"
#include "ingest/reading.h"

/* All that an imported entry brings to its document. */
typedef struct {
    Import import;
    Str card;
    Annotations notes;
} Filing;

/* NULL for NULL. */
Filing *filing_copy(Arena *arena, const Filing *filing);

/* Notes, ready to be stored. */
NoteSet filing_note_set(Arena *arena, Str origin, const Annotations *notes);

/* The reader's notes on an open document, from every copy of it. */
bool filing_load_notes(Arena *arena, Library *library, const Reading *reading, Annotations *notes,
                       Error *err);

#endif
