/* Changes that leave an input well formed. libFuzzer's own nearly always break XML or JSON, and so
 * stop at the library that parses it. These work on a piece of the input: an element, a JSON value,
 * or else a line. It is dropped, repeated or replaced, or the text in it is changed. */
#include "base/str.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most, unsigned seed);

enum {
    ROOM_TO_GROW = 64,
    MOST_COPIES = 40,
};

typedef struct {
    size_t start, end;
} Range;

typedef enum {
    SYNTAX_LINES,
    SYNTAX_MARKUP,
    SYNTAX_JSON,
} Syntax;

static size_t roll(uint64_t *state, size_t bound)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (size_t)(*state >> 33U) % bound;
}

static Syntax syntax_of(Str text)
{
    if (str_first(text) == '<')
        return SYNTAX_MARKUP;
    return str_first(text) == '{' || str_starts(text, S("[{")) ? SYNTAX_JSON : SYNTAX_LINES;
}

/* The longest run around `at` that has none of these bytes. */
static Range run_at(Str text, size_t at, const char *stops)
{
    Range run = {at, at};
    while (run.start > 0 && !ascii_is_any(text.ptr[run.start - 1], stops))
        run.start--;
    while (run.end < text.len && !ascii_is_any(text.ptr[run.end], stops))
        run.end++;
    return run;
}

static Range element_after(Str text, size_t at)
{
    while (at + 1 < text.len && !(text.ptr[at] == '<' && ascii_is_alpha(text.ptr[at + 1])))
        at++;
    int depth = 0;
    for (size_t i = at; i + 1 < text.len; i++) {
        if (text.ptr[i] == '<')
            depth += ascii_is_alpha(text.ptr[i + 1]) - (text.ptr[i + 1] == '/');
        depth -= text.ptr[i] == '/' && text.ptr[i + 1] == '>';
        if (text.ptr[i + 1] == '>' && depth <= 0)
            return (Range){at, i + 2};
    }
    return (Range){at, at};
}

static Range value_after(Str text, size_t at)
{
    while (at > 0 && at < text.len && !str_ends(str_slice(text, 0, at), S("\":")) &&
           text.ptr[at - 1] != '[')
        at++;
    int depth = 0;
    bool in_string = false;
    size_t end = at;
    for (; end < text.len; end++) {
        char c = text.ptr[end];
        in_string ^= c == '"';
        end += in_string && c == '\\';
        if (in_string)
            continue;
        if (depth == 0 && ascii_is_any(c, ",]}"))
            break;
        depth += ascii_is_any(c, "[{") - ascii_is_any(c, "]}");
    }
    return (Range){at, MIN(end, text.len)};
}

static Range any_piece(Str text, uint64_t *state)
{
    size_t at = roll(state, text.len + 1);
    if (syntax_of(text) == SYNTAX_MARKUP)
        return element_after(text, at);
    if (syntax_of(text) == SYNTAX_JSON)
        return value_after(text, at);
    Range line = run_at(text, at, "\n");
    return (Range){line.start, MIN(line.end + 1, text.len)};
}

/* Puts `part`, which may lie in the data, in place of a range, if there is room. */
static size_t splice(uint8_t *data, size_t size, size_t most, Range range, Str part)
{
    size_t new_size = size - (range.end - range.start) + part.len;
    if (new_size > most)
        return size;
    Arena *arena = arena_new();
    part = str_copy(arena, part);
    memmove(data + range.start + part.len, data + range.end, size - range.end);
    memcpy(data + range.start, part.ptr, part.len);
    arena_free(arena);
    return new_size;
}

/* A text, a value, a line or a word. */
static Range any_run(Str text, uint64_t *state)
{
    const char *stops = syntax_of(text) == SYNTAX_LINES ? "\n" : "<>\"{}";
    return run_at(text, roll(state, text.len + 1), roll(state, 3) ? stops : " \n<>\":,{}");
}

static size_t change_text(uint8_t *data, size_t size, size_t most, uint64_t *state)
{
    Range run = any_run((Str){(const char *)data, size}, state);
    size_t len = run.end - run.start;
    Arena *arena = arena_new();
    uint8_t *copy = NEW_ARRAY(arena, uint8_t, len + ROOM_TO_GROW);
    memcpy(copy, data + run.start, len);
    len = LLVMFuzzerMutate(copy, len, len + ROOM_TO_GROW);
    size = splice(data, size, most, run, (Str){(const char *)copy, len});
    arena_free(arena);
    return size;
}

/* Whether a text, an attribute's value, a JSON string or a word ends before the byte at `at`. */
static bool ends_value(Str text, size_t at)
{
    Str rest = str_skip(text, at);
    if (syntax_of(text) == SYNTAX_LINES)
        return ascii_is_space(str_first(rest));
    return str_starts(rest, S("</")) ||
           (str_first(rest) == '"' && ascii_is_any(str_first(str_skip(rest, 1)), " />,]}"));
}

/* Adds the same few bytes to many values, since one field in a hundred may be the careless one. */
static size_t spread_text(uint8_t *data, size_t size, size_t most, uint64_t *state)
{
    uint8_t bytes[ROOM_TO_GROW] = {'a'};
    Str part = {(const char *)bytes, LLVMFuzzerMutate(bytes, 1, sizeof bytes)};
    for (size_t at = size; at-- > 1;)
        if (ends_value((Str){(const char *)data, size}, at) && roll(state, 4) == 0)
            size = splice(data, size, most, (Range){at, at}, part);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    uint64_t state = seed;
    Str text = {(const char *)data, size};
    Range piece = any_piece(text, &state);
    Range other = any_piece(text, &state);
    Range before = {piece.start, piece.start};
    Str copy = str_slice(text, other.start, other.end);
    bool is_json = syntax_of(text) == SYNTAX_JSON;
    switch (size > most ? 0 : roll(&state, 10)) {
    case 0:
        return LLVMFuzzerMutate(data, size, most);
    case 1:
        return splice(data, size, most, piece, is_json ? S("null") : S(""));
    case 2:
        return splice(data, size, most, piece, copy);
    case 3:
        return splice(data, size, most, is_json ? piece : before, copy);
    case 4:
        copy = str_slice(text, piece.start, piece.end + is_json); /* with a value's comma */
        for (size_t left = 1 + roll(&state, 1 + roll(&state, MOST_COPIES)); left; left--)
            size = splice(data, size, most, before, copy);
        return size;
    case 5:
        return spread_text(data, size, most, &state);
    default:
        return change_text(data, size, most, &state);
    }
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most, unsigned seed)
{
    uint64_t state = seed;
    size = MIN(size, most);
    memcpy(out, data, size);
    Str donor = {(const char *)other, other_size};
    Range gift = any_piece(donor, &state);
    Range place = any_piece((Str){(const char *)out, size}, &state);
    if (syntax_of(donor) != SYNTAX_JSON && roll(&state, 2))
        place.end = place.start;
    return splice(out, size, most, place, str_slice(donor, gift.start, gift.end));
}
