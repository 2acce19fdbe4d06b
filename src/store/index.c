/* The rows go in first and the index takes them in one statement. A trigger on each row would make
 * FTS5 write a segment for each passage. */
#include "store/index.h"

#include "base/buf.h"
#include "store/db.h"

static Str role_names(Arena *arena, Roles roles)
{
    Buf names = buf_new(arena);
    for (Role role = ROLE_NONE; role < ROLE_COUNT; role++)
        if (roles & roles_only(role))
            buf_add_part(&names, S(" "), str_from(ROLE_NAMES[role]));
    return buf_str(&names);
}

static void insert_passage(Arena *arena, Store *store, int64_t id, const IndexEntry *entry,
                           int64_t first_block_id)
{
    const StoredPassage *passage = &entry->passage;
    bool is_stretch = entry->block_number > 0;
    RUN(store,
        "INSERT INTO passages (id, document_id, section, path, role, page, time, text, block_id,"
        " start_byte, byte_count, acronyms, title_terms, path_terms, text_terms, acronym_terms)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        INT(id), INT(passage_document_id(id)), TEXT(passage->section), TEXT(passage->path),
        TEXT(role_names(arena, entry->roles)), INT(passage->page), INT(passage->time),
        TEXT(is_stretch ? S("") : passage->text),
        INT(is_stretch ? first_block_id + (int64_t)entry->block_number - 1 : 0), INT(entry->start),
        INT(passage->text.len), TEXT(passage->acronyms), TEXT(entry->title_terms),
        TEXT(entry->path_terms), TEXT(entry->text_terms), TEXT(entry->acronym_terms));
}

static void add_passages(Store *store, int64_t first_id, const IndexEntries *entries,
                         int64_t first_block_id)
{
    Arena *arena = arena_new();
    for (size_t i = 0; i < entries->count; i++)
        insert_passage(arena, store, first_id + (int64_t)i, &entries->items[i], first_block_id);
    arena_free(arena);
    int64_t end_id = first_id + (int64_t)entries->count;
    RUN(store,
        "UPDATE passages SET superseded = 1 WHERE id >= ? AND id < ?"
        " AND (SELECT superseded FROM documents WHERE id = ?)",
        INT(first_id), INT(end_id), INT(passage_document_id(first_id)));
    RUN(store,
        "INSERT INTO passage_index"
        " (rowid, title_terms, path_terms, text_terms, acronym_terms, role)"
        " SELECT * FROM searchable WHERE id >= ? AND id < ?",
        INT(first_id), INT(end_id));
}

/* A parse's blocks were inserted one after another, so their ids have no gaps. */
void store_index_document(Store *store, int64_t document_id, int64_t parse_id,
                          const IndexEntries *entries)
{
    int64_t first_id = passage_first_id(document_id);
    RUN(store, "DELETE FROM passages WHERE id >= ? AND id < ?", INT(first_id),
        INT(first_id + FIRST_NOTE_POSITION));
    Row first_block = QUERY(store, "SELECT id FROM blocks WHERE parse_id = ? ORDER BY section, id",
                            INT(parse_id));
    add_passages(store, first_id, entries, row_only_int(first_block));
}

int64_t store_index_notes(Store *store, int64_t document_id, const IndexEntries *entries)
{
    int64_t last_id = row_only_int(QUERY(store, "SELECT max(id) FROM passages WHERE id < ?",
                                         INT(passage_first_id(document_id + 1))));
    int64_t first_id = MAX(last_id + 1, passage_first_id(document_id) + FIRST_NOTE_POSITION);
    add_passages(store, first_id, entries, 0);
    return first_id;
}
