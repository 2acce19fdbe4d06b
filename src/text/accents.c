/* utf8proc does the work, and to compose it is shown only the letters that have marks. */
#include "text/accents.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    FIRST_MARK_BYTE = 0xCC, /* no mark starts with a lower one */
    FIRST_JAMO_VOWEL = 0x1160,
    LAST_JAMO = 0x11FF,
    LONGEST_CLUSTER = 64, /* bytes; utf8proc sorts the marks of one in quadratic time */
};

static Str normalize(Arena *arena, Str text, utf8proc_option_t form)
{
    utf8proc_uint8_t *bytes = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, &bytes,
                     form | UTF8PROC_STABLE);
    Str normal = size > 0 ? (Str){(const char *)bytes, (size_t)size} : text;
    normal = str_equal(normal, text) ? text : str_copy(arena, normal);
    free(bytes);
    return normal;
}

static size_t skip_marks(Str text, size_t at)
{
    for (size_t next = at; next < text.len; at = next) {
        Rune rune = utf8_next(text, &next);
        if (!rune_is_mark(rune) && (rune < FIRST_JAMO_VOWEL || rune > LAST_JAMO))
            break;
    }
    return at;
}

Str accents_compose(Arena *arena, Str text)
{
    Buf composed = buf_new(arena);
    size_t copied = 0;
    for (size_t at = 1; at < text.len; at++) {
        size_t end = (unsigned char)text.ptr[at] < FIRST_MARK_BYTE ? at : skip_marks(text, at);
        if (end == at)
            continue;
        size_t letter = at;
        bool may_join =
            rune_is_letter(utf8_previous(text, &letter)) && end - letter <= LONGEST_CLUSTER;
        Str cluster = str_slice(text, letter, end);
        Str joined = may_join ? normalize(arena, cluster, UTF8PROC_COMPOSE) : cluster;
        if (joined.len < cluster.len) {
            buf_reserve(&composed, text.len - copied);
            buf_add(&composed, str_slice(text, copied, letter));
            buf_add(&composed, joined);
            copied = end;
        }
        at = end;
    }
    if (copied == 0)
        return text;
    buf_add(&composed, str_skip(text, copied));
    return buf_str(&composed);
}

Str accents_decompose(Arena *arena, Str text)
{
    return normalize(arena, text, UTF8PROC_DECOMPOSE);
}
