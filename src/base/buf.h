/* A string under construction, in an arena. Its bytes always end in a NUL. */
#ifndef LECTERN_BASE_BUF_H
#define LECTERN_BASE_BUF_H

#include "base/str.h"

#include <stdarg.h>

typedef struct {
    Arena *arena;
    char *ptr;
    size_t len;
    size_t capacity;
} Buf;

Buf buf_new(Arena *arena);

void buf_add(Buf *buf, Str text);
void buf_add_char(Buf *buf, char byte);
void buf_repeat(Buf *buf, char byte, size_t count);
void buf_format(Buf *buf, const char *format, ...) PRINTF_LIKE(2);
void buf_vformat(Buf *buf, const char *format, va_list args) __attribute__((format(printf, 2, 0)));

/* Adds `separator` unless the buffer is empty, then `text`. Empty text adds nothing. */
void buf_add_part(Buf *buf, Str separator, Str text);

/* Makes room for `count` more bytes, so that adding them moves nothing. */
void buf_reserve(Buf *buf, size_t count);

/* Keeps the first `len` bytes. */
void buf_truncate(Buf *buf, size_t len);

/* The bytes so far. They stay valid, and change only if the buffer is truncated. */
Str buf_str(const Buf *buf);

#endif
