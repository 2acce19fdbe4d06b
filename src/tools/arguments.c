/* One function for each JSON Schema type turns what was sent into a new value, or explains why it
 * cannot. Only the keywords that our schemas use are understood. */
#include "tools/arguments.h"

#include "base/buf.h"
#include "base/map.h"
#include "base/regex.h"
#include "tools/near_miss.h"
#include "tools/reply/echo.h"

enum {
    ECHO_BYTES = 80
};

typedef struct {
    Arena *arena;
    const char *name;
    const json_t *schema;
    json_t *value;
    Strs *ignored;
} Argument;

static json_t *reject(const Argument *argument, const char *expected, Error *err)
{
    Str sent =
        echo_plain(argument->arena, json_print(argument->arena, argument->value), ECHO_BYTES);

    error_set(err, ERROR_USAGE, "%s must be %s, not %s.", argument->name, expected, sent.ptr);
    return NULL;
}

/* A string as it is, or a number as it was written. */
static Str as_text(const Argument *argument)
{
    const json_t *value = argument->value;
    if (json_is_real(value))
        return str_format(argument->arena, "%.15g", json_real_value(value));
    return json_is_string(value) ? json_str(value) : json_print(argument->arena, value);
}

static json_t *check_choice(const Argument *argument, const json_t *choices, Error *err)
{
    Buf expected = buf_new(argument->arena);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        json_t *choice = json_array_get(choices, i);
        if (str_equal_nocase(str_trim(as_text(argument)), json_str(choice)))
            return json_incref(choice);
        buf_add(&expected, i == 0 ? S("one of ") : S(", "));
        buf_add(&expected, json_str(choice));
    }
    return reject(argument, buf_str(&expected).ptr, err);
}

static json_t *check_string(const Argument *argument, Error *err)
{
    const json_t *choices = json_object_get(argument->schema, "enum");
    if (choices)
        return check_choice(argument, choices, err);
    if (json_is_string(argument->value))
        return json_incref(argument->value);
    if (json_is_number(argument->value))
        return json_from_str(as_text(argument));

    /* What comes in place of a string is mostly a list, and the description says how to give one.
     */
    Str description = json_member_str(argument->schema, "description");
    (void)reject(argument, "a string", err);
    if (description.len)
        error_set(err, ERROR_USAGE, "%s\n%s: %.*s", err->message, argument->name,
                  STR_ARG(description));
    return NULL;
}

static json_t *check_integer(const Argument *argument, Error *err)
{
    Str digits = regex_replace(argument->arena, "\\.0*$", str_trim(as_text(argument)), S(""));
    int64_t number = INT64_MAX;
    bool is_huge = json_number_value(argument->value) > (double)INT32_MAX;
    if (!is_huge && !str_to_int(digits, &number))
        return reject(argument, "a whole number", err);
    if (number < 0)
        return reject(argument, "a number that is not negative", err);
    const json_t *maximum = json_object_get(argument->schema, "maximum");
    int64_t least = json_integer_value(json_object_get(argument->schema, "minimum"));
    int64_t most = maximum ? json_integer_value(maximum) : INT64_MAX;
    return json_integer(MAX(least, MIN(number, most)));
}

static json_t *check_boolean(const Argument *argument, Error *err)
{
    static const char *const SPELLINGS[] = {"false", "true", "0", "1", "no", "yes"};
    int index = str_lookup(str_trim(as_text(argument)), SPELLINGS, COUNT_OF(SPELLINGS));
    return index < 0 ? reject(argument, "true or false", err) : json_boolean(index % 2);
}

static json_t *check_value(const Argument *argument, Error *err);

/* An array or object that was sent as a string; NULL if the value is anything else. */
static json_t *embedded(const Argument *argument, json_type type)
{
    json_t *parsed = json_is_string(argument->value)
                         ? json_parse(argument->arena, json_str(argument->value))
                         : NULL;
    return parsed && json_typeof(parsed) == type ? parsed : NULL;
}

/* A bare string stands for an object that has only its one required member. */
static json_t *check_object(const Argument *argument, Error *err)
{
    const char *key =
        json_string_value(json_array_get(json_object_get(argument->schema, "required"), 0));
    json_t *object =
        json_is_object(argument->value) ? argument->value : embedded(argument, JSON_OBJECT);
    if (!object && key && json_is_string(argument->value))
        object = json_own(argument->arena, json_pack("{sO}", key, argument->value));
    if (!object)
        return reject(argument, "an object", err);
    json_t *checked =
        arguments_check(argument->arena, argument->schema, object, argument->ignored, err);
    if (!checked)
        error_set(err, err->kind, "In %s: %s", argument->name, err->message);
    return json_incref(checked);
}

