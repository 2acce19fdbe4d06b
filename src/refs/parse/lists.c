/* Where an entry of a list ends, and what it owes to the one before. */
#include "refs/parse/lists.h"

#include "base/buf.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "refs/parse/parse.h"
#include "text/particles.h"

#define FULL_NAME "(?:\\p{Lu}[\\p{L}.-]* ){1,3}" NAME_SURNAME

static size_t indent_of(Str line)
{
    size_t indent = 0;
    while (indent < line.len && ascii_is_space(line.ptr[indent]))
        indent++;
    return indent;
}

static bool has_label(Str line)
{
    return reference_take_label(&line).len > 0;
}

/* A line may end inside a word or a range of pages. */
static void add_line(Buf *entry, Str line)
{
    Str before = buf_str(entry);
    bool is_broken = str_last(before) == '-' && rune_is_lower(utf8_first(line)) &&
                     rune_is_lower(utf8_last(str_trim_end(before, "-")));
    if (is_broken)
        buf_truncate(entry, entry->len - 1);
    buf_add_part(entry,
                 is_broken || ascii_is_any(str_last(before), "-/") || str_ends(before, S("–"))
                     ? S("")
                     : S(" "),
                 line);
}

Str reference_take_entry(Arena *arena, Str *list)
{
    Str first = str_cut(list, '\n');
    Buf entry = buf_new(arena);
    buf_add(&entry, str_trim(first));
    for (Str rest = *list; entry.len && rest.len; *list = rest) {
        Str line = str_cut(&rest, '\n');
        if (!str_trim(line).len || has_label(line) ||
            (!has_label(first) && indent_of(line) <= indent_of(first)))
            break;
        add_line(&entry, str_trim(line));
    }
    return utf8_collapse_spaces(arena, buf_str(&entry));
}

/* Authors end at the year, at a quoted title, or at a full stop that is no initial's. Where commas
 * alone part the fields, they end at the first words that are no name. */
static Str authors_of(Arena *arena, Str entry, bool parted_by_commas)
{
    static const char BEFORE_STOP[] =
        "^.{2,300}?(?=[.,]? \\(?(?:1[5-9]|20)[0-9]{2}|[.,]? [“\"‘]|(?<=\\p{L}{2})\\. "
        "|(?<=\\p{Lu})\\. \\p{Lu}\\p{Ll}* \\p{Ll}{2})";
    static const char BEFORE_COMMA[] = "^(?:" FULL_NAME "(?:,? and |, ))*" FULL_NAME "(?=, )";
    Match match;
    if ((parted_by_commas && regex_find(arena, BEFORE_COMMA, entry, &match)) ||
        regex_find(arena, BEFORE_STOP, entry, &match))
        return match.groups[0];
    return S("");
}

Str reference_repeat_authors(Arena *arena, Str text, Str previous)
{
    /* A dash that is drawn as a rule leaves only the punctuation after it. */
    Match dash;
    if (!regex_find(arena, "^(?:" NAME_REPEAT_DASH "|(?=[,.] ))", text, &dash))
        return text;
    Str rest = str_skip(text, str_trim(dash.groups[0]).len);
    Str authors = authors_of(arena, previous, str_first(rest) == ',');
    return authors.len > 0 ? str_format(arena, "%.*s%.*s", STR_ARG(authors), STR_ARG(rest)) : text;
}
