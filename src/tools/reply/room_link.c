/* A model has to copy these links, so they are short. */
#include "tools/reply/room_link.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "store/handles.h"
#include "text/url.h"

enum {
    LONGEST_WHOLE_BYTES = 56,
};

static Str encoded(Arena *arena, Str words)
{
    return regex_replace(arena, " ", url_encode(arena, words, " "), S("+"));
}

Str room_link_to_document(Arena *arena, Str handle)
{
    return str_format(arena, "/d/%.*s", STR_ARG(str_skip(handle, S(HANDLE_PREFIX).len)));
}

Str room_link_to_words(Arena *arena, Str handle, Str words, int page)
{
    words = str_trim_end(utf8_collapse_spaces(arena, words), ". ");
    Str path = room_link_to_document(arena, handle);
    Match ends;
    if (words.len <= LONGEST_WHOLE_BYTES ||
        !regex_find(arena, "^(.{20,40}?(?= )|.{12}).+?((?<= ).{14,22}|.{8})$", words, &ends))
        return str_format(arena, "%s?quote=%s", path.ptr, str_c(arena, encoded(arena, words)));
    return str_format(arena, "%s?quote=%s&to=%s%s", path.ptr,
                      str_c(arena, encoded(arena, ends.groups[1])),
                      str_c(arena, encoded(arena, ends.groups[2])),
                      page ? str_format(arena, "&p=%d", page).ptr : "");
}
