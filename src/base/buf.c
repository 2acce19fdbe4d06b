/* A buffer at least doubles when it is full, and keeps one spare byte for the NUL. */
#include "base/buf.h"

#include <stdio.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 32
};

Buf buf_new(Arena *arena)
{
    return (Buf){.arena = arena};
}

void buf_reserve(Buf *buf, size_t count)
{
    size_t needed = buf->len + count + 1;
    if (buf->ptr && needed <= buf->capacity)
        return;
    size_t doubled = MAX(2 * buf->capacity, (size_t)FIRST_CAPACITY);
    buf->capacity = MAX(needed, doubled);
    buf->ptr = arena_grow(buf->arena, buf->ptr, buf->len, buf->capacity);
}

/* Lengthens the buffer and returns the new bytes, for the caller to fill. */
static char *extend(Buf *buf, size_t count)
{
    buf_reserve(buf, count);
    char *start = buf->ptr + buf->len;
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
    va_list measured;
    va_copy(measured, args);
    int len = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (len > 0)
        (void)vsnprintf(extend(buf, (size_t)len), (size_t)len + 1, format, args);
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
