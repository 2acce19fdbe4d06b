/* Help is made from the tables that define the commands and flags, so it cannot fall behind. */
#include "cli/help.h"

#include "base/buf.h"
#include "base/utf8.h"

enum {
    DESCRIPTION_COLUMN = 22
};

/* Adds `lead`, then `text` wrapped between column `indent` and `width`. */
static void add_wrapped(Buf *help, Str lead, size_t indent, const char *text, size_t width)
{
    buf_add(help, lead);
    size_t column = lead.len;
    for (Str rest = str_from(text); rest.len;) {
        Str word = str_cut(&rest, ' ');
        size_t length = utf8_length(word);
        if (column > indent && column + 1 + length > width) {
            buf_add_char(help, '\n');
            column = 0;
        }
        size_t gap = column < indent ? indent - column : (size_t)(column > 0);
        buf_repeat(help, ' ', gap);
        buf_add(help, word);
        column += gap + length;
    }
    buf_add_char(help, '\n');
}

static void add_paragraph(Buf *help, const char *text, size_t width)
{
    if (help->len)
        buf_add_char(help, '\n');
    add_wrapped(help, S(""), 0, text, width);
}

static void add_entry(Buf *help, Str term, const char *description, size_t width)
{
    Str lead = str_format(help->arena, "  %.*s", STR_ARG(term));
    add_wrapped(help, lead, DESCRIPTION_COLUMN, description, width);
}

static void add_example(Buf *help, const Command *command, const Example *example)
{
    buf_format(help, "  # %s\n  %s\n", example->purpose,
               help_example(help->arena, command, example).ptr);
}

Str help_usage(Arena *arena, const Command *command)
{
    return str_format(arena, "lectern %s [FLAG...]%s%s", command->name,
                      *command->operands ? " " : "", command->operands);
}

Str help_example(Arena *arena, const Command *command, const Example *example)
{
    return str_format(arena, "lectern %s%s%s", command->name, *example->words ? " " : "",
                      example->words);
}

Str help_for_program(Arena *arena, size_t width)
{
    Buf help = buf_new(arena);
    add_paragraph(&help, "lectern reads papers section by section, for people and language models.",
                  width);
    buf_add(&help, S("\nUsage: lectern COMMAND [FLAG...] [OPERAND...]\n"
                     "       lectern --help | --version\n\nCommands:\n"));
    for (size_t i = 0; COMMANDS[i]; i++)
        add_entry(&help, str_from(COMMANDS[i]->name), COMMANDS[i]->summary, width);
    add_paragraph(&help, HELP_SOURCES, width);
    buf_add(&help, S("\nExamples:\n"));
    add_example(&help, &COMMAND_READ, COMMAND_READ.examples);
    add_example(&help, &COMMAND_SEARCH, COMMAND_SEARCH.examples);
    add_paragraph(&help, "\"lectern COMMAND --help\" gives a command's flags and examples.", width);
    return buf_str(&help);
}

Str help_for_command(Arena *arena, const Command *command, size_t width)
{
    Buf help = buf_new(arena);
    buf_format(&help, "Usage: %s\n", help_usage(arena, command).ptr);
    add_paragraph(&help, str_format(arena, "%s.", command->summary).ptr, width);
    if (str_contains(str_from(command->operands), S("SOURCE")))
        add_paragraph(&help, HELP_SOURCES, width);

    buf_add(&help, S("\nFlags:\n"));
    FlagList flags = command_flags(arena, command);
    VEC_EACH (const Flag, flag, &flags) {
        Str term = str_format(arena, "%s %s", str_c(arena, flags_spelling(arena, flag)),
                              flag->value ? flag->value : "");
        add_entry(&help, str_trim(term), flag->description, width);
    }
    buf_add(&help, S("\nExamples:\n"));
    for (const Example *example = command->examples; example->purpose; example++)
        add_example(&help, command, example);
    return buf_str(&help);
}
