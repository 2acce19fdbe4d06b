/* Zotero keeps an item's fields, creators, tags, files and annotations in tables of their own. Each
 * table is read once, by a query whose first column is the item that the row belongs to. Fields and
 * creators make a CSL item, and the rest is then added to the Item that is made of that. */
#include "ingest/import/zotero.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/utf8.h"
#include "ingest/import/snapshot.h"

#define NOT_IN_BIN(id) " " id " NOT IN (SELECT itemID FROM deletedItems)"
/* A PDF with no parent is an item of its own. */
#define OWNER "coalesce(file.parentItemID, file.itemID)"

enum {
    MOST_COLUMNS = 5,
};

typedef struct {
    const char *zotero, *csl;
} Renaming;

static const Renaming TYPES[] = {
    {"journalArticle", "article-journal"},
    {"magazineArticle", "article-magazine"},
    {"newspaperArticle", "article-newspaper"},
    {"conferencePaper", "paper-conference"},
    {"bookSection", "chapter"},
    {"book", "book"},
    {"thesis", "thesis"},
    {"report", "report"},
    {"preprint", "article"},
    {"dataset", "dataset"},
    {"computerProgram", "software"},
    {"webpage", "webpage"},
    {"blogPost", "post-weblog"},
    {"videoRecording", "motion_picture"},
    {"manuscript", "manuscript"},
    {"patent", "patent"},
    {NULL, "document"},
};

static const Renaming FIELDS[] = {
    {"title", "title"},
    {"caseName", "title"},
    {"nameOfAct", "title"},
    {"subject", "title"},
    {"abstractNote", "abstract"},
    {"publicationTitle", "container-title"},
    {"proceedingsTitle", "container-title"},
    {"bookTitle", "container-title"},
    {"websiteTitle", "container-title"},
    {"blogTitle", "container-title"},
    {"encyclopediaTitle", "container-title"},
    {"series", "collection-title"},
    {"volume", "volume"},
    {"issue", "issue"},
    {"pages", "page"},
    {"edition", "edition"},
    {"publisher", "publisher"},
    {"university", "publisher"},
    {"institution", "publisher"},
    {"repository", "publisher"},
    {"place", "publisher-place"},
    {"thesisType", "genre"},
    {"reportNumber", "number"},
    {"archiveID", "number"},
    {"DOI", "DOI"},
    {"ISBN", "ISBN"},
    {"ISSN", "ISSN"},
    {"PMID", "PMID"},
    {"url", "URL"},
    {"language", "language"},
    {"extra", "note"},
    {"citationKey", "citation-key"},
    {NULL, NULL},
};

typedef struct {
    json_t *csl;
    Item item;
    Str first_file; /* the id of the attachment that is read */
} Entry;

typedef struct {
    Arena *arena;
    sqlite3 *db;
    VEC(Entry) entries;
    Map by_id;
} Reader;

/* `row` has the columns after the first. */
typedef void TakeRow(Arena *arena, Entry *entry, const Str *row);

static const char *renamed(const Renaming *table, Str name)
{
    while (table->zotero && !str_equal(name, str_from(table->zotero)))
        table++;
    return table->csl;
}

static void take_item(Arena *arena, Entry *entry, const Str *row)
{
    entry->csl = json_own(arena, json_pack("{ss}", "type", renamed(TYPES, row[0])));
    entry->item.id = str_format(arena, "zotero/%.*s", STR_ARG(row[1]));
    entry->item.place = str_format(arena, "item %.*s", STR_ARG(row[1]));
}

static void take_field(Arena *arena, Entry *entry, const Str *row)
{
    const char *name = renamed(FIELDS, row[0]);
    if (name)
        json_set_if_known(entry->csl, name, row[1]);
    if (str_equal(row[0], S("date")))
        item_set_date(arena, entry->csl, "issued", row[1]);
}

static void take_creator(Arena *arena, Entry *entry, const Str *row)
{
    (void)arena;
    item_add_name(entry->csl, str_equal(row[0], S("editor")) ? "editor" : "author",
                  (Author){row[1], row[2]});
}

