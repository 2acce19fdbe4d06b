/* Where an entry of a list ends, and what it owes to the one before. */
#include "refs/parse/lists.h"

#include "base/buf.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "refs/parse/parse.h"
#include "text/particles.h"

enum {
    MAX_LINES = 8 /* of an entry that is not indented */
};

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

static int64_t number_of(Str line)
{
    int64_t number = 0;
    return str_to_int(reference_take_label(&line), &number) ? number : 0;
}

/* Whether the next number comes within a few lines, so that those before it are this entry's. */
static bool is_followed(Str first, Str rest)
{
    for (size_t i = 0; i < MAX_LINES && rest.len; i++) {
        Str line = str_cut(&rest, '\n');
        if (has_label(line))
            return number_of(first) && number_of(line) == number_of(first) + 1;
    }
    return false;
}

static bool goes_on(Str first, Str entry, Str line, Str rest)
{
    if (!str_trim(line).len || has_label(line))
        return false;
    bool reads_on = ascii_is_any(str_last(entry), ",-") || ascii_is_lower(str_first(line));
    return indent_of(line) > indent_of(first) ||
           (has_label(first) && (is_followed(first, rest) || reads_on));
}

Str reference_take_entry(Arena *arena, Str *list)
{
    Str first = str_cut(list, '\n');
    Buf entry = buf_new(arena);
    buf_add(&entry, str_trim(first));
    for (Str rest = *list; entry.len && rest.len; *list = rest) {
        Str line = str_cut(&rest, '\n');
        if (!goes_on(first, buf_str(&entry), line, rest))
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

/* Some styles print a dash for each author who is the same, and then name the others. */
static Str repeat_each(Arena *arena, Str text, Str previous)
{
    Authors authors = reference_parse(arena, previous).authors;
    Buf names = buf_new(arena);
    Match dash;
    for (size_t i = 0;
         i < authors.count &&
         regex_find(arena, "^(?:,? (?:and |& )?)?(?:" NAME_REPEAT_DASH ")", text, &dash);
         i++) {
        const Author *author = &authors.items[i];
        buf_add_part(&names, S(", "), i ? author->given : author->family);
        buf_add_part(&names, i ? S(" ") : S(", "), i ? author->family : author->given);
        text = str_skip(text, dash.end);
    }
    buf_add(&names, text);
    return buf_str(&names);
}

Str reference_repeat_authors(Arena *arena, Str text, Str previous)
{
    /* A dash that is drawn as a rule leaves only the punctuation after it. */
    Match dash;
    if (!regex_find(arena, "^(?:" NAME_REPEAT_DASH "|(?=[,.] ))", text, &dash))
        return text;
    if (regex_test(arena, "^(?:" NAME_REPEAT_DASH ") ?, (?:and |& |[—–-]|\\p{Lu}\\.|\\d{4}[a-z]?:)",
                   text))
        return repeat_each(arena, text, previous);
    Str rest = str_skip(text, str_trim(dash.groups[0]).len);
    Str authors = authors_of(arena, previous, str_first(rest) == ',');
    return authors.len > 0 ? str_format(arena, "%.*s%.*s", STR_ARG(authors), STR_ARG(rest)) : text;
}
