/* Errors are plain values, so they outlive the arena of the work that failed. */
#undef _GNU_SOURCE /* for the POSIX strerror_r */
#define _POSIX_C_SOURCE 200809L

#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ERRNO_TEXT_SIZE = 128
};

void error_set(Error *err, ErrorKind kind, const char *format, ...)
{
    char message[ERROR_MESSAGE_SIZE + UTF8_MAX_BYTES];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(message, sizeof message, format, args);
    va_end(args);

    Str kept = utf8_prefix(str_from(message), ERROR_MESSAGE_SIZE - 1);
    memcpy(err->message, message, kept.len);
    err->message[kept.len] = '\0';
    err->kind = kind;
}

const char *error_describe_errno(Arena *arena, int code)
{
    char *text = NEW_ARRAY(arena, char, ERRNO_TEXT_SIZE);
    return strerror_r(code, text, ERRNO_TEXT_SIZE) == 0 ? text : "unknown error";
}
