/* Templates are HTML with a few of Mustache's tags:
 *
 *     {{name}}               the value, escaped
 *     {{&name}}              HTML that writers/html or another template has made
 *     {{#name}} … {{/name}}  once for each item of a list, or once for any other value that is not
 * empty
 *     {{^name}} … {{/name}}  if the value is empty
 *     {{>name}}              another template
 *
 * Inside a list, a name is sought in the item, and {{.}} is the item itself. */
#include "web/pages.h"

#include "writers/html/html.h"

extern const Str TEMPLATES[];
extern const char *const TEMPLATES_FILES[];
extern const size_t TEMPLATES_COUNT;

static void fill(Buf *out, Str template, const json_t *values);

static Str template_named(Arena *arena, Str name)
{
    int index =
        str_lookup(str_format(arena, "%.*s.html", STR_ARG(name)), TEMPLATES_FILES, TEMPLATES_COUNT);
    return index < 0 ? S("") : TEMPLATES[index];
}

static bool is_empty(const json_t *value)
{
    return !(json_is_true(value) || json_is_object(value) || json_array_size(value) ||
             json_string_length(value) || json_integer_value(value));
}

/* Takes what comes before `mark` from `*rest`, and the mark too. */
static Str take_until(Str *rest, Str mark)
{
    Str taken = str_slice(*rest, 0, str_find(*rest, mark));
    *rest = str_skip(*rest, taken.len + mark.len);
    return taken;
}

static void fill_section(Buf *out, Str section, const json_t *value, const json_t *values)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        fill(out, section, json_array_get(value, i));
    if (!is_empty(value) && !json_is_array(value))
        fill(out, section, json_is_object(value) ? value : values);
}

static void fill(Buf *out, Str template, const json_t *values)
{
    Arena *arena = out->arena;
    for (buf_add(out, take_until(&template, S("{{"))); template.len;
         buf_add(out, take_until(&template, S("{{")))) {
        Str tag = take_until(&template, S("}}"));
        char sign = str_first(tag);
        Str name = str_skip(tag, ascii_is_any(sign, "#^&>"));
        const json_t *value =
            str_equal(name, S(".")) ? values : json_object_get(values, str_c(arena, name));
        Str section = sign == '#' || sign == '^'
                          ? take_until(&template, str_format(arena, "{{/%.*s}}", STR_ARG(name)))
                          : S("");
        if (sign == '#')
            fill_section(out, section, value, values);
        else if (sign == '^')
            fill(out, is_empty(value) ? section : S(""), values);
        else if (sign == '>')
            fill(out, template_named(arena, name), values);
        else if (sign == '&')
            buf_add(out, json_str(value));
        else
            html_escape(out, json_is_integer(value) ? json_print(arena, value) : json_str(value));
    }
}

bool page_render(const Visit *visit, const char *name, json_t *values, WebReply *reply)
{
    Arena *arena = visit->arena;
    json_own(arena, values);
    json_object_set_new(values, "page", json_string(name));
    json_object_set_new(values, str_format(arena, "is_%s", name).ptr, json_true());
    Str frame = template_named(arena, S("frame"));
    Buf page = buf_new(arena);
    fill(&page, take_until(&frame, S("{{>content}}")), values);
    fill(&page, template_named(arena, str_from(name)), values);
    fill(&page, frame, values);
    reply->type = "text/html; charset=utf-8";
    reply->body = buf_str(&page);
    return true;
}
