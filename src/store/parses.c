/* Each table has a function that writes its rows and one that reads them, side by side. */
#include "store/parses.h"

#include "base/limits.h"
#include "store/db.h"
#include "store/graph/retractions.h"
#include "store/work_row.h"

#include <limits.h>

#define SELECT_PARSE "SELECT id, document_id, route, parser_version, fingerprint FROM parses "

static bool read_parse(Arena *arena, Row row, StoredParse *parse, Error *err)
{
    *parse = (StoredParse){0};
    if (row_next(&row)) {
        parse->id = row_int(&row);
        parse->document_id = row_int(&row);
        parse->route = (Engine)row_name(&row, ENGINE_NAMES, ENGINE_COUNT);
        parse->parser_version = (int)row_int(&row);
        parse->fingerprint = row_text(arena, &row);
    }
    row_close(&row);
    return db_finish(row.store, err);
}

bool store_find_parse(Arena *arena, Store *store, int64_t id, StoredParse *parse, Error *err)
{
    return read_parse(arena, QUERY(store, SELECT_PARSE "WHERE id = ?", INT(id)), parse, err);
}

bool store_find_parse_by_route(Arena *arena, Store *store, int64_t document_id, Engine route,
                               StoredParse *parse, Error *err)
{
    Row row = QUERY(store, SELECT_PARSE "WHERE document_id = ? AND route = ? ORDER BY id DESC",
                    INT(document_id), NAME(ENGINE_NAMES[route]));
    return read_parse(arena, row, parse, err);
}

bool store_find_parse_by_fingerprint(Arena *arena, Store *store, int64_t document_id,
                                     Str fingerprint, StoredParse *parse, Error *err)
{
    Row row = QUERY(store,
                    SELECT_PARSE "WHERE fingerprint = ?2 AND (document_id = ?1 OR EXISTS ("
                                 " SELECT 1 FROM documents old, documents new"
                                 " WHERE old.id = parses.document_id AND new.id = ?1"
                                 " AND old.name = new.name AND old.name || old.url <> ''"
                                 " AND old.id NOT IN (SELECT document_id FROM sources)))",
                    INT(document_id), TEXT(fingerprint));
    return read_parse(arena, row, parse, err);
}

static int64_t insert_head(Arena *arena, Store *store, const StoredParse *parse,
                           const Document *doc)
{
    RUN(store,
        "INSERT INTO parses (document_id, route, parser_version, fingerprint, kind, engine,"
        " engine_version, arxiv_version, abstract, keywords, warnings, pages, date, language, "
        "images, page_facts, " WORK_COLUMNS ")"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, " WORK_PARAMETERS ")",
        INT(parse->document_id), NAME(ENGINE_NAMES[parse->route]), INT(parse->parser_version),
        TEXT(parse->fingerprint), NAME(KIND_NAMES[doc->kind]), NAME(ENGINE_NAMES[doc->engine]),
        TEXT(doc->engine_version), INT(doc->arxiv_version), TEXT(doc->abstract),
        TEXT(pack_texts(arena, &doc->keywords)), TEXT(pack_texts(arena, &doc->warnings)),
        INT(doc->pages), TEXT(doc->date), TEXT(doc->language),
        TEXT(pack_links(arena, &doc->images)), TEXT(pack_part(arena, doc, page_facts_to_json)),
        WORK_VALUES(arena, &doc->work));
    return db_last_id(store);
}

static void load_head(Arena *arena, Store *store, int64_t parse_id, Document *doc)
{
    Row row = QUERY(store,
                    "SELECT kind, engine, engine_version, arxiv_version, abstract, keywords,"
                    " warnings, pages, date, language, images, page_facts, " WORK_COLUMNS
                    " FROM parses WHERE id = ?",
                    INT(parse_id));
    while (row_next(&row)) {
        doc->kind = (DocumentKind)row_name(&row, KIND_NAMES, KIND_COUNT);
        doc->engine = (Engine)row_name(&row, ENGINE_NAMES, ENGINE_COUNT);
        doc->engine_version = row_text(arena, &row);
        doc->arxiv_version = (int)row_int(&row);
        doc->abstract = row_text(arena, &row);
        doc->keywords = row_texts(arena, &row);
        doc->warnings = row_texts(arena, &row);
        doc->pages = row_count(&row, LIMIT_PDF_PAGES);
        doc->date = row_text(arena, &row);
        doc->language = row_text(arena, &row);
        doc->images = row_links(arena, &row);
        page_facts_from_json(arena, row_object(arena, &row), doc);
        doc->work = row_work(arena, &row);
    }
}

