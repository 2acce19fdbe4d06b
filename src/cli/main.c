/* The command line: finds the command, sorts out its flags, runs it, and turns its error into a
 * message and an exit status. */
#include "base/system.h"
#include "cli/command.h"
#include "cli/help.h"
#include "cli/terminal.h"

#include <signal.h>
#include <stdlib.h>

enum {
    EXIT_USAGE = 2
};

static const Command *find_command(Str name)
{
    for (size_t i = 0; COMMANDS[i]; i++)
        if (str_equal(name, str_from(COMMANDS[i]->name)))
            return COMMANDS[i];
    return NULL;
}

static void show_progress(void *listener, const char *message)
{
    (void)listener;
    terminal_status(message);
}

static bool check_operands(const Command *command, const Strs *operands, Error *err)
{
    if (operands->count < command->least_operands)
        return FAIL(err, ERROR_USAGE, "Something is missing: lectern %s %s.", command->name,
                    command->operands);
    if (operands->count > command->most_operands)
        return FAIL(err, ERROR_USAGE,
                    "\"%.*s\" is one operand too many. Put quotes around a value that has spaces.",
                    STR_ARG(operands->items[command->most_operands]));
    return true;
}

static bool invoke(const Command *command, const Settings *settings, const Flags *flags, Error *err)
{
    if (command->caller != CALLER_MCP) /* a server should shrink between calls */
        system_keep_freed_memory();
    Task task = {.on_progress = show_progress};
    ToolboxOptions options = {command->caller, flags_has(flags, "no_store")};
    Invocation invocation = {arena_new(), toolbox_new(settings, options), command, *flags, &task};
    bool ok = command->run(&invocation, err);
    arena_free(invocation.arena);
    toolbox_free(invocation.toolbox);
    return ok;
}

static bool run_command(Arena *arena, const Command *command, const Strs *words, Error *err)
{
    FlagList known = command_flags(arena, command);
    Flags flags;
    if (!flags_parse(arena, &known, words, &flags, err))
        return FAIL(err, ERROR_USAGE, "%s See \"lectern %s --help\".", err->message, command->name);
    if (flags_has(&flags, "help"))
        return terminal_print(arena, help_for_command(arena, command, terminal_width()), err);
    Settings settings;
    return check_operands(command, &flags.operands, err) &&
           settings_from_environment(arena, &settings, err) &&
           invoke(command, &settings, &flags, err);
}

static bool run(Arena *arena, int argc, char **argv, Error *err)
{
    Str name = str_from(argc > 1 ? argv[1] : NULL);
    Strs words = {0};
    for (int i = 2; i < argc; i++)
        VEC_PUSH(arena, &words, str_from(argv[i]));

    if (str_equal(name, S("help")) && words.count == 1) {
        name = words.items[0];
        words.items[0] = S("--help");
    }
    const Command *command = find_command(name);
    if (command)
        return run_command(arena, command, &words, err);
    if (str_equal(name, S("--version")))
        return terminal_print(arena, S("lectern " LECTERN_VERSION), err);

    Str help = help_for_program(arena, terminal_width());
    if (str_equal(name, S("--help")) || str_equal(name, S("-h")) || str_equal(name, S("help")))
        return terminal_print(arena, help, err);
    if (name.len == 0)
        return FAIL(err, ERROR_USAGE, "Name a command.\n\n%.*s", STR_ARG(str_trim(help)));
    return FAIL(err, ERROR_USAGE, "Unknown command \"%.*s\". See \"lectern --help\".",
                STR_ARG(name));
}

int main(int argc, char **argv)
{
    /* A closed pipe or a limit on file size fails the write, and does not end the process. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    Arena *arena = arena_new();
    Error err = {0};
    bool ok = run(arena, argc, argv, &err);
    arena_free(arena);
    if (ok)
        return EXIT_SUCCESS;
    terminal_complain("%s", err.message);
    return err.kind == ERROR_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}
