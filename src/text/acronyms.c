/* After Schwartz and Hearst (2003): the long form is the shortest run of words in which the short
 * form's letters occur in order, the first of them at the start of a word. */
#include "text/acronyms.h"

#include <string.h>

enum {
    SHORT_FORM_MOST_BYTES = 10,
    SHORT_FORM_LEAST_CAPITALS = 2,
    LONG_FORM_MOST_BYTES = 100,
    MOST_SPARE_WORDS = 3, /* that give no letter, such as "of" and "the" */
};

static bool is_short_form(Str text)
{
    size_t capitals = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!ascii_is_alnum(text.ptr[i]) && text.ptr[i] != '-')
            return false;
        capitals += ascii_is_upper(text.ptr[i]);
    }
    return capitals >= SHORT_FORM_LEAST_CAPITALS && text.len <= SHORT_FORM_MOST_BYTES;
}

static bool starts_word(Str text, size_t offset)
{
    return offset == 0 || !ascii_is_alnum(text.ptr[offset - 1]);
}

/* Several words, not too many, and all in one clause. */
static bool is_long_form(Str text, Str short_form)
{
    size_t words = 1;
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_any(text.ptr[i], "()[].,;:\t\n"))
            return false;
        words += ascii_is_any(text.ptr[i], " -");
    }
    return words > 1 && words <= short_form.len + MOST_SPARE_WORDS &&
           !acronym_is_used(text, short_form);
}

/* The end of `text` that spells out `short_form`; empty if none does. */
static Str spell_out(Str text, Str short_form)
{
    size_t floor = text.len - MIN(text.len, (size_t)LONG_FORM_MOST_BYTES);
    size_t at = text.len;
    for (size_t i = short_form.len; i-- > 0;) {
        char wanted = ascii_lower(short_form.ptr[i]);
        if (wanted == '-')
            continue;
        do {
            if (at-- == floor)
                return (Str){0};
        } while (ascii_lower(text.ptr[at]) != wanted || (i == 0 && !starts_word(text, at)));
    }
    return str_skip(text, at);
}

static Str last_word(Str text)
{
    size_t start = text.len;
    while (start > 0 && text.len - start <= SHORT_FORM_MOST_BYTES &&
           !ascii_is_space(text.ptr[start - 1]))
        start--;
    return str_skip(text, start);
}

static void add_if_defined(Arena *arena, Str short_form, Str words, Acronyms *acronyms)
{
    if (!is_short_form(short_form))
        return;
    if (str_last(short_form) == 's')
        short_form.len--;
    Str long_form = spell_out(words, short_form);
    if (is_long_form(long_form, short_form))
        VEC_PUSH(arena, acronyms, (Acronym){short_form, long_form});
}

/* The offset of `byte` from `start` on, or the length of the text. */
static size_t find_byte(Str text, size_t start, char byte)
{
    const char *found = start < text.len ? memchr(text.ptr + start, byte, text.len - start) : NULL;
    return found ? (size_t)(found - text.ptr) : text.len;
}

void acronyms_find(Arena *arena, Str text, Acronyms *acronyms)
{
    for (size_t open = find_byte(text, 1, '('); open < text.len;
         open = find_byte(text, open + 1, '(')) {
        Str inside = str_slice(text, open + 1, open + 1 + LONG_FORM_MOST_BYTES);
        inside = str_cut(&inside, ')');
        inside = str_cut(&inside, ';');
        inside = str_trim(str_cut(&inside, ','));
        Str before = str_trim_end(str_slice(text, 0, open), " ");
        add_if_defined(arena, inside, before, acronyms);
        add_if_defined(arena, last_word(before), inside, acronyms);
    }
}

/* Its first letter is mostly a capital, which is rare enough to look for alone. */
bool acronym_is_used(Str text, Str short_form)
{
    char first = str_first(short_form);
    for (size_t at = find_byte(text, 0, first); at < text.len;
         at = find_byte(text, at + 1, first)) {
        if (!starts_word(text, at) || !str_starts(str_skip(text, at), short_form))
            continue;
        Str after = str_skip(text, at + short_form.len);
        if (str_first(after) == 's')
            after = str_skip(after, 1);
        if (!ascii_is_alnum(str_first(after)))
            return true;
    }
    return false;
}
