/* Reads YouTube's HTML: the pages that bar the way, and the watch page, whose scripts hold what
 * the player's answer lacks. */
#include "services/youtube/parts.h"

#include "base/regex.h"
#include "net/payload.h"

#define PLAYER_BAR                                                     \
    "playerOverlays.playerOverlayRenderer.decoratedPlayerBarRenderer." \
    "decoratedPlayerBarRenderer.playerBar"

/* Where a list of chapters may be, best first: at `list` in each item of the array at `holders`,
 * or with no holders, in the page's data itself. */
typedef struct {
    const char *holders;
    const char *list;
    const char *item;
} ChapterPlace;

static const ChapterPlace CHAPTER_PLACES[] = {
    {PLAYER_BAR ".multiMarkersPlayerBarRenderer.markersMap", "value.chapters", "chapterRenderer"},
    {NULL, PLAYER_BAR ".chapteredPlayerBarRenderer.chapters", "chapterRenderer"},
    {"engagementPanels",
     "engagementPanelSectionListRenderer.content.macroMarkersListRenderer.contents",
     "macroMarkersListItemRenderer"},
};

/* Captions may quote anything, so only a web page is searched for the marks of a gate. */
static bool page_has(Str body, Str mark)
{
    Str start = str_trim(body);
    return (str_starts_nocase(start, S("<!doctype html")) ||
            str_starts_nocase(start, S("<html"))) &&
           str_contains(body, mark);
}

bool youtube_check_gate(const HttpResponse *response, Error *err)
{
    if (response->status == HTTP_TOO_MANY_REQUESTS ||
        page_has(response->body, S("class=\"g-recaptcha\"")))
        return FAIL(err, ERROR_SERVICE,
                    "YouTube has blocked this network address for too many requests. Try later, "
                    "or from another network.");
    if (page_has(response->body, S("action=\"https://consent.youtube.com/s\"")))
        return FAIL(err, ERROR_SERVICE,
                    "YouTube answered with its cookie consent page. Try later, or from another "
                    "network.");
    return true;
}

static const json_t *initial_data(Arena *arena, Str html)
{
    Match match;
    if (!regex_find(arena, "ytInitialData(?:\"\\])?\\s*=\\s*(?=\\{)", html, &match))
        return NULL;
    return payload_parse_start(arena, str_skip(html, match.end));
}

static void add_chapters(Arena *arena, const json_t *holder, const ChapterPlace *place,
                         json_t *chapters)
{
    const json_t *list = youtube_at(holder, place->list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_object_get(json_array_get(list, i), place->item);
        if (!item)
            continue;
        const json_t *milliseconds = json_object_get(item, "timeRangeStartMillis");
        json_t *start =
            json_is_integer(milliseconds)
                ? json_integer(json_integer_value(milliseconds))
                : json_from_str(youtube_text(arena, json_object_get(item, "timeDescription")));
        json_t *title = json_from_str(youtube_text(arena, json_object_get(item, "title")));
        json_array_append_new(chapters, json_pack("{so so}", "start", start, "title", title));
    }
}

/* Only the first list counts: a page may have the author's chapters and automatic ones too. */
static json_t *find_chapters(Arena *arena, const json_t *data)
{
    json_t *chapters = json_array();
    for (size_t i = 0; i < COUNT_OF(CHAPTER_PLACES); i++) {
        const ChapterPlace *place = &CHAPTER_PLACES[i];
        const json_t *holders = place->holders ? youtube_at(data, place->holders) : NULL;
        size_t count = holders ? json_array_size(holders) : 1;
        for (size_t k = 0; k < count && json_array_size(chapters) == 0; k++)
            add_chapters(arena, holders ? json_array_get(holders, k) : data, place, chapters);
    }
    return chapters;
}

void youtube_read_page(Arena *arena, Str html, json_t *bundle)
{
    Match date;
    if (regex_find(arena, "\"publishDate\":\\s*\"([0-9]{4}-[0-9]{2}-[0-9]{2})", html, &date))
        json_object_set_new(bundle, "date", json_from_str(date.groups[1]));
    json_object_set_new(bundle, "chapters", find_chapters(arena, initial_data(arena, html)));
}
