/* The stored files, and the cache of which source gave which. */
#ifndef LECTERN_STORE_FILES_H
#define LECTERN_STORE_FILES_H

#include "store/imports.h"
#include "store/index.h"
#include "store/lookup.h"
#include "store/notes.h"
#include "store/parses.h"

/* The content type of a record: see readers/card/card.h. */
#define STORED_CARD_TYPE "application/vnd.lectern.card+json"

/* Whether the current parse is the one that engine "auto" would choose. */
typedef enum {
    PARSE_FORCED,      /* a forced engine made it */
    PARSE_PROVISIONAL, /* it stands in until GROBID is up */
    PARSE_FINAL,
    PARSE_STATUS_COUNT,
} ParseStatus;

typedef struct {
    int64_t id; /* 0 when there is no such file */
    Str sha256;
    Str handle; /* see store/handles.h */
    Str url;    /* masked; empty when it was not downloaded */
    Str content_type;
    Str name;
    int64_t parse_id; /* the current parse */
    ParseStatus status;
    Str note; /* why a better engine did not make the current parse */
    int64_t fetched_at;
    int64_t used_at;
    Str card;    /* of a paper that was found by its identifier or page: see readers/card/card.h */
    bool is_cut; /* its download seems to have ended early */
} StoredFile;

typedef struct {
    Str key;             /* a url_cache_key, or an absolute path */
    int64_t document_id; /* 0 when the source is not known */
    Str etag;
    Str last_modified;
    int64_t checked_at;
} StoredSource;

/* What GROBID made of a file; both are empty when it has not been asked. */
typedef struct {
    Str tei;
    Str refusal;
} GrobidAnswer;

/* All that one reading adds to the library. */
typedef struct {
    StoredFile file;      /* its standing and note count if `promote` is set, or the file is new */
    Str bytes;            /* needed if the file is new */
    StoredSource source;  /* its key is empty for bytes that have no source */
    Strs aliases;         /* other keys that are known to give the same bytes */
    const Document *doc;  /* NULL to add no parse */
    IndexEntries entries; /* of `doc`; they are indexed if it becomes the current parse */
    StoredParse parse;
    bool promote; /* make `parse` the current one */
    GrobidAnswer grobid;
    Str citation_key, print_digest; /* of `doc` */
    Import import;
    NoteSet file_notes, import_notes;
} StoreUpdate;

bool store_find_source(Arena *arena, Store *store, Str key, StoredSource *source, Error *err);
bool store_find_file(Arena *arena, Store *store, int64_t id, StoredFile *file, Error *err);

/* By its SHA-256, or the start of it as store_resolve_handle takes that. */
bool store_find_file_by_digest(Arena *arena, Store *store, Str digits, StoredFile *file,
                               Error *err);

/* The file that `lectern list` shows with this URL, unless there are several. */
bool store_find_file_by_url(Arena *arena, Store *store, Str url, StoredFile *file, Error *err);

/* The files that have this citation key, in any case. With an empty one, those whose key has not
 * been noted. */
bool store_find_files_by_key(Arena *arena, Store *store, Str key, DocumentIds *ids, Error *err);

bool store_load_original(Arena *arena, Store *store, int64_t document_id, Str *bytes, Error *err);
bool store_load_grobid_answer(Arena *arena, Store *store, Str sha256, GrobidAnswer *answer,
                              Error *err);
bool store_save_grobid_answer(Store *store, Str sha256, const GrobidAnswer *answer, Error *err);

/* Writes it all or nothing, and fills in the ids of `file` and `parse`. An import fails with
 * ERROR_REFUSED if the file stands for another entry. */
bool store_apply(Arena *arena, Store *store, StoreUpdate *update, Error *err);

/* Notes that a file, last used at `used_at`, is used now. It never waits for a writer, and never
 * fails a read. */
void store_touch(Store *store, int64_t document_id, int64_t used_at);

/* Spares a file from the clean-up, and any copy that later takes its place. */
bool store_keep(Store *store, int64_t document_id, Error *err);

/* A file's columns, and the function that reads them; for store/ alone. */
#define FILE_COLUMNS                                                                               \
    "d.id, d.sha256, d.url, d.content_type, d.name, d.parse_id, d.standing, d.note, d.fetched_at," \
    " d.used_at, d.card, d.is_cut"
struct Row;
StoredFile row_file(Arena *arena, struct Row *row);
Str row_original(Arena *arena, struct Row *row); /* from inflated_size and bytes */

#endif
