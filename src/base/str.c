/* Byte strings. Every function accepts a zeroed Str, whose pointer is NULL. */
#include "base/str.h"

#include "base/buf.h"

#include <stdarg.h>
#include <string.h>

#define WHITE_SPACE " \t\n\v\f\r"

bool ascii_is_any(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

Str str_from(const char *text)
{
    return (Str){text, text ? strlen(text) : 0};
}

Str str_trim(Str text)
{
    return str_trim_any(text, WHITE_SPACE);
}

Str str_trim_any(Str text, const char *set)
{
    size_t start = 0;
    while (start < text.len && ascii_is_any(text.ptr[start], set))
        start++;
    return str_trim_end(str_skip(text, start), set);
}

Str str_trim_end(Str text, const char *set)
{
    while (text.len > 0 && ascii_is_any(text.ptr[text.len - 1], set))
        text.len--;
    return text;
}

int str_compare(Str a, Str b)
{
    int order = a.len && b.len ? memcmp(a.ptr, b.ptr, MIN(a.len, b.len)) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

bool str_equal_nocase(Str a, Str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (ascii_lower(a.ptr[i]) != ascii_lower(b.ptr[i]))
            return false;
    return true;
}

bool str_starts(Str text, Str prefix)
{
    return str_equal(str_slice(text, 0, prefix.len), prefix);
}

bool str_starts_nocase(Str text, Str prefix)
{
    return str_equal_nocase(str_slice(text, 0, prefix.len), prefix);
}

bool str_ends(Str text, Str suffix)
{
    return text.len >= suffix.len && str_equal(str_skip(text, text.len - suffix.len), suffix);
}

bool str_ends_nocase(Str text, Str suffix)
{
    return text.len >= suffix.len &&
           str_equal_nocase(str_skip(text, text.len - suffix.len), suffix);
}

bool str_contains(Str text, Str needle)
{
    return str_find(text, needle) != STR_NOT_FOUND;
}

bool str_contains_nocase(Str text, Str needle)
{
    return str_find_nocase(text, needle) != STR_NOT_FOUND;
}

size_t str_find(Str text, Str needle)
{
    if (needle.len == 0)
        return 0;
    if (text.len < needle.len)
        return STR_NOT_FOUND;
    const char *match = memmem(text.ptr, text.len, needle.ptr, needle.len);
    return match ? (size_t)(match - text.ptr) : STR_NOT_FOUND;
}

size_t str_find_nocase(Str text, Str needle)
{
    for (size_t i = 0; i + needle.len <= text.len; i++)
        if (str_equal_nocase(str_slice(text, i, i + needle.len), needle))
            return i;
    return STR_NOT_FOUND;
}

size_t str_find_last(Str text, char byte)
{
    for (size_t i = text.len; i-- > 0;)
        if (text.ptr[i] == byte)
            return i;
    return STR_NOT_FOUND;
}

bool str_take_prefix(Str *text, Str prefix)
{
    if (!str_starts_nocase(*text, prefix))
        return false;
    *text = str_skip(*text, prefix.len);
    return true;
}

Str str_cut(Str *rest, char separator)
{
    size_t found = str_find(*rest, (Str){&separator, 1});
    size_t end = MIN(found, rest->len);
    Str piece = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, end + 1);
    return piece;
}

bool str_to_int(Str text, int64_t *value)
{
    bool negative = str_take_prefix(&text, S("-"));
    if (text.len == 0)
        return false;
    int64_t magnitude = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!ascii_is_digit(text.ptr[i]))
            return false;
        int digit = text.ptr[i] - '0';
        magnitude = magnitude > (INT64_MAX - digit) / 10 ? INT64_MAX : magnitude * 10 + digit;
    }
    *value = negative ? -magnitude : magnitude;
    return true;
}

int str_lookup(Str name, const char *const *names, size_t count)
{
    char initial = ascii_lower(str_first(name));
    for (size_t i = 0; i < count; i++)
        if (names[i] && ascii_lower(names[i][0]) == initial &&
            str_equal_nocase(name, str_from(names[i])))
            return (int)i;
    return -1;
}

/* FNV-1a. */
uint64_t str_hash(Str text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.ptr[i]) * UINT64_C(0x100000001b3);
    return hash;
}

Str str_copy(Arena *arena, Str text)
{
    char *copy = NEW_ARRAY(arena, char, text.len + 1);
    if (text.len)
        memcpy(copy, text.ptr, text.len);
    return (Str){copy, text.len};
}

Str str_lower(Arena *arena, Str text)
{
    char *lower = NEW_ARRAY(arena, char, text.len + 1);
    for (size_t i = 0; i < text.len; i++)
        lower[i] = ascii_lower(text.ptr[i]);
    return (Str){lower, text.len};
}

Str str_join(Arena *arena, const Strs *parts, Str separator)
{
    Buf joined = buf_new(arena);
    for (size_t i = 0; i < parts->count; i++) {
        if (i > 0)
            buf_add(&joined, separator);
        buf_add(&joined, parts->items[i]);
    }
    return buf_str(&joined);
}

Str str_format(Arena *arena, const char *format, ...)
{
    Buf text = buf_new(arena);
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    return buf_str(&text);
}

const char *str_c(Arena *arena, Str text)
{
    return str_copy(arena, text).ptr;
}
