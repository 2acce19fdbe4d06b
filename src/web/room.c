/* The table of routes, and the reading of a request's fields. */
#include "web/pages.h"

#include "base/regex.h"
#include "base/utf8.h"

#define DOCUMENT "^/d/([0-9a-f]{10,64})"

static const struct {
    bool is_post;
    const char *pattern;
    Route *answer;
} ROUTES[] = {
    {false, "^/$", library_page},
    {false, DOCUMENT "$", document_page},
    {false, DOCUMENT "/page/([0-9]{1,4})$", page_image},
    {false, DOCUMENT "/figure/([0-9]{1,7})-([0-9]{1,7})$", figure_image},
    {false, "^/graph$", graph_page},
    {false, "^/bibtex$", export_selection},
    {false, "^/progress$", addition_progress},
    {false, "^/assets/([a-z]+\\.(css|js|svg))$", own_asset},
    {false, "^/favicon\\.ico$", site_icon},
    {false, "^/katex/((?:katex\\.min|fonts/KaTeX_[\\w-]+)\\.(css|js|woff2))$", katex_asset},
    {true, "^/add$", add_sources},
    {true, "^/label$", label_selection},
    {true, "^/remove$", remove_selection},
};

static const unsigned STATUSES[] = {
    [ERROR_USAGE] = 400,   [ERROR_REFUSED] = 403,   [ERROR_NOT_FOUND] = 404,
    [ERROR_LIMIT] = 413,   [ERROR_BAD_INPUT] = 422, [ERROR_NOT_TRIED] = 429,
    [ERROR_STORE] = 500,   [ERROR_SYSTEM] = 500,    [ERROR_UNREACHABLE] = 502,
    [ERROR_SERVICE] = 502, [ERROR_TIMEOUT] = 503,   [ERROR_CANCELLED] = 503,
};

enum {
    STATUS_UNAUTHORIZED = 401
};

Room *room_new(Arena *arena, Toolbox *toolbox)
{
    Room *room = NEW(arena, Room);
    *room = (Room){toolbox, gate_new(arena), additions_new(arena)};
    return room;
}

void room_close(Room *room)
{
    additions_cancel(room->additions);
}

static Route *find_route(Arena *arena, bool is_post, Str path, Match *match)
{
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++)
        if (ROUTES[i].is_post == is_post && regex_find(arena, ROUTES[i].pattern, path, match))
            return ROUTES[i].answer;
    return NULL;
}

bool room_has_route(Arena *arena, bool is_post, Str path)
{
    return find_route(arena, is_post, path, &(Match){0}) != NULL;
}

bool room_is_public(Str path)
{
    return str_starts(path, S("/assets/")) || str_starts(path, S("/katex/")) ||
           str_equal(path, S("/favicon.ico"));
}

WebReply room_answer(const Visit *visit)
{
    Match match;
    Route *answer = find_route(visit->arena, visit->is_post, visit->path, &match);
    WebReply reply = {STATUS_OK};
    Error err = {ERROR_NOT_FOUND, "There is no such page."};
    if (answer && answer(visit, match.groups, &reply, &err))
        return reply;
    reply = (WebReply){STATUSES[err.kind]};
    (void)page_render(visit, "failure",
                      json_pack("{ss so}", "title",
                                err.kind == ERROR_NOT_FOUND ? "Not found" : "That did not work",
                                "message", json_from_str(str_from(err.message))),
                      &reply);
    return reply;
}

WebReply room_ask_for_token(const Visit *visit, Str next, bool was_wrong)
{
    WebReply reply = {STATUS_UNAUTHORIZED};
    (void)page_render(visit, "token",
                      json_pack("{ss so sb}", "title", "Sign in", "next", json_from_str(next),
                                "was_wrong", was_wrong),
                      &reply);
    return reply;
}

Str visit_field(const Visit *visit, const char *name)
{
    return utf8_collapse_spaces(visit->arena,
                                json_str(json_array_get(json_object_get(visit->fields, name), 0)));
}

Str visit_next(const Visit *visit)
{
    Str next = visit_field(visit, "next");
    return regex_test(visit->arena, "^/(?![/\\\\])[!-~]*$", next) ? next : S("/");
}

int64_t visit_number(const Visit *visit, const char *name)
{
    int64_t number = 0;
    return str_to_int(visit_field(visit, name), &number) ? MIN(MAX(number, 0), INT32_MAX) : 0;
}

bool visit_is_handle(const Visit *visit, Str digits)
{
    return regex_test(visit->arena, "^[0-9a-f]{10,64}$", digits);
}

bool visit_store(const Visit *visit, Store **store, Error *err)
{
    return library_store(visit->arena, visit->room->toolbox->library, store, err) &&
           (*store ||
            FAIL(err, ERROR_USAGE, "The reading room needs the library; leave out --no-store."));
}

bool visit_open(const Visit *visit, Str digits, Reading *reading, Error *err)
{
    Toolbox *toolbox = visit->room->toolbox;
    if (!visit_is_handle(visit, digits))
        return FAIL(err, ERROR_NOT_FOUND, "The library has no such document.");
    IngestRequest request = {{SOURCE_HANDLE, digits},
                             .keep_parse = true,
                             .ttl_ms = DEFAULT_TTL_MS,
                             .deadline = toolbox_deadline(toolbox)};
    return ingest_open(visit->arena, toolbox->library, &request, NULL, reading, err) &&
           (reading->doc ||
            FAIL(err, ERROR_TIMEOUT, "The document is still being read. Try again shortly."));
}
