/* Five lines that say what to read of a stored document: its number, the mode, the section, the
 * pages, and a cursor without its fingerprint. */
#include "base/regex.h"
#include "fuzz.h"
#include "shelf.h"
#include "tools/read/cursor.h"

#define CURSOR "cursor=\"(([0-9a-f]{8})-[^\"]+)\""

enum {
    SMALLEST_BUDGET = 200
};

static Str read_with(Arena *arena, const char *url, json_t *arguments)
{
    json_object_set_new(arguments, "url", json_string(url));
    json_object_set_new(arguments, "max_tokens", json_integer(SMALLEST_BUDGET));
    return shelf_call(arena, "ctx_url_read", arguments);
}

static Str read_on(Arena *arena, const char *url, Str cursor)
{
    return read_with(arena, url, json_pack("{so}", "cursor", json_from_str(cursor)));
}

static void check_spelling(Arena *arena, Str text)
{
    Cursor cursor;
    Error err;
    if (!cursor_parse(arena, text, &cursor, &err))
        return;
    Str spelled = cursor_format(arena, &cursor);
    REQUIRE(cursor_parse(arena, spelled, &cursor, &err));
    REQUIRE(str_equal(cursor_format(arena, &cursor), spelled));
}

void fuzz_one(Arena *arena, Str input)
{
    const char *url = shelf_url((unsigned char)str_first(fuzz_line(arena, &input)) - (size_t)'0');
    static const char *const NAMES[] = {"mode", "section", "pages"};
    json_t *arguments = json_object();
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        json_object_set_new(arguments, NAMES[i], json_from_str(fuzz_line(arena, &input)));
    Match found;
    if (!regex_find(arena, CURSOR, read_with(arena, url, arguments), &found))
        return;
    REQUIRE(read_on(arena, url, found.groups[1]).len); /* a cursor that was given out works */

    Str rest = fuzz_line(arena, &input);
    Str cursor = str_format(arena, "%.*s-%.*s", STR_ARG(found.groups[2]), STR_ARG(rest));
    check_spelling(arena, fuzz_exact(arena, cursor));
    read_on(arena, url, cursor);
}
