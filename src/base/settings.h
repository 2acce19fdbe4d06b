/* What the user sets in the environment, read once at start and constant after that. */
#ifndef LECTERN_BASE_SETTINGS_H
#define LECTERN_BASE_SETTINGS_H

#include "base/error.h"

/* Requests for `origin`, such as https://arxiv.org, go to `replacement`. Neither ends in "/". */
typedef struct {
    Str origin;
    Str replacement;
} Mirror;

typedef struct {
    Strs grobid_urls;    /* GROBID_URL, as base URLs with no /api/… path; none turns GROBID off */
    Str home;            /* LECTERN_HOME; empty when there is no home folder to derive it from */
    Strs allow_dirs;     /* LECTERN_ALLOW_DIRS */
    Strs allow_hosts;    /* LECTERN_ALLOW_HOSTS, each host[:port] */
    VEC(Mirror) mirrors; /* LECTERN_MIRRORS */
    Strs youtube_clients;     /* LECTERN_YOUTUBE_CLIENTS, each NAME[:VERSION] */
    Str ocr_languages;        /* LECTERN_OCR_LANGUAGES, as "eng+deu"; empty turns OCR off */
    int64_t mcp_wait_ms;      /* LECTERN_MCP_WAIT_SECS; 0 for the default */
    Str email;                /* LECTERN_EMAIL, for the services that ask who is calling */
    Str semantic_scholar_key; /* SEMANTIC_SCHOLAR_API_KEY */
    Str openalex_key;         /* OPENALEX_API_KEY */
    Str reader_url;           /* LECTERN_READER_URL, with no "/" at its end */
    Str token;                /* LECTERN_TOKEN, which clients of the HTTP server must show */
} Settings;

/* Fails with ERROR_USAGE, naming the setting that is wrong. */
bool settings_from_environment(Arena *arena, Settings *settings, Error *err);

/* The value of an environment variable; empty when it is not set. */
Str settings_variable(const char *name);

#endif