static void insert_section(Store *store, int64_t parse_id, size_t position, const Section *section)
{
    RUN(store,
        "INSERT INTO sections (parse_id, position, depth, number, title, role, page, tokens, time, "
        "anchors)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        INT(parse_id), INT(position), INT(section->depth), TEXT(section->number),
        TEXT(section->title), NAME(ROLE_NAMES[section->role]), INT(section->page),
        INT(section->tokens), INT(section->time), TEXT(section->anchors));
    if (section->source.len)
        RUN(store, "INSERT INTO section_sources (parse_id, section, source) VALUES (?, ?, ?)",
            INT(parse_id), INT(position), TEXT(section->source));
}

static void load_sections(Arena *arena, Store *store, int64_t parse_id, Document *doc)
{
    Row row = QUERY(store,
                    "SELECT depth, number, title, role, page, tokens, time, anchors FROM sections"
                    " WHERE parse_id = ? ORDER BY position",
                    INT(parse_id));
    while (row_next(&row)) {
        Section section = {.depth = row_count(&row, LIMIT_NESTING)};
        section.number = row_text(arena, &row);
        section.title = row_text(arena, &row);
        section.role = (Role)row_name(&row, ROLE_NAMES, ROLE_COUNT);
        section.page = row_count(&row, LIMIT_PDF_PAGES);
        section.tokens = (size_t)row_count(&row, INT_MAX);
        section.time = row_count(&row, INT_MAX);
        section.anchors = row_text(arena, &row);
        doc_add_section(arena, doc, section);
    }
}

static void insert_spans(Store *store, int64_t block_id, const Spans *spans)
{
    VEC_EACH (const Span, span, spans)
        RUN(store,
            "INSERT INTO spans (block_id, position, type, start_byte, end_byte, target)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            INT(block_id), INT(span - spans->items), NAME(SPAN_TYPE_NAMES[span->type]),
            INT(span->start), INT(span->end), TEXT(span->target));
}

static void load_spans(Arena *arena, Store *store, int64_t block_id, Block *block)
{
    Row row = QUERY(store,
                    "SELECT type, start_byte, end_byte, target FROM spans WHERE block_id = ?"
                    " ORDER BY position",
                    INT(block_id));
    while (row_next(&row)) {
        Span span = {.type = (SpanType)row_name(&row, SPAN_TYPE_NAMES, SPAN_TYPE_COUNT)};
        span.start = (size_t)row_int(&row);
        span.end = (size_t)row_int(&row);
        span.target = row_text(arena, &row);
        if (span.start <= span.end && span.end <= block->text.len)
            block_add_span(arena, block, span);
    }
}

#define BLOCK_COLUMNS                                                                            \
    "type, label, caption_len, depth, page, last_page, page_turn, box_left, box_top, box_right," \
    " box_bottom, language, url, time, text, details"

static void insert_block(Arena *arena, Store *store, int64_t parse_id, size_t section,
                         const Block *block)
{
    RUN(store,
        "INSERT INTO blocks (parse_id, section, " BLOCK_COLUMNS ")"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        INT(parse_id), INT(section), NAME(BLOCK_TYPE_NAMES[block->type]), TEXT(block->label),
        INT(block->caption_len), INT(block->depth), INT(block->page), INT(block->last_page),
        INT(block->page_turn), REAL(block->box.left), REAL(block->box.top), REAL(block->box.right),
        REAL(block->box.bottom), TEXT(block->language), TEXT(block->url), INT(block->time),
        TEXT(block->text), TEXT(pack_block_details(arena, block)));
    insert_spans(store, db_last_id(store), &block->spans);
}

#define SELECT_BLOCKS "SELECT section, id, " BLOCK_COLUMNS " FROM blocks WHERE parse_id = ? "

