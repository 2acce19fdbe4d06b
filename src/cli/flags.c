/* getopt_long does the sorting. Values stay strings here; whoever uses them checks them. */
#include "cli/flags.h"

#include "base/buf.h"
#include "base/regex.h"
#include <getopt.h>

enum {
    OPERAND = 1, /* getopt_long's code for one */
    FIRST_FLAG = 256,
};

/* `word` is the flag as it was typed, and `value` is NULL if it has none. */
static bool set_flag(Flags *flags, const Flag *flag, Str word, const char *value, Error *err)
{
    Str text = str_from(value);
    if (flag->value && json_object_get(flags->values, flag->name))
        return FAIL(err, ERROR_USAGE, "%.*s is given twice, and takes only one value.",
                    STR_ARG(word));
    bool is_on = !value || str_equal_nocase(text, S("true"));
    if (!flag->value && !is_on && !str_equal_nocase(text, S("false")))
        return FAIL(err, ERROR_USAGE, "%.*s takes no value.", STR_ARG(word));
    bool is_path = str_equal(str_from(flag->value), S("FILE")); /* so it need not be UTF-8 */
    json_object_set_new(flags->values, flag->name,
                        !flag->value ? json_boolean(is_on)
                        : is_path    ? json_string_nocheck(value)
                                     : json_from_str(text));
    return true;
}

/* Each flag is also known by its name with "_", which is how the tools spell it. */
static const struct option *list_options(Arena *arena, const FlagList *known)
{
    struct option *options = NEW_ARRAY(arena, struct option, 2 * known->count + 1);
    for (size_t i = 0; i < 2 * known->count; i++) {
        const Flag *flag = &known->items[i / 2];
        options[i] = (struct option){i % 2 ? flag->name : flags_spelling(arena, flag).ptr + 2,
                                     flag->value ? required_argument : optional_argument, NULL,
                                     FIRST_FLAG + (int)(i / 2)};
    }
    return options;
}

bool flags_parse(Arena *arena, const FlagList *known, const Strs *words, Flags *flags, Error *err)
{
    *flags = (Flags){.values = json_own(arena, json_object())};
    const struct option *options = list_options(arena, known);
    int count = (int)words->count + 1;
    char **arguments = NEW_ARRAY(arena, char *, words->count + 2);
    for (int i = 0; i < count; i++)
        arguments[i] = (char *)str_c(arena, i ? words->items[i - 1] : S("lectern"));
    optind = 0;
    for (int at = 1, code, index = 0;
         /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has started */
         (code = getopt_long(count, arguments, "-:h", options, &index)) != -1; at = optind) {
        Str rest = str_from(arguments[at]);
        Str word = str_cut(&rest, '=');
        if (code == OPERAND)
            VEC_PUSH(arena, &flags->operands, str_from(optarg));
        else if (code == 'h')
            json_object_set_new(flags->values, "help", json_true());
        else if (code == ':')
            return FAIL(err, ERROR_USAGE, "%.*s needs a value.", STR_ARG(word));
        else if (code == '?' ||
                 !str_equal(
                     str_skip(word, 2),
                     str_from(options[index].name))) /* a new flag could break an abbreviation */
            return FAIL(err, ERROR_USAGE, "Unknown flag %.*s.", STR_ARG(word));
        else if (!set_flag(flags, &known->items[code - FIRST_FLAG], word, optarg, err))
            return false;
    }
    for (int i = optind; i < count; i++)
        VEC_PUSH(arena, &flags->operands, str_from(arguments[i]));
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
