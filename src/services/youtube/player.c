/* Reads the player's answer. A refusal comes with HTTP 200 and is told by its wording, which the
 * request asks for in English. */
#include "services/youtube/parts.h"

#include "base/buf.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"

#include <stdio.h>

#define TRACK_LIST "captions.playerCaptionsTracklistRenderer"

enum {
    REASON_BYTES = 400,
    LANGUAGE_BYTES = 40,
    KEY_BYTES = 128, /* far more than any key in our paths has */
};

/* A refusal is known by its reason or by a member of `playabilityStatus`. The first row wins. */
static const struct {
    const char *reason;
    const char *member;
    ErrorKind kind;
    const char *message;
    const char *status; /* if set, the row holds only with this one */
} REFUSALS[] = {
    {"(?i)not a bot", NULL, ERROR_SERVICE,
     "YouTube takes this network address for a bot and asks for a login, as it does with most "
     "cloud and VPN addresses. Try from another network, or set https_proxy."},
    {NULL, "errorScreen.playerCaptchaViewModel", ERROR_SERVICE,
     "YouTube asks for a captcha, which lectern cannot answer. Try later, or from another "
     "network."},
    {"(?i)try again later", NULL, ERROR_SERVICE,
     "YouTube is limiting the rate of requests from this network address. Wait, for up to an "
     "hour, and try again."},
    {"(?i)inappropriate|confirm your age|age-restricted", "desktopLegacyAgeGateReason",
     ERROR_REFUSED,
     "This video is age-restricted: YouTube shows it only after a login, which lectern does not "
     "have. Look for another copy."},
    {"(?i)^(?:this )?video (?:is )?unavailable\\.?$", NULL, ERROR_NOT_FOUND,
     "YouTube has no such video: it was removed, or the id is wrong. Check the URL; letter case "
     "matters.",
     "ERROR"},
};

json_t *youtube_at(const json_t *value, const char *path)
{
    json_t *found = NULL;
    for (Str rest = str_from(path); rest.len; value = found) {
        char key[KEY_BYTES];
        Str step = str_cut(&rest, '.');
        (void)snprintf(key, sizeof key, "%.*s", STR_ARG(step));
        found = json_object_get(value, key);
    }
    return found;
}

Str youtube_text(Arena *arena, const json_t *text)
{
    Buf words = buf_new(arena);
    buf_add(&words, json_str(text));
    buf_add(&words, json_member_str(text, "simpleText"));
    const json_t *runs = json_object_get(text, "runs");
    for (size_t i = 0; i < json_array_size(runs); i++)
        buf_add(&words, json_member_str(json_array_get(runs, i), "text"));
    return utf8_collapse_spaces(arena, buf_str(&words));
}

static Str stated_reason(Arena *arena, const json_t *status)
{
    const json_t *detail = youtube_at(status, "errorScreen.playerErrorMessageRenderer.subreason");
    Buf reason = buf_new(arena);
    buf_add(&reason, str_trim_end(youtube_text(arena, json_object_get(status, "reason")), "."));
    buf_add_part(&reason, S(". "), youtube_text(arena, detail));
    return utf8_prefix(buf_str(&reason), REASON_BYTES);
}

static YoutubeOutcome explain_refusal(Arena *arena, const json_t *status, Error *err)
{
    Str reason = stated_reason(arena, status);
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        if (REFUSALS[i].status &&
            !str_equal(json_member_str(status, "status"), str_from(REFUSALS[i].status)))
            continue;
        if ((REFUSALS[i].reason && regex_test(arena, REFUSALS[i].reason, reason)) ||
            (REFUSALS[i].member && youtube_at(status, REFUSALS[i].member))) {
            error_set(err, REFUSALS[i].kind, "%s", REFUSALS[i].message);
            return YOUTUBE_STOP;
        }
    }
    if (reason.len == 0)
        reason = utf8_prefix(youtube_text(arena, json_object_get(status, "status")), REASON_BYTES);
    error_set(err, ERROR_SERVICE,
              "YouTube will not play this video, and says: \"%.*s\". Check that it plays in a "
              "browser without a login.",
              STR_ARG(reason));
    return YOUTUBE_TRY_NEXT;
}

