/* Text is cut before it is escaped, so no escape is cut in two. */
#include "tools/reply/echo.h"

#include "base/utf8.h"
#include "writers/inline.h"

enum {
    MISSING_WORDS_SHOWN = 5,
    MISSING_WORD_BYTES = 24,
};

Str echo_plain(Arena *arena, Str text, size_t most_bytes)
{
    Str line = utf8_collapse_spaces(arena, text);
    Str kept = utf8_prefix(line, most_bytes);
    return str_format(arena, "%.*s%s", STR_ARG(kept), kept.len < line.len ? "…" : "");
}

Str echo_escaped(Arena *arena, Str text, size_t most_bytes)
{
    Buf escaped = buf_new(arena);
    inline_write_text(&escaped, echo_plain(arena, text, most_bytes), PLACE_MID_LINE);
    return buf_str(&escaped);
}

Str echo_missing_words(Arena *arena, const Strs *words)
{
    Buf list = buf_new(arena);
    for (size_t i = 0; i < MIN(words->count, (size_t)MISSING_WORDS_SHOWN); i++) {
        buf_add(&list, i ? S(", ") : S(" Words not found: "));
        buf_add(&list, echo_escaped(arena, words->items[i], MISSING_WORD_BYTES));
    }
    if (list.len)
        buf_add(&list, words->count > MISSING_WORDS_SHOWN ? S(" and more.") : S("."));
    return buf_str(&list);
}

Str echo_passage(Arena *arena, const Passage *passage)
{
    Block sentence = block_slice(arena, passage->block, passage->start, passage->end);
    Spans kept = {0};
    VEC_EACH (const Span, span, &sentence.spans)
        if (span->type == SPAN_MATH || span->type == SPAN_STRUCK || span->type == SPAN_UNSURE)
            VEC_PUSH(arena, &kept, *span);
    sentence.spans = kept;
    Buf text = buf_new(arena);
    inline_write(&text, &sentence, 0, sentence.text.len, PLACE_MID_LINE);
    return utf8_collapse_spaces(arena, buf_str(&text));
}
