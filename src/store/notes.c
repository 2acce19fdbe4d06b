/* A note's row has the id of its passage, and a trigger deletes the two together. */
#include "store/notes.h"

#include "base/limits.h"
#include "store/db.h"

bool store_load_notes(Arena *arena, Store *store, int64_t document_id, Annotations *notes,
                      Error *err)
{
    *notes = (Annotations){0};
    Row row = QUERY(store,
                    "SELECT page, text, comment FROM notes WHERE document_id = ?"
                    " GROUP BY page, text, comment ORDER BY page, min(id)",
                    INT(document_id));
    while (row_next(&row)) {
        Annotation note = {row_count(&row, LIMIT_PDF_PAGES)};
        note.text = row_text(arena, &row);
        note.comment = row_text(arena, &row);
        VEC_PUSH(arena, notes, note);
    }
    return db_finish(store, err);
}

/* Two files with no notes stay apart, as they may differ in a picture. */
bool store_find_same_print(Store *store, Str print_digest, bool has_notes, int64_t *id, Error *err)
{
    *id = row_only_int(
        QUERY(store,
              "SELECT id FROM documents d WHERE print_digest = ? AND print_digest <> ''"
              " AND NOT superseded AND (? OR EXISTS (SELECT 1 FROM notes"
              "   WHERE document_id = d.id AND origin <> '" NOTES_OF_IMPORT "'))",
              TEXT(print_digest), INT(has_notes)));
    return db_finish(store, err);
}

void store_put_notes(Store *store, int64_t document_id, const NoteSet *set)
{
    if (!set->origin.len)
        return;
    RUN(store, "DELETE FROM notes WHERE document_id = ? AND origin = ?", INT(document_id),
        TEXT(set->origin));
    int64_t id = set->notes.count ? store_index_notes(store, document_id, &set->entries) : 0;
    VEC_EACH (const Annotation, note, &set->notes)
        RUN(store,
            "INSERT INTO notes (id, document_id, origin, page, text, comment)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            INT(id++), INT(document_id), TEXT(set->origin), INT(note->page), TEXT(note->text),
            TEXT(note->comment));
}
