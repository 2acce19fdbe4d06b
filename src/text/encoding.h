/* From bytes in any encoding to UTF-8, found as browsers find it: the byte order mark, then the
 * charset in the declared type, then a <meta> or an XML declaration, and last uchardet's guess. */
#ifndef LECTERN_TEXT_ENCODING_H
#define LECTERN_TEXT_ENCODING_H

#include "base/str.h"

typedef struct {
    Str text;             /* sanitized (see utf8_sanitize), with its accents composed */
    const char *encoding; /* iconv's name for what the bytes were read as */
    size_t replaced;      /* how often bytes that meant nothing in it became U+FFFD */
} Decoded;

/* `content_type` is a whole header value, such as "text/html; charset=latin1", and may be empty.
 * A <meta> counts only in bytes that start with markup. Byte order marks, a terminal's colour
 * codes and padding at the end are left out. */
Decoded encoding_decode(Arena *arena, Str bytes, Str content_type);

/* Whether the bytes are UTF-16 or UTF-32, in which a zero byte is no sign of a binary file. */
bool encoding_is_wide(Str bytes, Str content_type);

#endif
