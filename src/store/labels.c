/* Labels belong to documents, so one that is reached by two sources has the labels of both. */
#include "store/labels.h"

#include "store/db.h"

bool store_add_label(Store *store, int64_t document_id, Str label, Error *err)
{
    RUN(store,
        "INSERT OR IGNORE INTO labels (document_id, label) SELECT id, ? FROM documents WHERE id = "
        "?",
        TEXT(label), INT(document_id));
    return db_finish(store, err);
}

/* A document that was labelled is not left to the clean-up for losing its label. */
bool store_remove_label(Store *store, int64_t document_id, Str label, Error *err)
{
    db_begin_write(store);
    RUN(store, "UPDATE documents SET is_kept = 1 WHERE id = ?", INT(document_id));
    RUN(store, "DELETE FROM labels WHERE document_id = ? AND label = ?", INT(document_id),
        TEXT(label));
    return db_commit(store, err);
}

bool store_load_labels(Arena *arena, Store *store, int64_t document_id, Strs *labels, Error *err)
{
    *labels = (Strs){0};
    Row row = QUERY(store, "SELECT label FROM labels WHERE document_id = ? ORDER BY label",
                    INT(document_id));
    while (row_next(&row))
        VEC_PUSH(arena, labels, row_text(arena, &row));
    return db_finish(store, err);
}

void store_copy_labels(Store *store, int64_t from_id, int64_t to_id)
{
    RUN(store,
        "INSERT OR IGNORE INTO labels (document_id, label)"
        " SELECT ?, label FROM labels WHERE document_id = ?",
        INT(to_id), INT(from_id));
}