YoutubeOutcome youtube_check_player(Arena *arena, const json_t *player, Str id, Error *err)
{
    const json_t *status = json_object_get(player, "playabilityStatus");
    if (json_member_str(status, "status").len == 0) {
        error_set(err, ERROR_SERVICE,
                  "YouTube's answer is not one that lectern knows; its interface may have changed. "
                  "Update lectern, or name newer clients in LECTERN_YOUTUBE_CLIENTS.");
        return YOUTUBE_TRY_NEXT;
    }
    if (!str_equal(json_member_str(status, "status"), S("OK")))
        return explain_refusal(arena, status, err);
    Str answered = json_str(youtube_at(player, "videoDetails.videoId"));
    if (answered.len == 0 || str_equal(answered, id))
        return YOUTUBE_OK;
    error_set(err, ERROR_SERVICE,
              "YouTube answered with a different video, which is one way that it blocks a network "
              "address. Try later, or from another network.");
    return YOUTUBE_STOP;
}

static YoutubeTrack track_at(const json_t *tracks, size_t index)
{
    const json_t *track = json_array_get(tracks, index);
    return (YoutubeTrack){json_member_str(track, "baseUrl"), json_member_str(track, "languageCode"),
                          str_equal(json_member_str(track, "kind"), S("asr"))};
}

/* Whatever the region: en-GB is en. */
static bool same_language(Str a, Str b)
{
    return str_equal_nocase(str_cut(&a, '-'), str_cut(&b, '-'));
}

/* Automatic captions are in the language that is spoken. A dubbed video has several, and then
 * YouTube's default track decides, as it does when there are none. */
static Str spoken_language(const json_t *list, const json_t *tracks)
{
    json_int_t audio = json_integer_value(json_object_get(list, "defaultAudioTrackIndex"));
    size_t usual = (size_t)json_integer_value(
        json_object_get(json_array_get(json_object_get(list, "audioTracks"), (size_t)audio),
                        "defaultCaptionTrackIndex"));
    Str preferred = track_at(tracks, usual < json_array_size(tracks) ? usual : 0).language;
    Str spoken = {0};
    for (size_t i = 0; i < json_array_size(tracks); i++) {
        YoutubeTrack track = track_at(tracks, i);
        if (track.automatic && (spoken.len == 0 || same_language(track.language, preferred)))
            spoken = track.language;
    }
    return spoken.len ? spoken : preferred;
}

/* Being written by a person counts for more than being of the very region. */
static bool find_track(const json_t *tracks, Str language, YoutubeTrack *best)
{
    int best_merit = 0;
    for (size_t i = 0; i < json_array_size(tracks); i++) {
        YoutubeTrack track = track_at(tracks, i);
        int merit = (track.automatic ? 1 : 3) + str_equal_nocase(track.language, language);
        if (same_language(track.language, language) && merit > best_merit) {
            *best = track;
            best_merit = merit;
        }
    }
    return best_merit > 0;
}

static Str list_languages(Arena *arena, const json_t *tracks)
{
    Buf list = buf_new(arena);
    Map seen = {0};
    for (size_t i = 0; i < json_array_size(tracks); i++) {
        YoutubeTrack track = track_at(tracks, i);
        Str code = utf8_collapse_spaces(arena, utf8_prefix(track.language, LANGUAGE_BYTES));
        Str entry =
            str_format(arena, "%.*s%s", STR_ARG(code), track.automatic ? " (automatic)" : "");
        if (map_add(arena, &seen, entry))
            buf_add_part(&list, S(", "), entry);
    }
    return buf_str(&list);
}

bool youtube_choose_track(Arena *arena, const json_t *player, Str lang, YoutubeTrack *track,
                          Error *err)
{
    const json_t *list = youtube_at(player, TRACK_LIST);
    const json_t *tracks = json_object_get(list, "captionTracks");
    if (json_array_size(tracks) == 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    "This video has no captions, not even automatic ones, so there is no "
                    "transcript. A new or live video may get them later.");
    if (lang.len == 0 && find_track(tracks, spoken_language(list, tracks), track))
        return true;
    for (Str rest = lang; rest.len;)
        if (find_track(tracks, str_cut(&rest, ','), track))
            return true;
    return FAIL(err, ERROR_NOT_FOUND,
                "This video has no captions in \"%.*s\". Leave lang out for the spoken language, "
                "or give one of: %.*s.",
                STR_ARG(lang), STR_ARG(list_languages(arena, tracks)));
}
