/* A string is a view of bytes that someone else owns, usually an arena. It need not end in NUL.
 * A zeroed one is empty, which also stands for "none". Case here means ASCII case; base/utf8.h
 * knows the rest of Unicode. */
#ifndef LECTERN_BASE_STR_H
#define LECTERN_BASE_STR_H

#include "base/arena.h"
#include "base/vec.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *ptr;
    size_t len;
} Str;

typedef VEC(Str) Strs;

/* A literal as a Str; STR_INIT is for static tables. */
#define S(literal) ((Str){"" literal, sizeof(literal) - 1})
#define STR_INIT(literal)               \
    {                                   \
        "" literal, sizeof(literal) - 1 \
    }

/* The arguments for "%.*s". */
#define STR_ARG(text) (int)(text).len, (text).ptr ? (text).ptr : ""

#define STR_NOT_FOUND SIZE_MAX
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

static inline bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool ascii_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_alpha(char c)
{
    return ascii_is_upper(c) || ascii_is_lower(c);
}

static inline bool ascii_is_alnum(char c)
{
    return ascii_is_alpha(c) || ascii_is_digit(c);
}

static inline bool ascii_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char ascii_lower(char c)
{
    return (char)(ascii_is_upper(c) ? c - 'A' + 'a' : c);
}

/* Whether `c` is one of the bytes of `set`. */
bool ascii_is_any(char c, const char *set);

/* Views. Offsets past the end are clamped. */
Str str_from(const char *text); /* NULL gives the empty string */

static inline Str str_slice(Str text, size_t start, size_t end)
{
    if (text.len == 0)
        return text;
    end = MIN(end, text.len);
    start = MIN(start, end);
    return (Str){text.ptr + start, end - start};
}

static inline Str str_skip(Str text, size_t count)
{
    return str_slice(text, count, text.len);
}

Str str_trim(Str text);                      /* white space at both ends */
Str str_trim_any(Str text, const char *set); /* the bytes of `set` at both ends */
Str str_trim_end(Str text, const char *set);

/* The first or last byte; NUL when the text is empty. */
static inline char str_first(Str text)
{
    return (char)(text.len ? text.ptr[0] : '\0');
}

static inline char str_last(Str text)
{
    return (char)(text.len ? text.ptr[text.len - 1] : '\0');
}

static inline bool str_equal(Str a, Str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

int str_compare(Str a, Str b);
bool str_equal_nocase(Str a, Str b);
bool str_starts(Str text, Str prefix);
bool str_starts_nocase(Str text, Str prefix);
bool str_ends(Str text, Str suffix);
bool str_ends_nocase(Str text, Str suffix);
bool str_contains(Str text, Str needle);
bool str_contains_nocase(Str text, Str needle);

/* The offset of a match, or STR_NOT_FOUND. */
size_t str_find(Str text, Str needle);
size_t str_find_nocase(Str text, Str needle);
size_t str_find_last(Str text, char byte);

/* Drops `prefix` from `*text` if it is there, in any case, and says whether it was. */
bool str_take_prefix(Str *text, Str prefix);

/* Returns what precedes the first `separator` and leaves what follows in `*rest`. With no
 * separator it returns everything, so `while (rest.len) use(str_cut(&rest, ','));` splits. */
Str str_cut(Str *rest, char separator);

/* Reads a whole string of decimal digits, with an optional minus sign. Too large a value is
 * clamped to the range of the result. */
bool str_to_int(Str text, int64_t *value);

/* The index of `name` in a table of names, in any case, or -1. NULL entries are skipped. */
int str_lookup(Str name, const char *const *names, size_t count);

uint64_t str_hash(Str text);

/* New strings. Each also ends in a NUL that `len` does not count. */
Str str_copy(Arena *arena, Str text);
Str str_lower(Arena *arena, Str text);
Str str_join(Arena *arena, const Strs *parts, Str separator);
Str str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* A copy as a C string, for libraries. */
const char *str_c(Arena *arena, Str text);

#endif
