/* The rows go in first and the index takes them in one statement. A trigger on each row would make
 * FTS5 write a segment for each passage. */
#include "store/index.h"

#include "store/db.h"

static void insert_passage(Store *store, int64_t id, const IndexEntry *entry)
{
    const StoredPassage *passage = &entry->passage;
    RUN(store,
        "INSERT INTO passages (id, document_id, section, path, role, page, time, text,"
        " acronyms, title_terms, path_terms, text_terms, acronym_terms)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        INT(id), INT(passage_document_id(id)), TEXT(passage->section), TEXT(passage->path),
        NAME(ROLE_NAMES[passage->role]), INT(passage->page), INT(passage->time),
        TEXT(passage->text), TEXT(passage->acronyms), TEXT(entry->title_terms),
        TEXT(entry->path_terms), TEXT(entry->text_terms), TEXT(entry->acronym_terms));
}

void store_index_document(Store *store, int64_t document_id, const IndexEntries *entries)
{
    RUN(store, "DELETE FROM passages WHERE document_id = ?", INT(document_id));
    for (size_t i = 0; i < entries->count; i++)
        insert_passage(store, passage_first_id(document_id) + (int64_t)i, &entries->items[i]);
    RUN(store,
        "UPDATE passages SET superseded = 1"
        " WHERE document_id = (SELECT id FROM documents WHERE id = ? AND superseded)",
        INT(document_id));
    RUN(store,
        "INSERT INTO passage_index"
        " (rowid, title_terms, path_terms, text_terms, acronym_terms, role)"
        " SELECT * FROM searchable WHERE id >= ? AND id < ?",
        INT(passage_first_id(document_id)), INT(passage_first_id(document_id + 1)));
}
