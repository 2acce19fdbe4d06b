/* The text of --help. */
#ifndef LECTERN_CLI_HELP_H
#define LECTERN_CLI_HELP_H

#include "cli/command.h"

Str help_for_program(Arena *arena, const Command *const *commands, size_t count);
Str help_for_command(Arena *arena, const Command *command, const FlagList *flags);

#endif
