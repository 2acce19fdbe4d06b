/* Three requests under one deadline. The player, asked as one of YouTube's apps, names the caption
 * tracks; one track is downloaded; and last, since a transcript can do without it, the watch page
 * gives the date and the chapters. When one app is turned away, the next is tried. */
#include "services/youtube/parts.h"

#include "base/clock.h"
#include "base/regex.h"
#include "net/payload.h"

enum {
    DEFAULT_TIMEOUT_MS = 20 * SECOND_MS,
    WATCH_PAGE_TIMEOUT_MS = 5 * SECOND_MS,
    BUNDLE_VERSION = 1,
};

/* The last three are for an app that is believed only when it says more about itself. */
typedef struct {
    Str name;
    Str version;
    int number;
    const char *agent;
    const char *device; /* more members for `context.client`, as JSON */
} Client;

typedef VEC(Client) Clients;

/* In the order in which they are tried. */
static const Client CLIENTS[] = {
    {STR_INIT("ANDROID"), STR_INIT("20.10.38")},
    {STR_INIT("IOS"), STR_INIT("20.10.3")},
    {STR_INIT("VISIONOS"), STR_INIT("1.02"), 101,
     "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
     "Version/26.0 Safari/605.1.15",
     "{\"deviceMake\": \"Apple\", \"deviceModel\": \"RealityDevice17,1\", "
     "\"osName\": \"visionOS\", \"osVersion\": \"26.5.23O471\"}"},
};

/* From `videoDetails` to the bundle. */
static const struct {
    const char *theirs;
    const char *ours;
} DETAILS[] = {
    {"title", "title"},
    {"author", "channel"},
    {"lengthSeconds", "seconds"},
    {"shortDescription", "description"},
};

typedef struct {
    Arena *arena;
    Http *http;
    const YoutubeRequest *request;
    int64_t timeout_ms;
    int64_t deadline;
    json_t *bundle;
} Visit;

static bool parse_client(Arena *arena, Str text, Client *client, Error *err)
{
    Match match = {0};
    bool well_formed = regex_find(arena, "^([A-Z0-9_]+)(?::([0-9A-Za-z._-]+))?$", text, &match);
    *client = (Client){match.groups[1]};
    for (size_t i = 0; i < COUNT_OF(CLIENTS); i++)
        if (str_equal(CLIENTS[i].name, client->name))
            *client = CLIENTS[i];
    if (match.groups[2].len)
        client->version = match.groups[2];
    return (well_formed && client->version.len) ||
           FAIL(err, ERROR_USAGE,
                "LECTERN_YOUTUBE_CLIENTS has \"%.*s\". Write each client like ANDROID:21.26.364.",
                STR_ARG(text));
}

static bool list_clients(Arena *arena, const Strs *chosen, Clients *clients, Error *err)
{
    VEC_EACH (const Str, text, chosen) {
        Client client;
        if (!parse_client(arena, *text, &client, err))
            return false;
        VEC_PUSH(arena, clients, client);
    }
    for (size_t i = 0; chosen->count == 0 && i < COUNT_OF(CLIENTS); i++)
        VEC_PUSH(arena, clients, CLIENTS[i]);
    return true;
}

/* Nothing is asked twice: after a 429, that would only lengthen the block. */
static YoutubeOutcome ask(const Visit *visit, HttpRequest request, Str *body, Error *err)
{
    int64_t left = MAX(visit->deadline - clock_steady_ms(), (int64_t)1);
    request.timeout_ms = request.timeout_ms ? MIN(request.timeout_ms, left) : left;
    request.task = visit->request->task;
    request.no_retry = true;
    HttpResponse response;
    if (!http_send(visit->arena, visit->http, &request, &response, err) ||
        !youtube_check_gate(&response, err))
        return YOUTUBE_STOP;
    *body = response.body;
    if (response.status == HTTP_OK)
        return YOUTUBE_OK;
    error_set(err, ERROR_SERVICE, "YouTube answered HTTP %d. %s", response.status,
              response.status >= 500
                  ? "Try again later."
                  : "Its interface may have changed: update lectern, or name newer clients in "
                    "LECTERN_YOUTUBE_CLIENTS.");
    return YOUTUBE_TRY_NEXT;
}

static HttpRequest player_request(Arena *arena, const Client *client, Str id)
{
    json_t *identity = json_pack("{so so ss}", "clientName", json_from_str(client->name),
                                 "clientVersion", json_from_str(client->version), "hl", "en");
    if (client->device)
        json_object_update(identity, json_parse(arena, str_from(client->device)));
    json_t *body = json_pack("{so s{so} sb sb}", "videoId", json_from_str(id), "context", "client",
                             identity, "contentCheckOk", true, "racyCheckOk", true);
    HttpRequest request = {.url = S(YOUTUBE_ORIGIN "/youtubei/v1/player?prettyPrint=false"),
                           .body = json_print(arena, json_own(arena, body)),
                           .body_type = S("application/json")};
    if (client->agent) {
        Strs *headers = &request.headers;
        VEC_PUSH(arena, headers, S("Origin: " YOUTUBE_ORIGIN));
        VEC_PUSH(arena, headers, str_format(arena, "User-Agent: %s", client->agent));
        VEC_PUSH(arena, headers, str_format(arena, "X-YouTube-Client-Name: %d", client->number));
        VEC_PUSH(arena, headers,
                 str_format(arena, "X-YouTube-Client-Version: %.*s", STR_ARG(client->version)));
    }
    return request;
}

