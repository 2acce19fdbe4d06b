/* A function that can fail takes an `Error *` last and returns false or NULL. The message is for
 * the user: whole sentences that say what happened and what to try. */
#ifndef LECTERN_BASE_ERROR_H
#define LECTERN_BASE_ERROR_H

#include "base/str.h"

typedef enum {
    ERROR_NONE,
    ERROR_USAGE,       /* an argument, flag or setting is wrong */
    ERROR_NOT_FOUND,   /* no such file, page, section or stored document */
    ERROR_BAD_INPUT,   /* the bytes cannot be read as a document; trying again will not help */
    ERROR_LIMIT,       /* a size or nesting limit was passed */
    ERROR_REFUSED,     /* the address guard or the folder list forbids it */
    ERROR_UNREACHABLE, /* no connection could be made, or it broke */
    ERROR_TIMEOUT,     /* a deadline passed */
    ERROR_SERVICE,     /* a server answered with a failure, which may pass */
    ERROR_NOT_TRIED,   /* a server has asked to be left alone, so it was not asked */
    ERROR_STORE,       /* the library cannot be opened, read or written */
    ERROR_SYSTEM,      /* the operating system or the installation failed us */
    ERROR_CANCELLED,   /* the caller lost interest */
} ErrorKind;

enum {
    ERROR_MESSAGE_SIZE = 4096
};

typedef struct {
    ErrorKind kind;
    char message[ERROR_MESSAGE_SIZE];
} Error;

/* Fills `err`. The arguments may include its old message, to put that in context. A message that
 * is too long is cut at a character boundary. */
void error_set(Error *err, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);

/* For `return FAIL(err, ERROR_LIMIT, "…");` in a function that returns bool. */
#define FAIL(err, kind, ...) (error_set((err), (kind), __VA_ARGS__), false)

/* The system's words for an errno value; safe in threads. */
const char *error_describe_errno(Arena *arena, int code);

#endif
