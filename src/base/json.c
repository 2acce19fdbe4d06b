/* jansson counts references; an arena holds one and drops it when it is freed. */
#include "base/json.h"

#include "base/buf.h"
#include "base/utf8.h"

static void release(void *value)
{
    json_decref(value);
}

json_t *json_own(Arena *arena, json_t *value)
{
    if (value)
        arena_defer(arena, release, value);
    return value;
}

json_t *json_parse(Arena *arena, Str text)
{
    return json_own(arena, json_loadb(text.ptr, text.len, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL));
}

static int collect(const char *bytes, size_t size, void *buf)
{
    buf_add(buf, (Str){bytes, size});
    return 0;
}

Str json_print(Arena *arena, const json_t *value)
{
    Buf text = buf_new(arena);
    (void)json_dump_callback(value, collect, &text, JSON_COMPACT | JSON_ENCODE_ANY);
    return buf_str(&text);
}

Str json_str(const json_t *value)
{
    return (Str){json_string_value(value), json_string_length(value)};
}

Str json_member_str(const json_t *object, const char *key)
{
    return json_str(json_object_get(object, key));
}

json_t *json_from_str(Str text)
{
    json_t *value = json_stringn(text.ptr ? text.ptr : "", text.len);
    if (value)
        return value;
    Arena *scratch = arena_new();
    Str valid = utf8_sanitize(scratch, text);
    value = json_stringn(valid.ptr, valid.len);
    arena_free(scratch);
    return value;
}

Strs json_strs(Arena *arena, const json_t *array)
{
    Strs texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        VEC_PUSH(arena, &texts, json_str(json_array_get(array, i)));
    return texts;
}

json_t *json_from_strs(const Strs *texts)
{
    json_t *array = json_array();
    VEC_EACH (const Str, text, texts)
        json_array_append_new(array, json_from_str(*text));
    return array;
}

void json_set_if_known(json_t *object, const char *key, Str text)
{
    if (text.len)
        json_object_set_new(object, key, json_from_str(text));
}