static void take_label(Arena *arena, Entry *entry, const Str *row)
{
    Str label = utf8_collapse_spaces(arena, row[0]);
    if (label.len && label.len <= LIMIT_LABEL_BYTES)
        VEC_PUSH(arena, &entry->item.labels, label);
}

static void take_file(Arena *arena, Entry *entry, const Str *row)
{
    Str path = row[2];
    if (str_take_prefix(&path, S("storage:")))
        path = str_format(arena, "storage/%.*s/%.*s", STR_ARG(row[1]), STR_ARG(path));
    (void)str_take_prefix(&path, S("attachments:"));
    entry->first_file = entry->first_file.len ? entry->first_file : row[0];
    VEC_PUSH(arena, &entry->item.files, path);
}

/* The pages of another file are not the paper's. */
static void take_annotation(Arena *arena, Entry *entry, const Str *row)
{
    json_int_t index = json_integer_value(json_object_get(json_parse(arena, row[3]), "pageIndex"));
    bool has_page = str_equal(row[0], entry->first_file) && index >= 0 && index < LIMIT_PDF_PAGES;
    Annotation note = {has_page ? (int)index + 1 : 0, utf8_collapse_spaces(arena, row[1]),
                       utf8_collapse_spaces(arena, row[2])};
    if (note.text.len || note.comment.len)
        VEC_PUSH(arena, &entry->item.notes, note);
}

static void take_note(Arena *arena, Entry *entry, const Str *row)
{
    item_add_note(arena, &entry->item, row[0]);
}

static void take_key(Arena *arena, Entry *entry, const Str *row)
{
    (void)arena;
    if (!json_object_get(entry->csl, "citation-key"))
        json_set_if_known(entry->csl, "citation-key", row[0]);
}

typedef struct {
    const char *needs; /* a table that some versions lack; NULL if all have those of the query */
    TakeRow *take;
    const char *sql;
} Query;

static const Query FIELD_QUERIES[] = {
    {NULL, take_item,
     "SELECT itemID, typeName, key FROM items JOIN itemTypes USING (itemTypeID) WHERE" NOT_IN_BIN(
         "itemID") " AND (typeName NOT IN ('attachment', 'note', 'annotation') OR itemID IN "
                   "(SELECT itemID"
                   "   FROM itemAttachments WHERE parentItemID IS NULL AND contentType = "
                   "'application/pdf'))"
                   " ORDER BY itemID"},
    {NULL, take_field,
     "SELECT itemID, fieldName, value FROM itemData JOIN fields USING (fieldID)"
     " JOIN itemDataValues USING (valueID) WHERE itemID NOT IN (SELECT itemID FROM "
     "itemAttachments)"},
    {NULL, take_creator,
     "SELECT itemID, creatorType, firstName, lastName FROM itemCreators JOIN creators USING "
     "(creatorID)"
     " JOIN creatorTypes USING (creatorTypeID) WHERE creatorType NOT IN ('translator', "
     "'seriesEditor',"
     "   'contributor', 'reviewedAuthor', 'bookAuthor') ORDER BY itemID, orderIndex"},
};

/* What a feed has brought is not in the library. */
static void take_news(Arena *arena, Entry *entry, const Str *row)
{
    (void)arena, (void)row;
    entry->item.id = S("");
}

static const Query OTHER_QUERIES[] = {
    {"feedItems", take_news, "SELECT itemID FROM feedItems"},
    {NULL, take_label, "SELECT itemID, name FROM itemTags JOIN tags USING (tagID)"},
    {NULL, take_label,
     "WITH RECURSIVE filed (itemID, id) AS (SELECT itemID, collectionID FROM collectionItems"
     "   UNION SELECT itemID, parentCollectionID FROM filed JOIN collections ON collectionID = id)"
     " SELECT itemID, collectionName FROM filed JOIN collections ON collectionID = id"
     " WHERE id NOT IN (SELECT collectionID FROM deletedCollections)"},
    {NULL, take_file,
     "SELECT " OWNER ", itemID, key, path FROM itemAttachments file JOIN items USING (itemID)"
     " WHERE contentType = 'application/pdf' AND path <> '' AND" NOT_IN_BIN(
         "itemID") " ORDER BY itemID"},
    {"itemAnnotations", take_annotation,
     "SELECT " OWNER ", file.itemID, text, comment, position FROM itemAnnotations mark"
     " JOIN itemAttachments file ON file.itemID = mark.parentItemID"
     " WHERE" NOT_IN_BIN("mark.itemID") " AND" NOT_IN_BIN("file.itemID") " ORDER BY sortIndex"},
    {"itemNotes", take_note, "SELECT parentItemID, note FROM itemNotes WHERE" NOT_IN_BIN("itemID")},
};

