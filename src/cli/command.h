/* What a command is given, and how it speaks. Each command is in the file of its name. */
#ifndef LECTERN_CLI_COMMAND_H
#define LECTERN_CLI_COMMAND_H

#include "base/buf.h"
#include "cli/flags.h"
#include "store/listing.h"
#include "tools/toolbox.h"

typedef struct Command Command;

typedef struct {
    Arena *arena;
    Toolbox *toolbox;
    const Command *command;
    Flags flags;
    const Task *task; /* shows progress when standard error is a terminal */
} Invocation;

typedef struct {
    const char *purpose;
    const char *words; /* what follows the command's name, as typed in a shell */
} Example;

struct Command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary;
    const char *tool;             /* whose arguments are flags of this command too; may be NULL */
    const char *operand_argument; /* the one of them that the operands give instead */
    const Flag *flags;            /* its own, ending with a zeroed one; may be NULL */
    const Example *examples;      /* ending with a zeroed one */
    size_t least_operands, most_operands;
    Caller caller;
    bool (*run)(const Invocation *invocation, Error *err);
};

extern const Command COMMAND_READ;
extern const Command COMMAND_ADD;
extern const Command COMMAND_SEARCH;
extern const Command COMMAND_EXPORT;
extern const Command COMMAND_PARSE_REFERENCES;
extern const Command COMMAND_LIST;
extern const Command COMMAND_REMOVE;
extern const Command COMMAND_REPARSE;
extern const Command COMMAND_DOCTOR;
extern const Command COMMAND_SERVE;
extern const Command COMMAND_OPEN;

/* All of them, in the order that the help lists them, ending with NULL. */
extern const Command *const COMMANDS[];

/* Flags that several commands have. */
#define FLAG_NO_STORE                                          \
    {                                                          \
        "no_store", NULL, "Neither open nor write the library" \
    }
#define FLAG_ENGINE                                                                 \
    {                                                                               \
        "engine", "ENGINE", "For PDFs: auto (the default), grobid, layout or flat", \
            "auto grobid layout flat"                                               \
    }

/* The command's own flags, those of its tool, and --help. */
FlagList command_flags(Arena *arena, const Command *command);

/* Calls the command's tool with its flags and with `operands`, of which it takes ownership. */
bool command_call_tool(const Invocation *invocation, json_t *operands, Reply *reply, Error *err);

/* Does one source's share of a command, in an arena that is freed afterwards. */
typedef bool SourceAction(Arena *arena, const Invocation *invocation, Str source, void *context,
                          Error *err);

/* Acts on each source in turn. One that fails is reported and fails the command, but does not stop
 * the rest. */
bool command_for_each(const Invocation *invocation, const Strs *sources, SourceAction *action,
                      void *context, Error *err);

bool command_list_library(const Invocation *invocation, ListRequest request, Listings *listings,
                          Error *err);

/* The handle of every stored document. */
bool command_all_handles(const Invocation *invocation, Strs *handles, Error *err);

#endif
