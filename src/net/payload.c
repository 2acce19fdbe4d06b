/* Values are counted before jansson builds any. Text is mended only once jansson has refused it. */
#include "net/payload.h"

#include "base/buf.h"

enum {
    MOST_ANSWER_VALUES = 250 * 1000,
    ESCAPE_BYTES = 6, /* \uD83D */
};

typedef struct {
    size_t values;
    size_t len; /* up to the bracket that closes the first, or else all */
} Extent;

/* Each value but the first follows a comma or an opening bracket that is outside any string. */
static Extent measure(Str json)
{
    Extent extent = {.len = json.len};
    size_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < extent.len; i++) {
        char byte = json.ptr[i];
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += byte == '\\';
        } else if (byte == ',' || byte == '[' || byte == '{') {
            extent.values++;
            depth += byte != ',';
        } else if ((byte == ']' || byte == '}') && depth > 0 && --depth == 0) {
            extent.len = i + 1;
        }
    }
    return extent;
}

/* Whether `text` starts with the escape of a code from D000 up whose next digit is in `digits`. */
static bool starts_surrogate(Str text, const char *digits)
{
    return text.len >= ESCAPE_BYTES &&
           (str_take_prefix(&text, S("\\ud")) || str_take_prefix(&text, S("\\uD"))) &&
           ascii_is_any(ascii_lower(str_first(text)), digits);
}

static Str without_lone_surrogates(Arena *arena, Str json)
{
    Buf mended = buf_new(arena);
    buf_reserve(&mended, json.len);
    while (json.len) {
        size_t count = str_find(json, S("\\"));
        if (count > 0) {
            buf_add(&mended, str_slice(json, 0, count));
        } else if (starts_surrogate(json, "89ab") &&
                   starts_surrogate(str_skip(json, ESCAPE_BYTES), "cdef")) {
            count = (size_t)2 * ESCAPE_BYTES;
            buf_add(&mended, str_slice(json, 0, count));
        } else if (starts_surrogate(json, "89abcdef")) {
            count = ESCAPE_BYTES;
            buf_add(&mended, S("\\uFFFD"));
        } else {
            count = S("\\n").len;
            buf_add(&mended, str_slice(json, 0, count));
        }
        json = str_skip(json, count);
    }
    return buf_str(&mended);
}

static json_t *load(Str text, json_error_t *fault)
{
    return json_loadb(text.ptr ? text.ptr : "", text.len, JSON_DECODE_ANY | JSON_ALLOW_NUL, fault);
}

json_t *payload_parse(Arena *arena, Str text, size_t most_values, Error *err)
{
    if (text.len > most_values && measure(text).values > most_values) {
        error_set(err, ERROR_LIMIT, "It has more than the limit of %zu JSON values.", most_values);
        return NULL;
    }
    json_error_t fault;
    json_t *value = load(text, &fault);
    if (!value && str_contains_nocase(text, S("\\ud"))) {
        Arena *scratch = arena_new();
        value = load(without_lone_surrogates(scratch, text), &fault);
        arena_free(scratch);
    }
    if (!value)
        error_set(err, ERROR_BAD_INPUT, "It is not JSON in UTF-8: %s.", fault.text);
    return json_own(arena, value);
}

json_t *payload_parse_answer(Arena *arena, Str text)
{
    Error ignored;
    return payload_parse(arena, text, MOST_ANSWER_VALUES, &ignored);
}

json_t *payload_parse_start(Arena *arena, Str text)
{
    return payload_parse_answer(arena, str_slice(text, 0, measure(text).len));
}