static bool has_table(sqlite3 *db, const char *name)
{
    return sqlite3_table_column_metadata(db, NULL, name, NULL, NULL, NULL, NULL, NULL, NULL) ==
           SQLITE_OK;
}

static bool run(Reader *reader, const Query *query, Error *err)
{
    Arena *arena = reader->arena;
    if (query->needs && !has_table(reader->db, query->needs))
        return true;
    sqlite3_stmt *statement = NULL;
    (void)sqlite3_prepare_v2(reader->db, query->sql, -1, &statement, NULL);
    int result = SQLITE_ERROR;
    while (statement && reader->entries.count <= LIMIT_IMPORT_ENTRIES &&
           (result = sqlite3_step(statement)) == SQLITE_ROW) {
        Str row[MOST_COLUMNS] = {0};
        for (int i = 0; i < sqlite3_column_count(statement); i++)
            row[i] = str_copy(arena, str_from((const char *)sqlite3_column_text(statement, i)));
        if (query->take == take_item) {
            *map_slot(arena, &reader->by_id, row[0]) = reader->entries.count;
            VEC_PUSH(arena, &reader->entries, (Entry){0});
        }
        const size_t *index = map_find(&reader->by_id, row[0]);
        if (index)
            query->take(arena, &reader->entries.items[*index], row + 1);
    }
    bool ok =
        result == SQLITE_DONE || reader->entries.count > LIMIT_IMPORT_ENTRIES ||
        FAIL(err, ERROR_BAD_INPUT,
             "This is not a database of Zotero 5 or later, or it is damaged: %s. If Zotero was "
             "busy, try again.",
             sqlite3_errmsg(reader->db));
    sqlite3_finalize(statement);
    return ok;
}

/* Before Zotero had a field for citation keys, the Better BibTeX plugin kept them. */
static bool read_plugin_keys(Reader reader, Str folder, Error *err)
{
    static const Query KEYS = {"citationkey", take_key,
                               "SELECT itemID, citationKey FROM citationkey"};
    reader.db = snapshot_open(
        reader.arena, str_format(reader.arena, "%.*sbetter-bibtex.sqlite", STR_ARG(folder)), err);
    return reader.db ? run(&reader, &KEYS, err) : err->kind == ERROR_NOT_FOUND;
}

bool zotero_items(Arena *arena, Str folder, Items *items, Error *err)
{
    Str path = str_format(arena, "%.*s" ZOTERO_DATABASE, STR_ARG(folder));
    Reader reader = {arena, snapshot_open(arena, path, err)};
    bool ok = reader.db != NULL;
    if (ok && !has_table(reader.db, "deletedCollections"))
        (void)sqlite3_exec(
            reader.db,
            "PRAGMA temp_store = MEMORY; CREATE TEMP TABLE deletedCollections (collectionID)", NULL,
            NULL, NULL);
    for (size_t i = 0; ok && i < COUNT_OF(FIELD_QUERIES); i++)
        ok = run(&reader, &FIELD_QUERIES[i], err);
    ok = ok && read_plugin_keys(reader, folder, err);
    VEC_EACH (Entry, entry, &reader.entries) {
        Item named = entry->item;
        entry->item = item_from_csl(arena, entry->csl);
        entry->item.id = named.id;
        entry->item.place = named.place;
    }
    for (size_t i = 0; ok && i < COUNT_OF(OTHER_QUERIES); i++)
        ok = run(&reader, &OTHER_QUERIES[i], err);
    VEC_EACH (const Entry, entry, &reader.entries)
        if (entry->item.id.len)
            VEC_PUSH(arena, items, entry->item);
    return ok;
}
