/* A YouTube video's captions and details, by the interface that YouTube's own apps use.
 *
 * The result is a bundle: one JSON object with nothing in it that expires, which
 * readers/video/video.h describes and reads. */
#ifndef LECTERN_SERVICES_YOUTUBE_YOUTUBE_H
#define LECTERN_SERVICES_YOUTUBE_YOUTUBE_H

#include "net/http.h"

typedef struct {
    Str id;   /* 11 characters, case-sensitive */
    Str lang; /* the wanted languages, best first, as in "de,en"; empty for the spoken one */
} YoutubeVideo;

/* Whether `url` is a video's, in any form. Its cc_lang_pref parameter gives `lang`. */
bool youtube_parse_url(Arena *arena, Str url, YoutubeVideo *video);

/* Checks and tidies what a user wrote for `lang`. Fails with ERROR_USAGE. */
bool youtube_parse_lang(Arena *arena, Str text, Str *lang, Error *err);

/* The one URL for a video and language: https://www.youtube.com/watch?v=ID[&cc_lang_pref=de]. */
Str youtube_url(Arena *arena, YoutubeVideo video);

typedef struct {
    YoutubeVideo video;
    Strs clients;       /* to try in turn, each NAME or NAME:VERSION; none for the usual ones */
    int64_t timeout_ms; /* for all requests together; 0 means 20 s */
    const Task *task;
} YoutubeRequest;

/* Errors are those of http_send, and:
 *
 *     ERROR_NOT_FOUND  no such video, no captions, or none in that language
 *     ERROR_REFUSED    the video needs a login, or its captions are said to be on another site
 *     ERROR_SERVICE    a block, a bot check, a rate limit, or another refusal that may pass */
bool youtube_fetch(Arena *arena, Http *http, const YoutubeRequest *request, Str *bundle,
                   Error *err);

#endif
