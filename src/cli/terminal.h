/* Results go to standard output; messages and progress go to standard error. Whatever is printed is
 * sanitized first, so that no document can send the terminal a control sequence. */
#ifndef LECTERN_CLI_TERMINAL_H
#define LECTERN_CLI_TERMINAL_H

#include "base/error.h"

/* Prints text and a newline. When the reader has gone, as after `| head`, the program ends quietly.
 */
bool terminal_print(Arena *arena, Str text, Error *err);

/* The columns to wrap at: COLUMNS, or the width of the terminal, or 80; kept readable. */
size_t terminal_width(void);

/* Prints "lectern: ", the message and a newline. */
void terminal_complain(const char *format, ...) PRINTF_LIKE(1);

/* Shows a passing status line, if standard error is a terminal. The next output erases it. */
void terminal_status(const char *message);

#endif
