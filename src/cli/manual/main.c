/* lectern-manual FORMAT TEMPLATE OUTPUT, which the build runs, writes the man page or a shell's
 * completion. Each is a template from packaging/, with its marked line replaced by what the tables
 * of commands and flags say. */
#include "base/file.h"
#include "base/regex.h"
#include "cli/help.h"
#include "cli/terminal.h"

#include <stdlib.h>

#define MARKED_LINE "(?m)^.*@COMMANDS@\\n"

enum {
    TEMPLATE_BYTES = 64 * 1024
};

static bool takes_files(const Command *command)
{
    Str operands = str_from(command->operands);
    return str_contains(operands, S("SOURCE")) || str_contains(operands, S("FILE"));
}

static bool names_file(const Flag *flag)
{
    return str_equal(str_from(flag->value), S("FILE"));
}

/* Text that roff prints as it is, so that it can be copied into a shell. */
static const char *roff(Arena *arena, Str text)
{
    text = regex_replace(arena, "\\\\", text, S("\\e"));
    text = regex_replace(arena, "-", text, S("\\-"));
    text = regex_replace(arena, "'", text, S("\\(aq"));
    text = regex_replace(arena, "~", text, S("\\(ti"));
    text = regex_replace(arena, "…", text, S("..."));
    return str_format(arena, "\\&%.*s", STR_ARG(text)).ptr;
}

static void write_man(Buf *out)
{
    Arena *arena = out->arena;
    buf_format(out, "%s\n", roff(arena, S(HELP_SOURCES)));
    for (size_t i = 0; COMMANDS[i]; i++) {
        const Command *command = COMMANDS[i];
        buf_format(out, ".SS %s\n%s.\n", roff(arena, help_usage(arena, command)),
                   roff(arena, str_from(command->summary)));
        FlagList flags = command_flags(arena, command);
        VEC_EACH (const Flag, flag, &flags)
            buf_format(out, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n",
                       roff(arena, flags_spelling(arena, flag)), roff(arena, str_from(flag->value)),
                       roff(arena, str_from(flag->description)));
        for (const Example *example = command->examples; example->purpose; example++)
            buf_format(out, ".PP\n%s:\n.RS 4\n.EX\n%s\n.EE\n.RE\n",
                       roff(arena, str_from(example->purpose)),
                       roff(arena, help_example(arena, command, example)));
    }
}

static void write_bash_command(Buf *out, const Command *command)
{
    FlagList flags = command_flags(out->arena, command);
    Strs names = {0};
    VEC_EACH (const Flag, flag, &flags) {
        Str name = flags_spelling(out->arena, flag);
        VEC_PUSH(out->arena, &names, name);
        if (flag->value)
            buf_format(out, "    '%s %.*s') echo '%s%s' ;;\n", command->name, STR_ARG(name),
                       names_file(flag) ? "FILE" : "VALUE ", flag->choices ? flag->choices : "");
    }
    buf_format(out, "    '%s flags') echo '%s' ;;\n", command->name,
               str_c(out->arena, str_join(out->arena, &names, S(" "))));
    if (takes_files(command))
        buf_format(out, "    '%s operands') echo FILE ;;\n", command->name);
}

static void write_bash(Buf *out)
{
    buf_add(out, S("    commands) echo"));
    for (size_t i = 0; COMMANDS[i]; i++)
        buf_format(out, " %s", COMMANDS[i]->name);
    buf_add(out, S(" ;;\n"));
    for (size_t i = 0; COMMANDS[i]; i++)
        write_bash_command(out, COMMANDS[i]);
}

/* Text for a description, inside single quotes. */
static const char *zsh(Arena *arena, const char *text)
{
    Str escaped = regex_replace(arena, "\\]", str_from(text), S("\\]"));
    return str_c(arena, regex_replace(arena, "'", escaped, S("'\\''")));
}

static void write_zsh_flag(Buf *out, const Flag *flag)
{
    buf_format(out, "        '%s%s[%s]", str_c(out->arena, flags_spelling(out->arena, flag)),
               flag->value ? "=" : "", zsh(out->arena, flag->description));
    if (flag->choices)
        buf_format(out, ":%s:(%s)", flag->value, flag->choices);
    else if (flag->value)
        buf_format(out, ":%s:%s", flag->value, names_file(flag) ? "_files" : " ");
    buf_add(out, S("'\n"));
}

static void write_zsh(Buf *out)
{
    for (size_t i = 0; COMMANDS[i]; i++) {
        const Command *command = COMMANDS[i];
        buf_format(out, "subcommands+=('%s:%s')\nif [[ $words[2] == %s ]]; then\n    specs=(\n",
                   command->name, zsh(out->arena, command->summary), command->name);
        FlagList flags = command_flags(out->arena, command);
        VEC_EACH (const Flag, flag, &flags)
            write_zsh_flag(out, flag);
        if (command->most_operands)
            buf_format(out, "        '*:%s:%s'\n", command->operands,
                       takes_files(command) ? "_files" : " ");
        buf_add(out, S("    )\nfi\n"));
    }
}

static const struct {
    const char *name;
    void (*write)(Buf *out);
} FORMATS[] = {{"man", write_man}, {"bash", write_bash}, {"zsh", write_zsh}};

static bool run(Arena *arena, int argc, char **argv, Error *err)
{
    Buf commands = buf_new(arena);
    for (size_t i = 0; argc == 4 && i < COUNT_OF(FORMATS); i++)
        if (str_equal(str_from(argv[1]), str_from(FORMATS[i].name)))
            FORMATS[i].write(&commands);
    if (commands.len == 0)
        return FAIL(err, ERROR_USAGE, "Usage: lectern-manual man|bash|zsh TEMPLATE OUTPUT");

    Str text;
    if (!file_read(arena, str_from(argv[2]), TEMPLATE_BYTES, &text, err))
        return false;
    text = regex_replace(arena, "@VERSION@", text, S(LECTERN_VERSION));
    text = regex_replace(arena, MARKED_LINE, text, buf_str(&commands));
    return file_write(arena, str_from(argv[3]), text, err);
}

int main(int argc, char **argv)
{
    Arena *arena = arena_new();
    Error err = {0};
    bool ok = run(arena, argc, argv, &err);
    arena_free(arena);
    if (!ok)
        terminal_complain("%s", err.message);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
