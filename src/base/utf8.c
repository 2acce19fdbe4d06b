/* ASCII is handled inline, since it is most of every document; the rest goes to utf8proc. */
#include "base/utf8.h"

#include <utf8proc.h>

enum {
    ASCII_END = 0x80,
    DELETE = 0x7F,
    LAST_C1_CONTROL = 0x9F,
    LONGEST_DECOMPOSITION = 32,
};

static const struct {
    Rune first, last;
} CJK_RANGES[] = {
    {0x1100, 0x11FF},   /* Hangul jamo */
    {0x3040, 0x30FF},   /* hiragana and katakana */
    {0x3400, 0x4DBF},   /* Han, extension A */
    {0x4E00, 0x9FFF},   /* Han */
    {0xAC00, 0xD7AF},   /* Hangul syllables */
    {0xF900, 0xFAFF},   /* Han, compatibility forms */
    {0xFF66, 0xFF9F},   /* half-width katakana */
    {0x20000, 0x323AF}, /* Han, later extensions */
};

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static Rune decode_sequence(Str text, size_t *offset)
{
    Rune rune = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.ptr + *offset,
                                             (utf8proc_ssize_t)(text.len - *offset), &rune);
    *offset += size > 0 ? (size_t)size : 1;
    return size > 0 ? rune : -1;
}

/* Like utf8_next, but gives -1 for an invalid byte. */
static inline Rune decode(Str text, size_t *offset)
{
    unsigned char byte = (unsigned char)text.ptr[*offset];
    if (byte >= ASCII_END)
        return decode_sequence(text, offset);
    ++*offset;
    return byte;
}

Rune utf8_next(Str text, size_t *offset)
{
    Rune rune = decode(text, offset);
    return rune < 0 ? RUNE_REPLACEMENT : rune;
}

Rune utf8_previous(Str text, size_t *offset)
{
    size_t start = *offset - 1;
    if ((unsigned char)text.ptr[start] < ASCII_END)
        return (unsigned char)text.ptr[--*offset];
    while (start > 0 && *offset - start < UTF8_MAX_BYTES && is_continuation(text.ptr[start]))
        start--;
    size_t end = start;
    Rune rune = utf8_next(text, &end);
    bool whole = end == *offset;
    *offset = whole ? start : *offset - 1;
    return whole ? rune : RUNE_REPLACEMENT;
}

Rune utf8_first(Str text)
{
    size_t offset = 0;
    return text.len ? utf8_next(text, &offset) : 0;
}

Rune utf8_last(Str text)
{
    size_t offset = text.len;
    return text.len ? utf8_previous(text, &offset) : 0;
}

void utf8_add(Buf *buf, Rune rune)
{
    if (rune >= 0 && rune < ASCII_END) {
        buf_add_char(buf, (char)rune);
        return;
    }
    utf8proc_uint8_t bytes[UTF8_MAX_BYTES];
    Rune valid = utf8proc_codepoint_valid(rune) ? rune : RUNE_REPLACEMENT;
    buf_add(buf, (Str){(const char *)bytes, (size_t)utf8proc_encode_char(valid, bytes)});
}

size_t utf8_length(Str text)
{
    size_t length = 0;
    for (size_t i = 0; i < text.len; i++)
        length += !is_continuation(text.ptr[i]);
    return length;
}

bool utf8_is_valid(Str text)
{
    for (size_t at = 0; at < text.len;)
        if (decode(text, &at) < 0)
            return false;
    return true;
}

Str utf8_prefix(Str text, size_t max_bytes)
{
    while (max_bytes > 0 && max_bytes < text.len && is_continuation(text.ptr[max_bytes]))
        max_bytes--;
    return str_slice(text, 0, max_bytes);
}

static bool in_categories(Rune rune, utf8proc_category_t first, utf8proc_category_t last)
{
    utf8proc_category_t category = utf8proc_category(rune);
    return category >= first && category <= last;
}

int rune_index(Rune rune, const char32_t *set)
{
    for (int i = 0; set[i]; i++)
        if ((Rune)set[i] == rune)
            return i;
    return -1;
}

