/* btparse is given one entry at a time, so that a fault in one cannot swallow the next. It also
 * never sees the key, since programs write keys that it refuses, or none. */
#include "readers/library/items.h"

#include "base/buf.h"
#include "base/limits.h"
#include "base/regex.h"

/* A comment line is matched so that an entry in it is not. */
static const char NEXT_ENTRY[] = "(?m)^[ \\t]*%.*|@[ \\t]*([A-Za-z]+)\\s*([{(])";
static const char KEY[] = "^\\s*+([^=,{}\\n]*?)\\s*+(?:,|[})]$)";

enum {
    HEAD_BYTES = 400
};

/* Whether a line surely starts an entry, whatever braces are still open. */
static bool starts_entry(Arena *arena, Str text)
{
    return str_first(text) == '@' &&
           regex_test(arena, "(?i)^@(?:[a-z]+\\s*[{(][^\\s=,{}]*,|(?:string|comment)\\s*[{(])",
                      str_slice(text, 0, HEAD_BYTES));
}

/* The length of an entry's body, with its closing sign if it has one. */
static size_t body_length(Arena *arena, Str text, char closing)
{
    size_t depth = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (depth == 0 && c == closing && (closing == '}' || !is_quoted))
            return i + 1;
        if (c == '\n' && starts_entry(arena, str_skip(text, i + 1)))
            return i;
        is_quoted ^= c == '"' && depth == 0;
        depth += c == '{';
        depth -= c == '}' && depth > 0;
    }
    return text.len;
}

static void note_folder(Arena *arena, BibtexFile *file, Str comment)
{
    Match folder;
    if (regex_find(arena, "^jabref-meta: fileDirectory[^:]*:(.*);", comment, &folder))
        VEC_PUSH(arena, &file->folders, folder.groups[1]);
}

static size_t count_lines(Str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.ptr[i] == '\n';
    return count;
}

BibtexFile bibtex_split(Arena *arena, Str text)
{
    BibtexFile file = {0};
    /* An entry that was copied from a web page is laid out with no-break spaces. */
    text = regex_replace(arena, "(?m)(?<=^|[=,\\xA0 ])\\xA0|\\xA0(?=[=\\xA0 ])", text, S(" "));
    Buf bodies = buf_new(arena);
    size_t line = 1, counted = 0;
    for (Match entry = {0};
         file.heads.count <= LIMIT_IMPORT_ENTRIES && regex_next(arena, NEXT_ENTRY, text, &entry);) {
        if (!entry.groups[1].len)
            continue;
        line += count_lines(str_slice(text, counted, entry.start));
        counted = entry.start;
        BibtexHead head = {line, str_lower(arena, entry.groups[1])};
        char opening = str_first(entry.groups[2]);
        Str body = str_skip(text, entry.end);
        body.len = body_length(arena, body, opening == '{' ? '}' : ')');
        entry.end += body.len;
        if (str_equal(head.type, S("comment"))) {
            note_folder(arena, &file, body);
            continue;
        }

        bool has_fields =
            !str_equal(head.type, S("string")) && !str_equal(head.type, S("preamble"));
        Match key;
        if (has_fields && regex_find(arena, KEY, str_slice(body, 0, HEAD_BYTES), &key)) {
            head.key = key.groups[1];
            body = str_skip(body, key.end - (str_last(key.groups[0]) != ','));
        }
        buf_format(&bodies, "@%s%c%s%.*s", has_fields ? "entry" : head.type.ptr, opening,
                   has_fields ? "key," : "", STR_ARG(body));
        buf_add_char(&bodies, '\0');
        VEC_PUSH(arena, &file.heads, head);
    }
    file.bodies = buf_str(&bodies);
    return file;
}
