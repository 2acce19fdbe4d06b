/* What the files of the YouTube client share. None of these functions makes a request. */
#ifndef LECTERN_SERVICES_YOUTUBE_PARTS_H
#define LECTERN_SERVICES_YOUTUBE_PARTS_H

#include "base/json.h"
#include "services/youtube/youtube.h"

#define YOUTUBE_ORIGIN "https://www.youtube.com"

/* How one client's attempt ends. With either failure, `err` says why. */
typedef enum {
    YOUTUBE_OK,
    YOUTUBE_TRY_NEXT, /* another client may fare better */
    YOUTUBE_STOP,
} YoutubeOutcome;

typedef struct {
    Str url; /* signed, and soon expired */
    Str language;
    bool automatic;
} YoutubeTrack;

/* url.c */

/* The URL to ask for a track's captions; empty unless `base_url` is on youtube.com, by https. */
Str youtube_caption_url(Arena *arena, Str base_url);

/* Whether a caption URL works only with a proof-of-origin token, which lectern cannot make. */
bool youtube_needs_token(Arena *arena, Str caption_url);

/* player.c */

/* The value at a path such as "a.b.c", or NULL. */
json_t *youtube_at(const json_t *value, const char *path);

/* The words of a text, which is a string, {"simpleText": …} or {"runs": [{"text": …}]}. */
Str youtube_text(Arena *arena, const json_t *text);

/* Whether the player's answer is for this video, and lets it be played. */
YoutubeOutcome youtube_check_player(Arena *arena, const json_t *player, Str id, Error *err);

/* The best track in `lang`, or with none given, in the spoken language. */
bool youtube_choose_track(Arena *arena, const json_t *player, Str lang, YoutubeTrack *track,
                          Error *err);

/* page.c */

/* Fails if an answer, at any step, is a block or the consent page. */
bool youtube_check_gate(const HttpResponse *response, Error *err);

/* Adds the date and the chapters of a watch page to the bundle. */
void youtube_read_page(Arena *arena, Str html, json_t *bundle);

#endif
