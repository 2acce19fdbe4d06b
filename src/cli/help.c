/* Help is made from the tables that define the commands and flags, so it cannot fall behind. */
#include "cli/help.h"

#include "base/buf.h"
#include "base/regex.h"

#define SOURCES \
    "A SOURCE is a URL, an arXiv id, a path, - for standard input, or a lectern:ID handle.\n"

Str help_for_program(Arena *arena, const Command *const *commands, size_t count)
{
    Buf help = buf_new(arena);
    buf_add(&help, S("lectern reads papers section by section, for people and language models.\n\n"
                     "Usage: lectern COMMAND [FLAG...] [OPERAND...]\n\nCommands:\n"));
    for (size_t i = 0; i < count; i++)
        buf_format(&help, "  %-17s %s\n", commands[i]->name, commands[i]->summary);
    buf_add(&help, S("\n" SOURCES "\"lectern COMMAND --help\" lists a command's flags.\n"));
    return buf_str(&help);
}

Str help_for_command(Arena *arena, const Command *command, const FlagList *flags)
{
    Buf help = buf_new(arena);
    buf_format(&help, "Usage: lectern %s [FLAG...]", command->name);
    buf_add_part(&help, S(" "), str_from(command->operands));
    buf_format(&help, "\n\n%s.\n\nFlags:\n", command->summary);
    VEC_EACH (const Flag, flag, flags) {
        Str name = regex_replace(arena, "_", str_from(flag->name), S("-"));
        Str usage = str_format(arena, "--%.*s %s", STR_ARG(name), flag->value ? flag->value : "");
        buf_format(&help, "  %-20s %s\n", usage.ptr, flag->description);
    }
    if (str_contains(str_from(command->operands), S("SOURCE")))
        buf_add(&help, S("\n" SOURCES));
    return buf_str(&help);
}