/* Without the token that it wants, YouTube answers 200 and nothing else. */
static YoutubeOutcome download_track(const Visit *visit, const YoutubeTrack *track, Str *captions,
                                     Error *err)
{
    Str url = youtube_caption_url(visit->arena, track->url);
    if (url.len == 0) {
        error_set(err, ERROR_REFUSED,
                  "The address given for the captions is not on https://youtube.com, so it was "
                  "not followed. Check any proxy or mirror.");
        return YOUTUBE_TRY_NEXT;
    }
    if (!youtube_needs_token(visit->arena, url)) {
        task_progress(visit->request->task, "Downloading the captions");
        YoutubeOutcome outcome = ask(visit, (HttpRequest){.url = url}, captions, err);
        if (outcome != YOUTUBE_OK || str_trim(*captions).len)
            return outcome;
    }
    error_set(err, ERROR_SERVICE,
              "This video has captions, but YouTube gives them only for a proof-of-origin (PO) "
              "token, which lectern cannot make. Try later, or name other clients in "
              "LECTERN_YOUTUBE_CLIENTS.");
    return YOUTUBE_TRY_NEXT;
}

static void fill_bundle(json_t *bundle, const json_t *player, const YoutubeTrack *track,
                        Str captions)
{
    const json_t *details = json_object_get(player, "videoDetails");
    for (size_t i = 0; i < COUNT_OF(DETAILS); i++)
        json_object_set_new(bundle, DETAILS[i].ours,
                            json_from_str(json_member_str(details, DETAILS[i].theirs)));
    json_object_set_new(bundle, "language", json_from_str(track->language));
    json_object_set_new(bundle, "automatic", json_boolean(track->automatic));
    json_object_set_new(bundle, "captions", json_from_str(captions));
}

static YoutubeOutcome try_client(const Visit *visit, const Client *client, Error *err)
{
    Arena *arena = visit->arena;
    const YoutubeVideo *video = &visit->request->video;
    task_progress(visit->request->task, "Asking YouTube");
    Str answer = {0};
    YoutubeOutcome outcome = ask(visit, player_request(arena, client, video->id), &answer, err);
    if (outcome != YOUTUBE_OK)
        return outcome;
    const json_t *player = payload_parse_answer(arena, answer);
    outcome = youtube_check_player(arena, player, video->id, err);
    if (outcome != YOUTUBE_OK)
        return outcome;

    YoutubeTrack track = {0};
    if (!youtube_choose_track(arena, player, video->lang, &track, err))
        return YOUTUBE_STOP;
    Str captions = {0};
    outcome = download_track(visit, &track, &captions, err);
    if (outcome == YOUTUBE_OK)
        fill_bundle(visit->bundle, player, &track, captions);
    return outcome;
}

/* When all are turned away, the first has the reason to report: it is the best supported. */
static bool try_clients(const Visit *visit, const Clients *clients, Error *err)
{
    for (size_t i = 0; i < clients->count; i++) {
        Error failure = {0};
        YoutubeOutcome outcome = try_client(visit, &clients->items[i], &failure);
        if (outcome == YOUTUBE_OK)
            return true;
        if (i == 0 || outcome == YOUTUBE_STOP)
            *err = failure;
        if (outcome == YOUTUBE_STOP)
            break;
    }
    if (err->kind == ERROR_TIMEOUT)
        return FAIL(err, ERROR_TIMEOUT,
                    "YouTube did not give the captions within %d s. Try again, or raise "
                    "timeout_secs.",
                    (int)(visit->timeout_ms / SECOND_MS));
    return false;
}

/* The cookie answers the consent form that European addresses get in place of the page. */
static void visit_watch_page(const Visit *visit)
{
    Arena *arena = visit->arena;
    HttpRequest request = {.url = youtube_url(arena, (YoutubeVideo){visit->request->video.id}),
                           .timeout_ms = WATCH_PAGE_TIMEOUT_MS};
    VEC_PUSH(arena, &request.headers, S("Accept-Language: en-US"));
    VEC_PUSH(arena, &request.headers, S("Cookie: SOCS=CAI"));
    Str html = {0};
    Error failure = {0};
    if (ask(visit, request, &html, &failure) == YOUTUBE_OK) {
        youtube_read_page(arena, html, visit->bundle);
        return;
    }
    Str message = str_from(failure.message);
    Str cause = str_trim_end(str_slice(message, 0, str_find(message, S(". "))), ".");
    json_object_set_new(visit->bundle, "page_failure", json_from_str(cause));
}

bool youtube_fetch(Arena *arena, Http *http, const YoutubeRequest *request, Str *bundle, Error *err)
{
    Visit visit = {arena, http, request,
                   request->timeout_ms > 0 ? request->timeout_ms : DEFAULT_TIMEOUT_MS};
    visit.deadline = clock_steady_ms() + visit.timeout_ms;
    visit.bundle = json_own(arena, json_pack("{si so}", "lectern_video", BUNDLE_VERSION, "id",
                                             json_from_str(request->video.id)));
    Clients clients = {0};
    if (!list_clients(arena, &request->clients, &clients, err) ||
        !try_clients(&visit, &clients, err))
        return false;
    visit_watch_page(&visit);
    *bundle = json_print(arena, visit.bundle);
    return task_check(request->task, err);
}
