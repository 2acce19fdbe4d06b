/* Unicode over UTF-8 strings, on utf8proc. A byte that is not valid UTF-8 reads as U+FFFD. */
#ifndef LECTERN_BASE_UTF8_H
#define LECTERN_BASE_UTF8_H

#include "base/buf.h"
#include "base/str.h"
#include "base/system.h"

/* A Unicode code point. */
typedef int32_t Rune;

enum {
    UTF8_MAX_BYTES = 4,
    RUNE_REPLACEMENT = 0xFFFD,
};

/* Reads the character at `*offset`, which must be inside the text, and steps past it. */
Rune utf8_next(Str text, size_t *offset);

/* Reads the character that ends at `*offset`, which must be above 0, and steps back over it. */
Rune utf8_previous(Str text, size_t *offset);

/* The first or last character; 0 when the text is empty. */
Rune utf8_first(Str text);
Rune utf8_last(Str text);

void utf8_add(Buf *buf, Rune rune);
size_t utf8_length(Str text);
bool utf8_is_valid(Str text);

/* The longest prefix of whole characters in `max_bytes`. */
Str utf8_prefix(Str text, size_t max_bytes);

/* The place of a character in a set such as U"±×÷", or -1. */
int rune_index(Rune rune, const char32_t *set);

static inline bool rune_is_any(Rune rune, const char32_t *set)
{
    return rune_index(rune, set) >= 0;
}

bool rune_is_letter(Rune rune);
bool rune_is_upper(Rune rune);
bool rune_is_lower(Rune rune);
bool rune_is_digit(Rune rune);
bool rune_is_alnum(Rune rune);
bool rune_is_mark(Rune rune);
bool rune_is_space(Rune rune);

/* Han, kana or Hangul. */
bool rune_is_cjk(Rune rune);

/* Text that is safe to print and to put in JSON: valid UTF-8, with no control characters but tab
 * and newline. The others become U+FFFD, except that CR, CRLF and form feed become a newline.
 * Returns `text` itself when it is so already. */
Str utf8_sanitize(Arena *arena, Str text);

/* Sanitized text on one line: trimmed, and each run of white space made one space. */
Str utf8_collapse_spaces(Arena *arena, Str text);

/* A key for comparing names and titles: lower case, without accents or ligatures, and with one
 * space for each run of anything but letters and digits. "Über-ﬁtting!" gives "uber fitting". */
Str utf8_fold(Arena *arena, Str text);

/* The same key with no spaces at all. */
Str utf8_squash(Arena *arena, Str text);

#endif
