/* What the user's words point at. */
#ifndef LECTERN_INGEST_SOURCE_SOURCE_H
#define LECTERN_INGEST_SOURCE_SOURCE_H

#include "base/settings.h"
#include "refs/identifier.h"

typedef enum {
    SOURCE_URL,
    SOURCE_FILE,
    SOURCE_BYTES,  /* base64, a data: URI, standard input or a pipe */
    SOURCE_HANDLE, /* lectern:ID */
    SOURCE_KEY,    /* @key */
} SourceType;

typedef struct {
    SourceType type;
    Str key;          /* the url_cache_key, the real path, the digits of a SHA-256, or a key */
    Str secret_url;   /* what to fetch, if `key` had to leave secrets out; never shown or stored */
    Str stamp;        /* SOURCE_FILE: changes when the file does */
    Str bytes;        /* SOURCE_BYTES */
    Str content_type; /* of a data: URI */
    Str name;         /* SOURCE_BYTES: of the file that they were in, if that is known */
    Str fragment;     /* of a URL */
    ArxivId arxiv;
} Source;

typedef enum {
    PATHS_ALLOWED_ONLY, /* those inside LECTERN_ALLOW_DIRS */
    PATHS_ANY,          /* and "-" for standard input */
} PathPolicy;

/* Tells what `text` is, and reads it if it cannot be read twice. It makes no request. */
bool source_locate(Arena *arena, const Settings *settings, Str text, PathPolicy paths,
                   Source *source, Error *err);

/* The same for what can only be the path of an ordinary file; false if there is none to be read. */
bool source_locate_file(Arena *arena, const Settings *settings, Str path, PathPolicy paths,
                        Source *source);

/* Points a video's source at its captions in `*lang`, and tidies `*lang`. Any other source has no
 * choice of languages, so it stays as it is and `*lang` becomes empty. */
bool source_choose_lang(Arena *arena, Source *source, Str *lang, Error *err);

Source source_copy(Arena *arena, const Source *source);

#endif
