/* A line loses its dressing a layer at a time: bullet, comment, further columns, quotes. File names
 * may look like any of these, so the peeling stops as soon as what is left names a file. */
#include "cli/source_list.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "text/encoding.h"

#include <unistd.h>

#define BLANK "[\\s\\p{Z}\\x{FEFF}\\x{200B}]"

enum {
    LONGEST_DRESSED_LINE = 4096 /* no path is longer, and the patterns stay cheap */
};

/* In each pattern that matches, the first group is what stays. */
static const char *const LAYERS[] = {
    "^" BLANK "*+(.*?)" BLANK "*$",
    "^()(?:#|//|;|%\\s|[-=*_,\\s]*$)",                       /* a comment, a rule or an empty row */
    "^(?:[-*+•]|\\d{1,4}[.)])\\s+(?:\\[[ xX]\\]\\s+)?(.*)",  /* a bullet, a number or a checkbox */
    "^\\[.*?\\]\\((\\S+?)(?:\\s+\".*\")?\\)(?:[\\s.,;:]|$)", /* a Markdown link */
    "^(?|\"(.*?)\"|'(.*?)'|`(.*?)`|“(.*?)”|‘(.*?)’|<(.*?)>)(?:[\\s,;]|$)",
    "^(.+?)(?:\\t|\\s+#|\\s+//\\s)", /* a comment or another column after it */
    "^(.+?)[\\s,;]+$",
    "^\\s+(.*)",
};

/* The file that `name` means in a list that lies in `folder`; empty if there is none. */
static Str find_file(Arena *arena, Str folder, Str name)
{
    Str spellings[] = {name, regex_replace(arena, "\\\\", name, S("/"))};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        Str base = str_first(name) == '/' ? S("") : folder;
        Str path = str_format(arena, "%.*s%.*s", STR_ARG(base), STR_ARG(spellings[i]));
        if (access(path.ptr, F_OK) == 0)
            return path;
    }
    return S("");
}

/* Empty for a line that holds no source. */
static Str source_in_line(Arena *arena, Str folder, Str line)
{
    if (line.len > LONGEST_DRESSED_LINE)
        return str_trim(line);
    for (size_t i = 0; i < COUNT_OF(LAYERS) && line.len; i++) {
        Match match;
        if (!regex_find(arena, LAYERS[i], line, &match))
            continue;
        line = match.groups[1];
        bool may_be_file = str_trim_any(line, "/").len > 0; /* "//" is an empty comment */
        Str path = may_be_file ? find_file(arena, folder, line) : S("");
        if (path.len)
            return path;
    }
    return line;
}

static bool is_text(Str bytes)
{
    return !str_starts(bytes, S("%PDF")) &&
           (!str_contains(bytes, S("\0")) || encoding_is_wide(bytes, S("")));
}

bool source_list_read(Arena *arena, Str path, Strs *sources, Error *err)
{
    Str bytes = {0};
    if (!file_read(arena, path, LIMIT_OTHER_BYTES, &bytes, err))
        return false;
    Str name = str_equal(path, S("-")) ? S("Standard input") : path;
    if (!is_text(bytes))
        return FAIL(err, ERROR_BAD_INPUT,
                    "%.*s is no list of sources, which is plain text with one a line. To add a "
                    "document itself, leave out --from.",
                    STR_ARG(name));

    Str folder = str_slice(path, 0, str_find_last(path, '/') + 1);
    size_t before = sources->count;
    for (Str rest = encoding_decode(arena, bytes, S("")).text; rest.len;) {
        Str source = source_in_line(arena, folder, str_cut(&rest, '\n'));
        if (source.len)
            VEC_PUSH(arena, sources, source);
    }
    return sources->count > before ||
           FAIL(err, ERROR_BAD_INPUT,
                "%.*s names no sources. Write a URL, an identifier or a path on each line.",
                STR_ARG(name));
}
