/* The command line: finds the command, sorts out its flags, runs it, and turns its error into a
 * message and an exit status. */
#include "cli/command.h"
#include "cli/terminal.h"

#include <signal.h>
#include <stdlib.h>

enum {
    EXIT_USAGE = 2
};

static const Command *const COMMANDS[] = {
    &COMMAND_EXPORT,
};

static void show_progress(void *listener, const char *message)
{
    (void)listener;
    terminal_status(message);
}

static bool run_command(Arena *arena, const Command *command, const Strs *words, Error *err)
{
    FlagList known = {0};
    for (const Flag *flag = command->flags; flag && flag->name; flag++)
        VEC_PUSH(arena, &known, *flag);
    Task task = {.on_progress = show_progress};
    Invocation invocation = {.task = &task};
    Settings settings;
    if (!flags_parse(arena, &known, words, &invocation.flags, err) ||
        !settings_from_environment(arena, &settings, err))
        return false;

    ToolboxOptions options = {command->caller, flags_has(&invocation.flags, "no_store")};
    invocation.toolbox = toolbox_new(&settings, options);
    invocation.arena = arena_new();
    bool ok = command->run(&invocation, err);
    arena_free(invocation.arena);
    toolbox_free(invocation.toolbox);
    return ok;
}

int main(int argc, char **argv)
{
    (void)signal(SIGPIPE, SIG_IGN);
    Arena *arena = arena_new();
    Strs words = {0};
    for (int i = 2; i < argc; i++)
        VEC_PUSH(arena, &words, str_from(argv[i]));
    Error err = {0};
    bool ok = run_command(arena, COMMANDS[0], &words, &err);
    if (!ok)
        terminal_complain("%s", err.message);
    arena_free(arena);
    return ok ? EXIT_SUCCESS : err.kind == ERROR_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}
