/* A line loses its dressing a layer at a time: bullet, comment, further columns, quotes. File names
 * may look like any of these, so the peeling stops as soon as what is left names a file. */
#include "cli/source_list.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "cli/list_file.h"
#include "ingest/source/path.h"
#include "text/encoding.h"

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
        path = path_find(arena, path).path;
        if (path.len)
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

/* A listing of files has their names as they are, which may be in several encodings. */
static Str file_in_undecoded_line(Arena *arena, Str folder, Str line)
{
    line = str_trim_end(line, "\r");
    bool may_be_name = line.len <= LONGEST_DRESSED_LINE && !str_contains(line, S("\0"));
    return may_be_name && str_trim_any(line, "/").len ? find_file(arena, folder, line) : S("");
}

bool source_list_read(Arena *arena, Str path, Strs *sources, Error *err)
{
    ListFile file;
    if (!list_file_read(arena, path, &file, err))
        return false;
    if (file.is_binary)
        return FAIL(err, ERROR_BAD_INPUT,
                    "%.*s is no list of sources, which is plain text with one a line. To add a "
                    "document itself, leave out --from.",
                    STR_ARG(file.name));

    size_t before = sources->count;
    Str undecoded =
        utf8_is_valid(file.bytes) || encoding_is_wide(file.bytes, S("")) ? S("") : file.bytes;
    for (Str rest = file.text; rest.len;) {
        Str line = str_cut(&rest, '\n');
        Str source = file_in_undecoded_line(arena, file.folder, str_cut(&undecoded, '\n'));
        if (source.len == 0)
            source = source_in_line(arena, file.folder, line);
        if (source.len)
            VEC_PUSH(arena, sources, source);
    }
    return sources->count > before ||
           FAIL(err, ERROR_BAD_INPUT,
                "%.*s names no sources. Write a URL, an identifier or a path on each line.",
                STR_ARG(file.name));
}
