/* The text of --help, wrapped to `width` columns. Examples stay on one line, to be copied. */
#ifndef LECTERN_CLI_HELP_H
#define LECTERN_CLI_HELP_H

#include "cli/command.h"

#define HELP_SOURCES                                                                              \
    "A SOURCE is a URL, an arXiv id (1706.03762), a DOI (10.1000/xyz), a PMCID (PMC1182327), a "  \
    "PMID (pmid:16060722), a path, - for standard input, a PDF in base64 or a data: URI, or the " \
    "lectern:ID handle of a stored document."

Str help_for_program(Arena *arena, size_t width);
Str help_for_command(Arena *arena, const Command *command, size_t width);

/* Such as "lectern read [FLAG...] SOURCE". */
Str help_usage(Arena *arena, const Command *command);

/* The example's whole command line. */
Str help_example(Arena *arena, const Command *command, const Example *example);

#endif
