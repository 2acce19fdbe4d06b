/* A sentence ends at a stop that is followed by a space and a capital. */
#include "text/sentences.h"

#include "base/utf8.h"

size_t sentence_end(Str text, size_t start)
{
    for (size_t at = start; at + 2 < text.len; at++)
        if (ascii_is_any(text.ptr[at], ".?!") && ascii_is_space(text.ptr[at + 1]) &&
            rune_is_upper(utf8_first(str_skip(text, at + 2))))
            return at + 2;
    return text.len;
}
