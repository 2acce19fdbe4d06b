/* A document that is not stored has only the notes in its own file. */
#include "ingest/filing.h"

#include "search/entries.h"

Filing *filing_copy(Arena *arena, const Filing *filing)
{
    if (!filing)
        return NULL;
    const Import *import = &filing->import;
    Filing *copy = NEW(arena, Filing);
    *copy = (Filing){{import->document_id, str_copy(arena, import->origin),
                      str_copy(arena, import->entry), str_copy(arena, import->digest)},
                     str_copy(arena, filing->card)};
    VEC_EACH (const Str, label, &import->labels)
        VEC_PUSH(arena, &copy->import.labels, str_copy(arena, *label));
    VEC_EACH (const Annotation, note, &filing->notes)
        VEC_PUSH(
            arena, &copy->notes,
            (Annotation){note->page, str_copy(arena, note->text), str_copy(arena, note->comment)});
    return copy;
}

NoteSet filing_note_set(Arena *arena, Str origin, const Annotations *notes)
{
    return (NoteSet){origin, *notes,
                     notes->count ? entries_of_notes(arena, notes) : (IndexEntries){0}};
}

bool filing_load_notes(Arena *arena, Library *library, const Reading *reading, Annotations *notes,
                       Error *err)
{
    Store *store = NULL;
    *notes = reading->doc->annotations;
    return !reading->file.id ||
           (library_store(arena, library, &store, err) &&
            (!store || store_load_notes(arena, store, reading->file.id, notes, err)));
}
