/* The labels that came with an entry are remembered, so that one which the user takes off it there
 * goes here too, while those that were given here stay. */
#include "store/imports.h"

#include "store/db.h"
#include "store/files.h"
#include "store/labels.h"
#include "store/notes.h"
#include "store/work_row.h"

bool store_list_imports(Arena *arena, Store *store, Imports *imports, Error *err)
{
    Row row = db_query(
        store, "SELECT document_id, origin, entry, digest FROM imports ORDER BY document_id", NULL);
    while (row_next(&row)) {
        Import import = {row_int(&row)};
        import.origin = row_text(arena, &row);
        import.entry = row_text(arena, &row);
        import.digest = row_text(arena, &row);
        VEC_PUSH(arena, imports, import);
    }
    return db_finish(store, err);
}

bool store_is_taken(Store *store, Str sha256, const Import *import)
{
    return row_only_int(QUERY(store,
                              "SELECT 1 FROM imports JOIN documents ON id = document_id"
                              " WHERE sha256 = ? AND id <> ? AND entry <> ?",
                              TEXT(sha256), INT(import->document_id), TEXT(import->entry)));
}

static void forget_entry(Arena *arena, Store *store, int64_t document_id)
{
    Row row = QUERY(store, "DELETE FROM imports WHERE document_id = ? RETURNING labels",
                    INT(document_id));
    Strs labels = row_next(&row) ? row_texts(arena, &row) : (Strs){0};
    row_close(&row);
    VEC_EACH (const Str, label, &labels)
        RUN(store, "DELETE FROM labels WHERE document_id = ? AND label = ?", INT(document_id),
            TEXT(*label));
}

static void release(Store *store, int64_t old_id, int64_t new_id)
{
    store_copy_labels(store, old_id, new_id);
    store_put_notes(store, old_id, &(NoteSet){S(NOTES_OF_IMPORT)});
    RUN(store, "DELETE FROM documents WHERE id = ? AND content_type = '" STORED_CARD_TYPE "'",
        INT(old_id));
    RUN(store, "UPDATE documents SET card = '', citation_key = '' WHERE id = ?", INT(old_id));
    RUN(store, "UPDATE parses SET parser_version = 0 WHERE document_id = ?", INT(old_id));
}

void store_put_import(Arena *arena, Store *store, int64_t document_id, const Import *import)
{
    forget_entry(arena, store, document_id);
    if (import->document_id && import->document_id != document_id) {
        forget_entry(arena, store, import->document_id);
        release(store, import->document_id, document_id);
    }
    Strs added = {0};
    VEC_EACH (const Str, label, &import->labels) {
        RUN(store, "INSERT OR IGNORE INTO labels (document_id, label) VALUES (?, ?)",
            INT(document_id), TEXT(*label));
        if (sqlite3_changes(store->db))
            VEC_PUSH(arena, &added, *label);
    }
    RUN(store,
        "INSERT INTO imports (document_id, origin, entry, digest, labels) VALUES (?, ?, ?, ?, ?)",
        INT(document_id), TEXT(import->origin), TEXT(import->entry), TEXT(import->digest),
        TEXT(pack_texts(arena, &added)));
    RUN(store, "UPDATE documents SET is_kept = 1 WHERE id = ?", INT(document_id));
}
