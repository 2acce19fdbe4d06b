/* Values stay strings here; whoever uses them checks them. */
#include "cli/flags.h"

#include "base/buf.h"
#include "base/regex.h"

static const Flag *find_flag(Arena *arena, const FlagList *known, Str word)
{
    if (str_equal(word, S("-h")))
        word = S("--help");
    if (!str_take_prefix(&word, S("--")))
        return NULL;
    Str name = regex_replace(arena, "-", word, S("_"));
    VEC_EACH (const Flag, flag, known)
        if (str_equal(name, str_from(flag->name)))
            return flag;
    return NULL;
}

static bool parse_switch(Str flag, bool has_value, Str value, json_t **result, Error *err)
{
    bool on = !has_value || str_equal_nocase(value, S("true"));
    if (!on && !str_equal_nocase(value, S("false")))
        return FAIL(err, ERROR_USAGE, "%.*s takes no value.", STR_ARG(flag));
    *result = json_boolean(on);
    return true;
}

/* Reads the flag at `*at`, and steps past its value if that is the next word. */
static bool parse_flag(Arena *arena, const FlagList *known, const Strs *words, size_t *at,
                       Flags *flags, Error *err)
{
    Str value = words->items[*at];
    bool has_value = str_contains(value, S("="));
    Str flag = str_cut(&value, '=');
    const Flag *meant = find_flag(arena, known, flag);
    if (!meant)
        return FAIL(err, ERROR_USAGE, "Unknown flag %.*s.", STR_ARG(flag));

    if (meant->value && json_object_get(flags->values, meant->name))
        return FAIL(err, ERROR_USAGE, "%.*s is given twice, and takes only one value.",
                    STR_ARG(flag));

    json_t *parsed = NULL;
    if (!meant->value) {
        if (!parse_switch(flag, has_value, value, &parsed, err))
            return false;
    } else if (has_value || *at + 1 < words->count) {
        value = has_value ? value : words->items[++*at];
        bool is_path = str_equal(str_from(meant->value), S("FILE")); /* so it need not be UTF-8 */
        parsed = is_path ? json_stringn_nocheck(value.ptr ? value.ptr : "", value.len)
                         : json_from_str(value);
    } else {
        return FAIL(err, ERROR_USAGE, "%.*s needs a value.", STR_ARG(flag));
    }
    json_object_set_new(flags->values, meant->name, parsed);
    return true;
}

bool flags_parse(Arena *arena, const FlagList *known, const Strs *words, Flags *flags, Error *err)
{
    *flags = (Flags){.values = json_own(arena, json_object())};
    bool flags_ended = false;
    for (size_t at = 0; at < words->count; at++) {
        Str word = words->items[at];
        if (flags_ended || str_first(word) != '-' || word.len == 1)
            VEC_PUSH(arena, &flags->operands, word);
        else if (str_equal(word, S("--")))
            flags_ended = true;
        else if (!parse_flag(arena, known, words, &at, flags, err))
            return false;
    }
    return true;
}

Str flags_spelling(Arena *arena, const Flag *flag)
{
    return regex_replace(arena, "_", str_format(arena, "--%s", flag->name), S("-"));
}

bool flags_has(const Flags *flags, const char *name)
{
    return json_is_true(json_object_get(flags->values, name));
}

bool flags_choice(Arena *arena, const Flags *flags, const char *name, const char *const *names,
                  size_t count, int *index, Error *err)
{
    const json_t *value = json_object_get(flags->values, name);
    *index = value ? str_lookup(json_str(value), names, count) : 0;
    if (*index >= 0)
        return true;
    Buf choices = buf_new(arena);
    for (size_t i = 0; i < count; i++)
        buf_add_part(&choices, S(", "), str_from(names[i]));
    return FAIL(err, ERROR_USAGE, "--%s cannot be \"%.*s\". Choose from: %s.", name,
                STR_ARG(json_str(value)), choices.ptr);
}
