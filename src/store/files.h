/* The stored files, and the cache of which source gave which. */
#ifndef LECTERN_STORE_FILES_H
#define LECTERN_STORE_FILES_H

#include "store/index.h"
#include "store/parses.h"

/* Whether the current parse is the one that engine "auto" would choose. */
typedef enum {
    STANDING_UNJUDGED,    /* a forced engine made it */
    STANDING_PROVISIONAL, /* it stands in until GROBID is up */
    STANDING_FINAL,
    STANDING_COUNT,
} Standing;

typedef struct {
    int64_t id; /* 0 when there is no such file */
    Str sha256;
    Str url; /* empty when it was not downloaded */
    Str content_type;
    Str name;
    int64_t parse_id; /* the current parse */
    Standing standing;
    Str note; /* why a better engine did not make the current parse */
    int64_t fetched_at;
    int64_t used_at;
    Str card; /* of a paper that was found by its identifier or page: see readers/card.h */
} StoredFile;

typedef struct {
    Str key;             /* a normalized URL, or an absolute path */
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
} Deposit;

/* A line of `lectern list`. */
typedef struct {
    StoredFile file;
    DocumentKind kind;
    Engine engine;
    int pages;
    Work work;
} Listing;

typedef VEC(Listing) Listings;

bool store_find_source(Arena *arena, Store *store, Str key, StoredSource *source, Error *err);
bool store_find_file(Arena *arena, Store *store, int64_t id, StoredFile *file, Error *err);

/* The oldest file whose SHA-256, in hex, starts with `prefix`. */
bool store_find_file_by_digest(Arena *arena, Store *store, Str prefix, StoredFile *file,
                               Error *err);

bool store_load_original(Arena *arena, Store *store, int64_t document_id, Str *bytes, Error *err);
bool store_load_grobid_answer(Arena *arena, Store *store, Str sha256, GrobidAnswer *answer,
                              Error *err);
bool store_save_grobid_answer(Store *store, Str sha256, const GrobidAnswer *answer, Error *err);

/* Writes it all or nothing, and fills in the ids of `file` and `parse`. */
bool store_deposit(Arena *arena, Store *store, Deposit *deposit, Error *err);

/* Notes that a file was read. It never waits for a writer, and never fails a read. */
void store_touch(Store *store, int64_t document_id, int64_t now);

/* Every file that has not been superseded, oldest first. */
bool store_list(Arena *arena, Store *store, Listings *listings, Error *err);

/* Removes a file with all its parses and sources. */
bool store_remove(Store *store, const StoredFile *file, Error *err);

#endif