/* Reads what follows the section. In a damaged row, no offset is let out of the text. */
static Block row_block(Arena *arena, Row *row)
{
    int64_t id = row_int(row);
    Block block = {.type = (BlockType)row_name(row, BLOCK_TYPE_NAMES, BLOCK_TYPE_COUNT)};
    block.label = row_text(arena, row);
    block.caption_len = (size_t)row_int(row);
    block.depth = row_count(row, LIMIT_NESTING);
    block.page = row_count(row, LIMIT_PDF_PAGES);
    block.last_page = row_count(row, LIMIT_PDF_PAGES);
    block.page_turn = (size_t)row_int(row);
    block.box.left = row_real(row);
    block.box.top = row_real(row);
    block.box.right = row_real(row);
    block.box.bottom = row_real(row);
    block.language = row_text(arena, row);
    block.url = row_text(arena, row);
    block.time = row_count(row, INT_MAX);
    block.text = row_text(arena, row);
    row_block_details(arena, row, &block);
    block.caption_len = MIN(block.caption_len, block.text.len);
    block.page_turn = MIN(block.page_turn, block.text.len);
    load_spans(arena, row->store, id, &block);
    return block;
}

/* The rows replace the blocks of the sections from `first` up to `end`. */
static void load_blocks(Arena *arena, Row row, Document *doc, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        doc->sections.items[i].blocks = (Blocks){0};
    while (row_next(&row)) {
        size_t section = (size_t)row_int(&row);
        Block block = row_block(arena, &row);
        if (section < end)
            VEC_PUSH(arena, &doc->sections.items[section].blocks, block);
    }
}

static void load_sources(Arena *arena, Store *store, int64_t parse_id, Document *doc, size_t first,
                         size_t end)
{
    Row row = QUERY(store,
                    "SELECT section, source FROM section_sources"
                    " WHERE parse_id = ? AND section >= ? AND section < ?",
                    INT(parse_id), INT(first), INT(end));
    while (row_next(&row)) {
        size_t section = (size_t)row_int(&row);
        if (section < end)
            doc->sections.items[section].source = row_text(arena, &row);
    }
}

static void insert_references(Arena *arena, Store *store, int64_t parse_id, const References *all)
{
    VEC_EACH (const Reference, reference, all)
        RUN(store,
            "INSERT INTO refs (parse_id, position, id, label, raw, page, " WORK_COLUMNS ")"
            " VALUES (?, ?, ?, ?, ?, ?, " WORK_PARAMETERS ")",
            INT(parse_id), INT(reference - all->items), TEXT(reference->id), TEXT(reference->label),
            TEXT(reference->raw), INT(reference->page), WORK_VALUES(arena, &reference->work));
}

static void load_references(Arena *arena, Store *store, int64_t parse_id, const Map *ids,
                            References *references)
{
    *references = (References){0};
    Row row = QUERY(store,
                    "SELECT id, label, raw, page, " WORK_COLUMNS " FROM refs WHERE parse_id = ?"
                    " ORDER BY position",
                    INT(parse_id));
    while (row_next(&row)) {
        Reference reference = {.id = row_text(arena, &row)};
        if (ids && !map_find(ids, reference.id))
            continue;
        reference.label = row_text(arena, &row);
        reference.raw = row_text(arena, &row);
        reference.page = row_count(&row, LIMIT_PDF_PAGES);
        reference.work = row_work(arena, &row);
        VEC_PUSH(arena, references, reference);
    }
}

int64_t store_insert_parse(Arena *arena, Store *store, const StoredParse *parse,
                           const Document *doc)
{
    int64_t id = row_only_int(
        QUERY(store,
              "SELECT id FROM parses WHERE document_id = ? AND route = ? AND parser_version = ?"
              " AND fingerprint = ?",
              INT(parse->document_id), NAME(ENGINE_NAMES[parse->route]), INT(parse->parser_version),
              TEXT(parse->fingerprint)));
    if (id)
        return id;
    id = insert_head(arena, store, parse, doc);
    for (size_t i = 0; i < doc->sections.count; i++) {
        insert_section(store, id, i, &doc->sections.items[i]);
        VEC_EACH (const Block, block, &doc->sections.items[i].blocks)
            insert_block(arena, store, id, i, block);
    }
    insert_references(arena, store, id, &doc->references);
    RUN(store, "INSERT INTO links (parse_id, links, asides) VALUES (?, ?, ?)", INT(id),
        TEXT(pack_links(arena, &doc->links)), TEXT(pack_part(arena, doc, asides_to_json)));
    return id;
}