/* A lone value stands for an array of one. */
static json_t *check_array(const Argument *argument, Error *err)
{
    Arena *arena = argument->arena;
    json_t *given =
        json_is_array(argument->value) ? argument->value : embedded(argument, JSON_ARRAY);
    if (!given)
        given = json_own(arena, json_pack("[O]", argument->value));
    size_t most = (size_t)json_integer_value(json_object_get(argument->schema, "maxItems"));
    if (most && json_array_size(given) > most) {
        error_set(err, ERROR_USAGE,
                  "%s has %zu items, over the limit of %zu. Split them among calls.",
                  argument->name, json_array_size(given), most);
        return NULL;
    }
    json_t *checked = json_own(arena, json_array());
    for (size_t i = 0; i < json_array_size(given); i++) {
        Argument item = {arena, str_format(arena, "%s[%zu]", argument->name, i).ptr,
                         json_object_get(argument->schema, "items"), json_array_get(given, i),
                         argument->ignored};
        if (json_array_append_new(checked, check_value(&item, err)) != 0)
            return NULL;
    }
    return json_incref(checked);
}

static json_t *check_value(const Argument *argument, Error *err)
{
    Str type = json_member_str(argument->schema, "type");
    if (str_equal(type, S("array")))
        return check_array(argument, err);
    if (str_equal(type, S("object")))
        return check_object(argument, err);
    if (str_equal(type, S("integer")))
        return check_integer(argument, err);
    if (str_equal(type, S("boolean")))
        return check_boolean(argument, err);
    return check_string(argument, err);
}

/* Some clients fill every optional argument with null, "" or []. */
static bool is_blank(const json_t *value)
{
    return !value || json_is_null(value) ||
           (json_is_string(value) && json_string_length(value) == 0) ||
           (json_is_array(value) && json_array_size(value) == 0);
}

/* To ignore a name that was meant for one of ours would give an answer to another question. */
static bool check_no_near_miss(Arena *arena, json_t *properties, Str given, Error *err)
{
    const char *name = NULL;
    json_t *property = NULL;
    json_object_foreach (properties, name, property)
        if (is_near_miss(given, str_from(name)))
            return FAIL(err, ERROR_USAGE, "Unknown argument \"%.*s\". Did you mean %s?",
                        STR_ARG(echo_plain(arena, given, ECHO_BYTES)), name);
    return true;
}

static bool check_names(Arena *arena, json_t *properties, const json_t *given, Strs *ignored,
                        Error *err)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)given, name, value) {
        if (json_object_get(properties, name))
            continue;
        if (!check_no_near_miss(arena, properties, str_from(name), err))
            return false;
        VEC_PUSH(arena, ignored, str_from(name));
    }
    return true;
}

static bool check_required(const json_t *schema, const json_t *checked, Error *err)
{
    const json_t *required = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        const json_t *property = json_object_get(json_object_get(schema, "properties"), name);
        if (!json_object_get(checked, name))
            return FAIL(err, ERROR_USAGE, "%s is required: %.*s.", name,
                        STR_ARG(json_member_str(property, "description")));
    }
    return true;
}

json_t *arguments_check(Arena *arena, const json_t *schema, const json_t *given, Strs *ignored,
                        Error *err)
{
    json_t *properties = json_object_get(schema, "properties");
    if (!check_names(arena, properties, given, ignored, err))
        return NULL;
    json_t *checked = json_own(arena, json_object());
    const char *name = NULL;
    json_t *property = NULL;
    json_object_foreach (properties, name, property) {
        Argument argument = {arena, name, property, json_object_get(given, name), ignored};
        if (is_blank(argument.value))
            argument.value = json_object_get(property, "default");
        if (argument.value && json_object_set_new(checked, name, check_value(&argument, err)) != 0)
            return NULL;
    }
    return check_required(schema, checked, err) ? checked : NULL;
}

Str arguments_notice(Arena *arena, const Strs *ignored)
{
    Map seen = {0};
    Strs names = {0};
    VEC_EACH (const Str, name, ignored)
        if (map_add(arena, &seen, *name))
            VEC_PUSH(arena, &names, *name);
    if (names.count == 0)
        return S("");
    Str list = echo_escaped(arena, str_join(arena, &names, S(", ")), ECHO_BYTES);
    return str_format(arena, "Ignored unknown argument%s: %.*s.", names.count == 1 ? "" : "s",
                      STR_ARG(list));
}

Str argument_text(const json_t *arguments, const char *name)
{
    return json_member_str(arguments, name);
}

int64_t argument_int(const json_t *arguments, const char *name)
{
    return json_integer_value(json_object_get(arguments, name));
}

bool argument_bool(const json_t *arguments, const char *name)
{
    return json_is_true(json_object_get(arguments, name));
}

int argument_choice(const json_t *arguments, const char *name, const char *const *names,
                    size_t count)
{
    int index = str_lookup(argument_text(arguments, name), names, count);
    return MAX(index, 0);
}
