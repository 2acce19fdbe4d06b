/* lectern read: ctx_url_read, with its arguments as flags. */
#include "base/file.h"
#include "base/limits.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "pdf/picture.h"

#include <sys/stat.h>

/* The pictures after the first go to figure-2.png, figure-3.png and so on. */
static Str numbered_path(Arena *arena, Str path, size_t index)
{
    if (index == 0)
        return path;
    size_t stem = path.len - (str_ends_nocase(path, S(".png")) ? S(".png").len : 0);
    return str_format(arena, "%.*s-%zu%.*s", STR_ARG(str_slice(path, 0, stem)), index + 1,
                      STR_ARG(str_skip(path, stem)));
}

/* A slip such as `--image paper.pdf` must not cost the paper. */
static bool check_replaceable(Arena *arena, Str path, Error *err)
{
    struct stat status;
    if (stat(str_c(arena, path), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    Str bytes;
    return (file_read(arena, path, LIMIT_PDF_BYTES, &bytes, err) &&
            str_starts(bytes, PNG_SIGNATURE)) ||
           FAIL(err, ERROR_REFUSED,
                "%.*s exists and is not a PNG, so it is kept. Choose another path.", STR_ARG(path));
}

static bool save_pictures(Arena *arena, const Reply *reply, Str path, Error *err)
{
    if (reply->pictures.count == 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    "There is no picture to save. --image needs a figure, table or page of a PDF "
                    "that can be drawn, as in --section \"Figure 2\" or --section \"Page 4\", in "
                    "mode auto or markdown and without --cursor.");
    for (size_t i = 0; i < reply->pictures.count; i++) {
        const Picture *picture = &reply->pictures.items[i];
        Str file = numbered_path(arena, path, i);
        if (!check_replaceable(arena, file, err) || !file_write(arena, file, picture->png, err))
            return false;
        terminal_complain("%.*s shows %.*s.", STR_ARG(file), STR_ARG(picture->name));
    }
    return true;
}

static bool run(const Invocation *invocation, Error *err)
{
    Arena *arena = invocation->arena;
    bool saves = json_object_get(invocation->flags.values, "image") != NULL;
    Str path = json_member_str(invocation->flags.values, "image");
    if (saves && (!path.len || str_equal(path, S("-"))))
        return FAIL(err, ERROR_USAGE, "--image needs the name of a file, such as figure.png.");
    invocation->toolbox->takes_pictures = saves;

    /* A path need not be valid UTF-8. */
    Str source = invocation->flags.operands.items[0];
    Reply reply;
    return command_call_tool(invocation, json_stringn_nocheck(source.ptr, source.len), &reply,
                             err) &&
           terminal_print(arena, reply.text, err) &&
           (!saves || save_pictures(arena, &reply, path, err));
}

static const Flag FLAGS[] = {
    {"image", "FILE", "Save the figure, table or page that --section names as a PNG"},
    FLAG_NO_STORE,
    {0},
};

static const Example EXAMPLES[] = {
    {"A paper's abstract and index of sections", "paper.pdf"},
    {"One section of a paper on arXiv", "1706.03762 --section 3.2"},
    {"The passages that bear on a question", "paper.pdf --query \"sample size\""},
    {"BibTeX for a DOI", "10.1371/journal.pmed.0020124 --mode cite"},
    {"A figure as a picture", "paper.pdf --section \"Figure 1\" --image figure.png"},
    {0},
};

const Command COMMAND_READ = {
    .name = "read",
    .operands = "SOURCE",
    .summary = "Read a document: a paper's index first, then its sections",
    .tool = "ctx_url_read",
    .operand_argument = "url",
    .flags = FLAGS,
    .least_operands = 1,
    .most_operands = 1,
    .examples = EXAMPLES,
    .run = run,
};
