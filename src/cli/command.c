/* The steps that several commands share. */
#include "cli/command.h"

#include "base/utf8.h"
#include "cli/terminal.h"
#include "text/url_secrets.h"

enum {
    ECHO_BYTES = 120
};

const Command *const COMMANDS[] = {
    &COMMAND_READ,
    &COMMAND_ADD,
    &COMMAND_SEARCH,
    &COMMAND_EXPORT,
    &COMMAND_PARSE_REFERENCES,
    &COMMAND_LIST,
    &COMMAND_REMOVE,
    &COMMAND_REPARSE,
    &COMMAND_DOCTOR,
    &COMMAND_SERVE,
    &COMMAND_OPEN,
    NULL,
};

static Flag flag_from_property(Arena *arena, const char *name, const json_t *property)
{
    Buf description = buf_new(arena);
    const json_t *choices = json_object_get(property, "enum");
    Strs names = {0};
    for (size_t i = 0; i < json_array_size(choices); i++)
        VEC_PUSH(arena, &names, json_str(json_array_get(choices, i)));
    buf_add(&description, str_join(arena, &names, S(", ")));
    buf_add_part(&description, S(". "), json_member_str(property, "description"));
    const json_t *fallback = json_object_get(property, "default");
    if (json_is_integer(fallback))
        buf_format(&description, " (default %s)", json_print(arena, fallback).ptr);

    Str type = json_member_str(property, "type");
    const char *value = str_equal(type, S("integer")) ? "N" : "VALUE";
    return (Flag){name, str_equal(type, S("boolean")) ? NULL : value, buf_str(&description).ptr,
                  names.count ? str_c(arena, str_join(arena, &names, S(" "))) : NULL};
}

static json_t *tool_properties(Arena *arena, const Command *command)
{
    const Tool *tool = tools_find(str_from(command->tool));
    return tool ? json_object_get(tools_input_schema(arena, tool), "properties") : NULL;
}

FlagList command_flags(Arena *arena, const Command *command)
{
    FlagList flags = {0};
    json_t *properties = tool_properties(arena, command);
    const char *name = NULL;
    json_t *property = NULL;
    json_object_foreach (properties, name, property)
        if (!str_equal(str_from(name), str_from(command->operand_argument)))
            VEC_PUSH(arena, &flags, flag_from_property(arena, name, property));
    for (const Flag *flag = command->flags; flag && flag->name; flag++)
        VEC_PUSH(arena, &flags, *flag);
    VEC_PUSH(arena, &flags, (Flag){"help", NULL, "Show this help"});
    return flags;
}

bool command_call_tool(const Invocation *invocation, json_t *operands, Reply *reply, Error *err)
{
    Arena *arena = invocation->arena;
    const Command *command = invocation->command;
    json_t *arguments = json_own(arena, json_copy(invocation->flags.values));
    for (const Flag *flag = command->flags; flag && flag->name; flag++)
        json_object_del(arguments, flag->name);
    json_object_set_new(arguments, command->operand_argument, operands);
    return tools_call(arena, invocation->toolbox, tools_find(str_from(command->tool)), arguments,
                      (ReplyLimit){0}, invocation->task, reply, err);
}

bool command_for_each(const Invocation *invocation, const Strs *sources, SourceAction *action,
                      void *context, Error *err)
{
    size_t failures = 0;
    VEC_EACH (const Str, source, sources) {
        Arena *arena = arena_new();
        bool ok = action(arena, invocation, *source, context, err);
        arena_free(arena);
        if (ok)
            continue;
        if (sources->count == 1 || err->kind == ERROR_STORE)
            return false;
        Str shown = utf8_prefix(url_mask(invocation->arena, *source), ECHO_BYTES);
        terminal_complain("%.*s: %s", STR_ARG(shown), err->message);
        failures++;
    }
    return failures == 0 ||
           FAIL(err, ERROR_BAD_INPUT, "%zu of %zu sources failed.", failures, sources->count);
}

bool command_list_library(const Invocation *invocation, ListRequest request, Listings *listings,
                          Error *err)
{
    Store *store = NULL;
    if (!library_store(invocation->arena, invocation->toolbox->library, &store, err))
        return false;
    return store ? store_list(invocation->arena, store, request, listings, err)
                 : FAIL(err, ERROR_USAGE, "This needs the library; leave out --no-store.");
}

bool command_all_handles(const Invocation *invocation, Strs *handles, Error *err)
{
    Listings listings = {0};
    if (!command_list_library(invocation, (ListRequest){0}, &listings, err))
        return false;
    VEC_EACH (const Listing, listing, &listings)
        VEC_PUSH(invocation->arena, handles, listing->file.handle);
    return true;
}
