/* With --sandbox, pandoc reads only its standard input: no included file, and no URL. The shell
 * bounds its processor time even if lectern is killed, and its own runtime bounds its memory. Its
 * messages come first on the same pipe, and then the page. */
#include "base/clock.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "readers/pandoc/pandoc.h"
#include "readers/pandoc/parts.h"

#define COMMAND                                                                           \
    "ulimit -t 45; exec \"$0\" --sandbox --from \"$1\" --to html --standalone --mathjax " \
    "--wrap=none --no-highlight --metadata pagetitle=- $2 +RTS -M1g -RTS 2>&1"

enum {
    CONVERSION_SECS = 45,
    MOST_HTML_BYTES = 64 * MIB,
    MESSAGE_BYTES = 300,
    MOST_FILES_NAMED = 5,
};

bool pandoc_find(Arena *arena, Str *path)
{
    return process_find_on_path(arena, "pandoc", path);
}

static void warn_of_unread_files(Conversion *conversion, Str messages)
{
    Arena *arena = conversion->arena;
    Strs names = {0};
    for (Match found = {0};
         names.count < MOST_FILES_NAMED &&
         regex_next(arena, "Could not load include file '?([^\\s']{1,100})", messages, &found);)
        if (!regex_test(arena, "\\.(?:sty|cls)$", found.groups[1]))
            VEC_PUSH(arena, &names, found.groups[1]);
    if (names.count)
        VEC_PUSH(arena, &conversion->warnings,
                 str_format(arena, "It includes other files, which are not read: %s.",
                            str_join(arena, &names, S(", ")).ptr));
}

static bool explain_failure(Arena *arena, Str output, Error *err)
{
    if (str_contains_nocase(output, S("heap exhausted")))
        return FAIL(err, ERROR_LIMIT,
                    "pandoc needs more than the limit of 1 GiB of memory for it. Read it in parts, "
                    "or as a PDF.");
    if (str_contains(output, S("Unknown option --sandbox")))
        return FAIL(err, ERROR_SYSTEM,
                    "This pandoc has no sandbox. Install version 2.15 or later.");
    Str message = utf8_collapse_spaces(
        arena, regex_replace(arena, "(?m)^\\[WARNING\\].*\\n(?:  .*\\n)*|<!DOCTYPE[\\s\\S]*",
                             output, S("")));
    return FAIL(err, ERROR_BAD_INPUT, "pandoc cannot read it: %.*s",
                STR_ARG(message.len ? utf8_prefix(message, MESSAGE_BYTES)
                                    : S("it stopped without saying why.")));
}

bool pandoc_run(Conversion *conversion, const char *reader, Str *html, Error *err)
{
    Arena *arena = conversion->arena;
    Str program, output;
    if (!pandoc_find(arena, &program))
        return FAIL(err, ERROR_SYSTEM, "This format needs pandoc. " PANDOC_INSTALL_ADVICE);
    Str words[] = {S("-c"), S(COMMAND), program, str_from(reader),
                   str_equal(str_from(reader), S("latex")) ? S("--number-sections") : S("")};
    ProcessRun run = {S("/bin/sh"),
                      {words, COUNT_OF(words)},
                      conversion->input,
                      MOST_HTML_BYTES,
                      clock_steady_ms() + CONVERSION_SECS * SECOND_MS};
    if (!process_run(arena, &run, conversion->task, &output, err))
        return err->kind == ERROR_TIMEOUT && FAIL(err, ERROR_LIMIT,
                                                  "pandoc took longer than the limit of %d "
                                                  "seconds. Read it in parts, or as a PDF.",
                                                  CONVERSION_SECS);
    if (output.len > MOST_HTML_BYTES)
        return FAIL(err, ERROR_LIMIT, "pandoc makes more of it than the limit of %d MiB.",
                    MOST_HTML_BYTES / MIB);
    output = utf8_sanitize(arena, output);
    size_t start = str_find(output, S("<!DOCTYPE html>"));
    if (start == STR_NOT_FOUND || !str_ends(str_trim(output), S("</html>")))
        return explain_failure(arena, output, err);
    warn_of_unread_files(conversion, str_slice(output, 0, start));
    *html = str_skip(output, start);
    return true;
}
