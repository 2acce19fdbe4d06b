/* lectern add: ctx_fetch_and_index for any number of sources, with folders and lists, and with a
 * line for each source as it ends in place of the previews. */
#include "tools/add/add.h"
#include "cli/command.h"
#include "cli/source_list.h"
#include "cli/terminal.h"
#include "tools/arguments.h"

#include "base/utf8.h"
#include "tools/add/gather.h"

enum {
    REFRESH_MS = 100,
    BAR_WIDTH = 30,
};

typedef struct {
    const Invocation *invocation;
    Str label;
    Gathering gathered;
    bool *shown; /* for each of its items */
    size_t shown_count;
    size_t counts[BATCH_STATUS_COUNT];
} Addition;

static bool gather_sources(Addition *addition, Error *err)
{
    Arena *arena = addition->invocation->arena;
    const Flags *flags = &addition->invocation->flags;
    Strs sources = {0};
    VEC_EACH (const Str, operand, &flags->operands)
        VEC_PUSH(arena, &sources, *operand);
    Str list = json_member_str(flags->values, "from");
    if (list.len && !source_list_read(arena, list, &sources, err))
        return false;
    VEC_EACH (const Str, source, &sources)
        gather_source(&addition->gathered, *source, addition->label);
    VEC_EACH (const Str, remark, &addition->gathered.remarks)
        terminal_complain("%.*s", STR_ARG(*remark));
    return sources.count > 0 ||
           FAIL(err, ERROR_USAGE, "Name what to add: lectern add SOURCE..., or --from FILE.");
}

/* The flags that are the tool's arguments are checked as those are. */
static bool read_flags(Addition *addition, Error *err)
{
    Arena *arena = addition->invocation->arena;
    const Flags *flags = &addition->invocation->flags;
    json_t *given = json_own(arena, json_copy(flags->values));
    json_object_del(given, "from");
    json_object_del(given, "engine");
    const json_t *schema = tools_input_schema(arena, tools_find(S("ctx_fetch_and_index")));
    const json_t *arguments = arguments_check(arena, schema, given, &(Strs){0}, err);
    int engine = 0;
    if (!arguments ||
        !flags_choice(arena, flags, "engine", ENGINE_NAMES, ENGINE_COUNT, &engine, err))
        return false;
    addition->label = argument_text(arguments, "source");
    addition->gathered =
        gather_begin(arena, addition->invocation->toolbox, addition->invocation->task, arguments);
    addition->gathered.order.engine = (Engine)engine;
    addition->gathered.order.keeps = true;
    return true;
}

static bool show_result(Arena *arena, Str given, const BatchResult *result, Error *err)
{
    Str name = index_echo(arena, given);
    if (result->message.len)
        terminal_complain("%.*s: %.*s", STR_ARG(name), STR_ARG(result->message));
    Buf line = buf_new(arena);
    buf_format(&line, "%-7s", BATCH_STATUS_NAMES[result->status]);
    buf_add_part(&line, S("  "), result->handle);
    buf_add_part(&line, S("  "), name);
    buf_add_part(&line, S("  "), utf8_collapse_spaces(arena, result->title));
    return terminal_print(arena, buf_str(&line), err);
}

static void show_bar(Arena *arena, const Addition *addition)
{
    size_t total = addition->gathered.names.count;
    size_t filled = BAR_WIDTH * addition->shown_count / MAX(total, (size_t)1);
    Buf bar = buf_new(arena);
    buf_add_char(&bar, '[');
    buf_repeat(&bar, '#', filled);
    buf_repeat(&bar, '.', BAR_WIDTH - filled);
    buf_format(&bar, "] %zu/%zu", addition->shown_count, total);
    if (addition->counts[BATCH_FAILED])
        buf_format(&bar, ", %zu failed", addition->counts[BATCH_FAILED]);
    terminal_status(bar.ptr);
}

static bool show_news(Addition *addition, const Batch *batch, Error *err)
{
    Arena *scratch = arena_new();
    bool ok = true;
    for (size_t i = 0; ok && i < addition->gathered.names.count; i++) {
        BatchResult result = batch_result(batch, i);
        if (addition->shown[i] || result.status == BATCH_PENDING)
            continue;
        addition->shown[i] = true;
        addition->shown_count++;
        addition->counts[result.status]++;
        ok = show_result(scratch, addition->gathered.names.items[i], &result, err);
    }
    show_bar(scratch, addition);
    arena_free(scratch);
    return ok;
}

static bool run(const Invocation *invocation, Error *err)
{
    Arena *arena = invocation->arena;
    Addition addition = {invocation};
    if (!read_flags(&addition, err) || !gather_sources(&addition, err))
        return false;
    Batch *batch = batch_start(arena, invocation->toolbox->library, &addition.gathered.order, err);
    if (!batch)
        return false;
    addition.shown = NEW_ARRAY(arena, bool, addition.gathered.names.count);
    while (addition.shown_count < addition.gathered.names.count)
        if (!batch_wait(batch, clock_steady_ms() + REFRESH_MS, NULL, err) ||
            !show_news(&addition, batch, err))
            return false;
    if (!batch_wait(batch, 0, NULL, err)) /* for the clean-up */
        return false;

    Str summary = index_summary(arena, addition.counts);
    if (addition.counts[BATCH_FAILED] || addition.counts[BATCH_UNTRIED])
        return FAIL(err, ERROR_BAD_INPUT, "%s", summary.ptr);
    terminal_complain("%s", summary.ptr);
    return true;
}

static const Flag FLAGS[] = {
    {"from", "FILE", "Add the sources in this list, one a line; - is standard input"},
    {"source", "LABEL", "A label for all of them, to search by"},
    {"concurrency", "N", "Downloads at once: 1 (the default) to 8, and at most one a CPU"},
    {"ttl", "N", "Cache window in ms (default 86400000); 0 bypasses it"},
    {"fetch", NULL, "Look for open copies of imported entries that have no file"},
    {"force", NULL, "Download and parse again, whatever is stored"},
    FLAG_ENGINE,
    {0},
};

static const Example EXAMPLES[] = {
    {"A folder and a paper, under one label", "~/papers 1706.03762 --source thesis"},
    {"A reference manager's library, with its PDFs", "library.bib ~/Zotero"},
    {"A reading list, four downloads at once", "--from reading.txt --concurrency 4"},
    {0},
};

const Command COMMAND_ADD = {
    .name = "add",
    .operands = "[SOURCE|FOLDER...]",
    .summary = "Add documents, folders, a list, or a reference manager's library",
    .flags = FLAGS,
    .most_operands = SIZE_MAX,
    .examples = EXAMPLES,
    .run = run,
};
