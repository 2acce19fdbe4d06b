/* A command's words, sorted into flags and operands. */
#ifndef LECTERN_CLI_FLAGS_H
#define LECTERN_CLI_FLAGS_H

#include "base/error.h"
#include "base/json.h"

typedef struct {
    const char *name;  /* with "_" where the flag has "-" */
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *description;
    const char *choices; /* the values that a shell offers, with spaces between; may be NULL */
} Flag;

typedef VEC(Flag) FlagList;

typedef struct {
    Strs operands;
    json_t *values; /* by name: a string, or for a switch a boolean */
} Flags;

/* A value comes after "=" or as the next word, "--" ends the flags, and "-" is an operand. */
bool flags_parse(Arena *arena, const FlagList *known, const Strs *words, Flags *flags, Error *err);

/* The flag as it is typed, such as "--max-tokens". */
Str flags_spelling(Arena *arena, const Flag *flag);

bool flags_has(const Flags *flags, const char *name);

/* The index in `names` of the flag's value; 0 if the flag was not given. */
bool flags_choice(Arena *arena, const Flags *flags, const char *name, const char *const *names,
                  size_t count, int *index, Error *err);

#endif