/* Ends a load. Rows that are gone must not pass for an empty section. */
static bool end_load(Store *store, int64_t parse_id, Error *err)
{
    bool exists = row_only_int(QUERY(store, "SELECT 1 FROM parses WHERE id = ?", INT(parse_id)));
    if (!db_commit(store, err))
        return false;
    return exists || FAIL(err, ERROR_NOT_FOUND,
                          "The document was removed from the library while it was being read. "
                          "Read it again.");
}

Document *store_load_outline(Arena *arena, Store *store, int64_t parse_id, Error *err)
{
    Document *doc = NEW(arena, Document);
    db_begin_read(store);
    load_head(arena, store, parse_id, doc);
    load_sections(arena, store, parse_id, doc);
    return end_load(store, parse_id, err) ? doc : NULL;
}

bool store_load_blocks(Arena *arena, Store *store, int64_t parse_id, Document *doc, size_t first,
                       size_t end, Error *err)
{
    db_begin_read(store);
    Row row = QUERY(store, SELECT_BLOCKS "AND section >= ? AND section < ? ORDER BY section, id",
                    INT(parse_id), INT(first), INT(end));
    load_blocks(arena, row, doc, first, end);
    if (doc_is_verbatim(doc))
        load_sources(arena, store, parse_id, doc, first, end);
    return end_load(store, parse_id, err);
}

bool store_load_pages(Arena *arena, Store *store, int64_t parse_id, Document *doc, PageRange pages,
                      Error *err)
{
    db_begin_read(store);
    Row row = QUERY(
        store, SELECT_BLOCKS "AND page <= ? AND max(page, last_page) >= ? ORDER BY section, id",
        INT(parse_id), INT(pages.last), INT(pages.first));
    load_blocks(arena, row, doc, 0, doc->sections.count);
    return end_load(store, parse_id, err);
}

static bool load_list(Arena *arena, Row row, int64_t parse_id, Blocks *blocks, Error *err)
{
    while (row_next(&row)) {
        (void)row_int(&row);
        Block block = row_block(arena, &row);
        VEC_PUSH(arena, blocks, block);
    }
    return end_load(row.store, parse_id, err);
}

bool store_load_footnotes(Arena *arena, Store *store, int64_t parse_id, Blocks *footnotes,
                          Error *err)
{
    db_begin_read(store);
    Row row =
        QUERY(store, SELECT_BLOCKS "AND type = 'footnote' ORDER BY section, id", INT(parse_id));
    return load_list(arena, row, parse_id, footnotes, err);
}

bool store_load_landmarks(Arena *arena, Store *store, int64_t parse_id, Blocks *landmarks,
                          Error *err)
{
    db_begin_read(store);
    Row row = QUERY(store,
                    SELECT_BLOCKS "AND (label <> '' AND type IN ('table', 'figure', 'paragraph') "
                                  "OR type = 'code' AND page > 0) ORDER BY section, id",
                    INT(parse_id));
    return load_list(arena, row, parse_id, landmarks, err);
}

bool store_load_references(Arena *arena, Store *store, int64_t parse_id, const Map *ids,
                           References *references, Error *err)
{
    db_begin_read(store);
    load_references(arena, store, parse_id, ids, references);
    retractions_check_entries(arena, store, references);
    return end_load(store, parse_id, err);
}

bool store_load_links(Arena *arena, Store *store, int64_t parse_id, Document *doc, Error *err)
{
    db_begin_read(store);
    Row row = QUERY(store, "SELECT links, asides FROM links WHERE parse_id = ?", INT(parse_id));
    while (row_next(&row)) {
        doc->links = row_links(arena, &row);
        asides_from_json(arena, row_object(arena, &row), doc);
    }
    return end_load(store, parse_id, err);
}