bool rune_is_letter(Rune rune)
{
    return rune < ASCII_END ? ascii_is_alpha((char)rune)
                            : in_categories(rune, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool rune_is_upper(Rune rune)
{
    return rune < ASCII_END ? ascii_is_upper((char)rune)
                            : utf8proc_category(rune) == UTF8PROC_CATEGORY_LU;
}

bool rune_is_lower(Rune rune)
{
    return rune < ASCII_END ? ascii_is_lower((char)rune)
                            : utf8proc_category(rune) == UTF8PROC_CATEGORY_LL;
}

bool rune_is_digit(Rune rune)
{
    return rune < ASCII_END ? ascii_is_digit((char)rune)
                            : utf8proc_category(rune) == UTF8PROC_CATEGORY_ND;
}

bool rune_is_alnum(Rune rune)
{
    return rune_is_letter(rune) || rune_is_digit(rune);
}

bool rune_is_mark(Rune rune)
{
    return rune >= ASCII_END && in_categories(rune, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool rune_is_space(Rune rune)
{
    return rune < ASCII_END ? ascii_is_space((char)rune)
                            : in_categories(rune, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool rune_is_cjk(Rune rune)
{
    for (size_t i = 0; i < COUNT_OF(CJK_RANGES) && rune >= CJK_RANGES[i].first; i++)
        if (rune <= CJK_RANGES[i].last)
            return true;
    return false;
}

static bool is_printable(Rune rune)
{
    return rune == '\t' || rune == '\n' || (rune >= ' ' && rune < DELETE) || rune > LAST_C1_CONTROL;
}

static bool is_all_printable(Str text)
{
    for (size_t at = 0; at < text.len;)
        if (!is_printable(decode(text, &at)))
            return false;
    return true;
}

Str utf8_sanitize(Arena *arena, Str text)
{
    if (is_all_printable(text))
        return text;
    Buf clean = buf_new(arena);
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        if (rune == '\r' && str_first(str_skip(text, at)) == '\n')
            continue;
        if (rune == '\r' || rune == '\f' || rune == '\v')
            rune = '\n';
        utf8_add(&clean, is_printable(rune) ? rune : RUNE_REPLACEMENT);
    }
    return buf_str(&clean);
}

Str utf8_collapse_spaces(Arena *arena, Str text)
{
    Buf line = buf_new(arena);
    buf_reserve(&line, text.len);
    size_t word = 0;
    for (size_t at = 0; at < text.len;) {
        size_t end = at;
        if (rune_is_space(utf8_next(text, &at))) {
            buf_add_part(&line, S(" "), str_slice(text, word, end));
            word = at;
        }
    }
    buf_add_part(&line, S(" "), str_skip(text, word));
    return utf8_sanitize(arena, buf_str(&line));
}

/* Writes the lower-case, accent-free characters that `rune` stands for; returns how many. */
static size_t plain_form(Rune rune, Rune plain[static LONGEST_DECOMPOSITION])
{
    if (rune < ASCII_END || rune_is_cjk(rune)) {
        plain[0] = rune < ASCII_END ? ascii_lower((char)rune) : rune;
        return 1;
    }
    utf8proc_option_t options = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                UTF8PROC_STRIPMARK | UTF8PROC_IGNORE;
    int boundary = 0;
    utf8proc_ssize_t count =
        utf8proc_decompose_char(rune, plain, LONGEST_DECOMPOSITION, options, &boundary);
    return count > 0 && count <= LONGEST_DECOMPOSITION ? (size_t)count : 0;
}

static Str fold(Arena *arena, Str text, Str separator)
{
    Buf key = buf_new(arena);
    buf_reserve(&key, text.len);
    bool between_words = false;
    for (size_t at = 0; at < text.len;) {
        Rune plain[LONGEST_DECOMPOSITION];
        size_t count = plain_form(utf8_next(text, &at), plain);
        for (size_t i = 0; i < count; i++) {
            bool kept = rune_is_alnum(plain[i]);
            if (kept && between_words && key.len)
                buf_add(&key, separator);
            if (kept)
                utf8_add(&key, plain[i]);
            between_words = !kept;
        }
    }
    return buf_str(&key);
}

Str utf8_fold(Arena *arena, Str text)
{
    return fold(arena, text, S(" "));
}

Str utf8_squash(Arena *arena, Str text)
{
    return fold(arena, text, S(""));
}
