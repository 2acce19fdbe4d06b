/* A prompt's `text` has the names of its arguments in braces, and is no part of the list. */
#include "mcp/prompts.h"

#include "base/buf.h"
#include "base/regex.h"

extern const Str PROMPTS[];

json_t *prompts_list(Arena *arena)
{
    json_t *prompts = json_parse(arena, *PROMPTS);
    for (size_t i = 0; i < json_array_size(prompts); i++)
        json_object_del(json_array_get(prompts, i), "text");
    return json_pack("{sO}", "prompts", prompts);
}

static json_t *fill_in(Arena *arena, const json_t *prompt, const json_t *arguments, Error *err)
{
    Str template = json_member_str(prompt, "text");
    Buf text = buf_new(arena);
    size_t copied = 0;
    for (Match blank = {0}; regex_next(arena, "\\{(\\w+)\\}", template, &blank);
         copied = blank.end) {
        const char *name = str_c(arena, blank.groups[1]);
        Str value = str_trim(json_member_str(arguments, name));
        if (!value.len) {
            error_set(err, ERROR_USAGE, "This prompt needs the argument \"%s\".", name);
            return NULL;
        }
        buf_add(&text, str_slice(template, copied, blank.start));
        buf_add(&text, value);
    }
    buf_add(&text, str_skip(template, copied));
    return json_pack("{sO s[{ss s{ss so}}]}", "description", json_object_get(prompt, "description"),
                     "messages", "role", "user", "content", "type", "text", "text",
                     json_from_str(buf_str(&text)));
}

json_t *prompts_get(Arena *arena, const json_t *params, Error *err)
{
    const json_t *prompts = json_parse(arena, *PROMPTS);
    Buf names = buf_new(arena);
    for (size_t i = 0; i < json_array_size(prompts); i++) {
        const json_t *prompt = json_array_get(prompts, i);
        if (str_equal(json_member_str(prompt, "name"), json_member_str(params, "name")))
            return fill_in(arena, prompt, json_object_get(params, "arguments"), err);
        buf_add_part(&names, S(", "), json_member_str(prompt, "name"));
    }
    error_set(err, ERROR_USAGE, "There is no such prompt. The prompts are: %s.", names.ptr);
    return NULL;
}
