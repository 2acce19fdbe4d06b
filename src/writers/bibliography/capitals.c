/* A word is lowered unless something shows that it is an acronym. */
#include "writers/bibliography/capitals.h"

#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"

#include <utf8proc.h>

static const char WORD[] = "[\\p{L}\\p{M}\\p{N}]+";
static const char SMALL_WORD[] =
    "^(?:AN?|AND|AS|AT|BUT|BY|FOR|FROM|IN|INTO|OF|ON|OR|THE|TO|VIA|VS|WITH)$";
static const char ACRONYM[] = "\\d|^[B-DF-HJ-NP-TV-XZ]+$|^[IVX]+$|^(?:AI|[DR]NA|USA|UK|EU)$";

static void add_lowered(Buf *out, Str word, bool keeps_initial)
{
    for (size_t at = 0; at < word.len;) {
        bool keeps = keeps_initial && at == 0;
        Rune rune = utf8_next(word, &at);
        utf8_add(out, keeps ? rune : utf8proc_tolower(rune));
    }
}

/* Each word with a capital after its first letter, from its lower case to its offset. */
static Map find_acronyms(Arena *arena, Str prose)
{
    Map acronyms = {0};
    for (Match word = {0}; regex_next(arena, WORD, prose, &word);)
        if (regex_test(arena, ".\\p{Lu}", word.groups[0]))
            *map_slot(arena, &acronyms, str_lower(arena, word.groups[0])) = word.start;
    return acronyms;
}

/* A word or two in capitals is more likely a name than a style. */
static bool is_set_in_capitals(Arena *arena, Str title)
{
    return !regex_test(arena, "\\p{Ll}{2}|\\p{Lo}", title) &&
           regex_test(arena, "\\p{Lu}{6}", title) && regex_test(arena, "\\S \\S", title);
}

Str capitals_lower_title(Arena *arena, Str title, Str prose)
{
    if (!is_set_in_capitals(arena, title))
        return title;
    Map acronyms = find_acronyms(arena, prose);
    Buf out = buf_new(arena);
    size_t done = 0;
    for (Match match = {0}; regex_next(arena, WORD, title, &match); done = match.end) {
        Str word = match.groups[0], gap = str_slice(title, done, match.start);
        bool opens = !done || ascii_is_any(str_first(gap), ":.?!");
        bool is_ending =
            done && word.len == 1 && (str_equal(gap, S("'")) || str_equal(gap, S("’")));
        const size_t *spelling = map_find(&acronyms, str_lower(arena, word));
        buf_add(&out, gap);
        if (is_ending || regex_test(arena, SMALL_WORD, word))
            add_lowered(&out, word, opens);
        else if (spelling)
            buf_add(&out, str_slice(prose, *spelling, *spelling + word.len));
        else if (regex_test(arena, ACRONYM, word))
            buf_add(&out, word);
        else
            add_lowered(&out, word, true);
    }
    buf_add(&out, str_skip(title, done));
    return buf_str(&out);
}

static Str lower_words(Arena *arena, Str name)
{
    Buf out = buf_new(arena);
    size_t done = 0;
    for (Match word = {0}; regex_next(arena, WORD, name, &word); done = word.end) {
        buf_add(&out, str_slice(name, done, word.start));
        add_lowered(&out, word.groups[0], true);
    }
    buf_add(&out, str_skip(name, done));
    return buf_str(&out);
}

Author capitals_lower_name(Arena *arena, const Author *author)
{
    Author lowered = *author;
    if (!author->given.len || regex_test(arena, "\\p{Ll}", author->family))
        return lowered;
    lowered.family = lower_words(arena, author->family);
    if (regex_test(arena, "^(?!.*\\p{Ll}).*\\p{Lu}{3}", author->given))
        lowered.given = lower_words(arena, author->given);
    return lowered;
}
