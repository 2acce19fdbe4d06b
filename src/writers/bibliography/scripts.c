/* Without braces only a digit counts, and below only after a symbol such as O or Fe, so that
 * snake_case and file_1 stay as they are. */
#include "writers/bibliography/scripts.h"

#include "base/regex.h"

static const char SCRIPT[] = "[_^]\\{([^{}]{1,40})\\}|(?<=\\S)\\^(\\d+)|"
                             "(?<=[A-Z)]|[A-Z][a-z]|\\b\\p{L})_(\\d)(?![\\d_])";

bool scripts_next(Arena *arena, Str text, ScriptMatch *script)
{
    Match match = {.end = script->end};
    if (!regex_next(arena, SCRIPT, text, &match))
        return false;
    size_t group = 1;
    while (!match.groups[group].len)
        group++;
    *script =
        (ScriptMatch){match.start, match.end, match.groups[group], text.ptr[match.start] == '^'};
    return true;
}
