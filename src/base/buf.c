/* A buffer at least doubles when it is full, and keeps one spare byte for the NUL. */
#include "base/buf.h"

#include "base/spare.h"

#include <stdio.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 32,
    SHORT_TEXT_SIZE = 256, /* what is longer is formatted twice, first to measure it */
};

Buf buf_new(Arena *arena)
{
    return (Buf){.arena = arena};
}

void buf_reserve(Buf *buf, size_t count)
{
    size_t needed = buf->len + count + 1;
    if (buf->ptr && needed <= buf->capacity) {
        SPARE_ALLOW(buf->ptr + buf->len, count + 1); /* the caller may fill it itself */
        return;
    }
    size_t doubled = MAX(2 * buf->capacity, (size_t)FIRST_CAPACITY);
    buf->capacity = MAX(needed, doubled);
    buf->ptr = arena_grow(buf->arena, buf->ptr, buf->len, buf->capacity);
}

/* Lengthens the buffer and returns the new bytes, for the caller to fill. */
static char *extend(Buf *buf, size_t count)
{
    if (buf->len + count >= buf->capacity) {
        buf_reserve(buf, count);
        SPARE_FORBID(buf->ptr + buf->len, buf->capacity - buf->len);
    }
    char *start = buf->ptr + buf->len;
    SPARE_ALLOW(start, count + 1);
    buf->len += count;
    buf->ptr[buf->len] = '\0';
    return start;
}

void buf_add(Buf *buf, Str text)
{
    if (text.len)
        memcpy(extend(buf, text.len), text.ptr, text.len);
}

void buf_add_char(Buf *buf, char byte)
{
    *extend(buf, 1) = byte;
}

void buf_repeat(Buf *buf, char byte, size_t count)
{
    memset(extend(buf, count), byte, count);
}

void buf_format(Buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vformat(buf, format, args);
    va_end(args);
}

void buf_vformat(Buf *buf, const char *format, va_list args)
{
    char short_text[SHORT_TEXT_SIZE];
    va_list first_try;
    va_copy(first_try, args);
    int len = vsnprintf(short_text, sizeof short_text, format, first_try);
    va_end(first_try);
    if (len >= SHORT_TEXT_SIZE)
        (void)vsnprintf(extend(buf, (size_t)len), (size_t)len + 1, format, args);
    else if (len > 0)
        buf_add(buf, (Str){short_text, (size_t)len});
}

void buf_add_part(Buf *buf, Str separator, Str text)
{
    if (buf->len && text.len)
        buf_add(buf, separator);
    buf_add(buf, text);
}

void buf_truncate(Buf *buf, size_t len)
{
    if (len >= buf->len)
        return;
    buf->len = len;
    buf->ptr[len] = '\0';
}

Str buf_str(const Buf *buf)
{
    return buf->ptr ? (Str){buf->ptr, buf->len} : S("");
}
