/* Writes go straight to the descriptors, so the two streams keep their order. */
#include "cli/terminal.h"

#include "base/file.h"
#include "base/settings.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\x1b[K"

enum {
    STATUS_BYTES = 78,
    LEAST_COLUMNS = 50,
    USUAL_COLUMNS = 80,
    MOST_COLUMNS = 100
};

static void erase_status(void)
{
    if (isatty(STDERR_FILENO))
        (void)file_write_all(STDERR_FILENO, S(ERASE_LINE));
}

bool terminal_print(Arena *arena, Str text, Error *err)
{
    erase_status();
    if (file_write_all(STDOUT_FILENO, utf8_sanitize(arena, text)) &&
        (str_last(text) == '\n' || file_write_all(STDOUT_FILENO, S("\n"))))
        return true;
    if (errno == EPIPE)
        _Exit(EXIT_SUCCESS);
    return FAIL(err, ERROR_SYSTEM, "Cannot write the output: %s.",
                error_describe_errno(arena, errno));
}

size_t terminal_width(void)
{
    int64_t columns = 0;
    struct winsize window = {0};
    if (!str_to_int(settings_variable("COLUMNS"), &columns) || columns <= 0)
        columns = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
    if (columns == 0)
        return USUAL_COLUMNS;
    if (columns < LEAST_COLUMNS)
        return LEAST_COLUMNS;
    return columns > MOST_COLUMNS ? MOST_COLUMNS : (size_t)columns;
}

void terminal_complain(const char *format, ...)
{
    Arena *arena = arena_new();
    Buf line = buf_new(arena);
    buf_add(&line, S("lectern: "));
    va_list args;
    va_start(args, format);
    buf_vformat(&line, format, args);
    va_end(args);
    buf_add_char(&line, '\n');
    erase_status();
    (void)file_write_all(STDERR_FILENO, utf8_sanitize(arena, buf_str(&line)));
    arena_free(arena);
}

void terminal_status(const char *message)
{
    if (!isatty(STDERR_FILENO))
        return;
    Arena *arena = arena_new();
    Str line = utf8_prefix(utf8_collapse_spaces(arena, str_from(message)), STATUS_BYTES);
    (void)file_write_all(STDERR_FILENO, str_format(arena, ERASE_LINE "%.*s", STR_ARG(line)));
    arena_free(arena);
}
