/* Works and lists as columns, which several tables have alike; for the files of store/ alone. */
#ifndef LECTERN_STORE_WORK_ROW_H
#define LECTERN_STORE_WORK_ROW_H

#include "doc/document.h"
#include "doc/json_parts.h"
#include "store/db.h"

#define WORK_COLUMNS                                                                            \
    "title, authors, year, venue, volume, issue, page_range, publisher, doi, arxiv, pmid, url," \
    " details"
#define WORK_PARAMETERS "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
#define WORK_VALUES(arena, work)                                                                  \
    TEXT((work)->title), TEXT(pack_authors((arena), &(work)->authors)), INT((work)->year),        \
        TEXT((work)->venue), TEXT((work)->volume), TEXT((work)->issue), TEXT((work)->page_range), \
        TEXT((work)->publisher), TEXT((work)->doi), TEXT((work)->arxiv), TEXT((work)->pmid),      \
        TEXT((work)->url), TEXT(pack_details((arena), (work)))

/* Lists and rare fields are kept as JSON; an object with no members as empty text. */
Str pack_authors(Arena *arena, const Authors *authors);
Str pack_details(Arena *arena, const Work *work);
Str pack_block_details(Arena *arena, const Block *block);
Str pack_part(Arena *arena, const Document *doc, void (*write)(const Document *, json_t *));
Str pack_texts(Arena *arena, const Strs *texts);
Str pack_links(Arena *arena, const Hyperlinks *links);

/* Each reads the next columns of a row. */
Work row_work(Arena *arena, Row *row);
void row_block_details(Arena *arena, Row *row, Block *block);
const json_t *row_object(Arena *arena, Row *row); /* NULL for an empty column */
Strs row_texts(Arena *arena, Row *row);
Hyperlinks row_links(Arena *arena, Row *row);

#endif
