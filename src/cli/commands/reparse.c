/* lectern reparse: gives stored documents the best parse that can be had now, without downloading.
 * Reading by handle does just that, so this reads each one and reports what changed. */
#include "cli/command.h"
#include "cli/terminal.h"

static Str describe(Arena *arena, const StoredFile *before, const Reading *reading)
{
    const Document *doc = reading->doc;
    Buf line = buf_new(arena);
    buf_format(&line, "%.*s  %-9s %-6s", STR_ARG(reading->address),
               reading->parse.id == before->parse_id ? "unchanged" : "reparsed",
               doc->engine ? ENGINE_NAMES[doc->engine] : "");
    buf_add_part(&line, S("  "), doc->work.title.len ? doc->work.title : before->name);
    if (reading->note.len && reading->file.status == PARSE_PROVISIONAL)
        buf_format(&line, "  (%.*s)", STR_ARG(reading->note));
    return buf_str(&line);
}

static bool reparse_one(Arena *arena, const Invocation *invocation, Str source, void *engine,
                        Error *err)
{
    Library *library = invocation->toolbox->library;
    IngestRequest request;
    StoredFile before;
    if (!toolbox_request(arena, invocation->toolbox, source, &request, err) ||
        !ingest_find_stored(arena, library, &request.source, &before, err))
        return false;
    request.source = (Source){SOURCE_HANDLE, before.sha256};
    request.engine = (Engine) * (const int *)engine;
    request.force = flags_has(&invocation->flags, "force");
    request.must_store = true;
    Reading reading;
    return ingest_open(arena, library, &request, invocation->task, &reading, err) &&
           terminal_print(arena, describe(arena, &before, &reading), err);
}

static bool run(const Invocation *invocation, Error *err)
{
    int engine = 0;
    Strs sources = invocation->flags.operands;
    return flags_choice(invocation->arena, &invocation->flags, "engine", ENGINE_NAMES, ENGINE_COUNT,
                        &engine, err) &&
           (sources.count > 0 || command_all_handles(invocation, &sources, err)) &&
           command_for_each(invocation, &sources, reparse_one, &engine, err);
}

static const Flag FLAGS[] = {
    {"all", NULL, "Every document, as when no source is named"},
    {"force", NULL, "Parse even what is up to date, and ask GROBID again"},
    FLAG_ENGINE,
    {0},
};

static const Example EXAMPLES[] = {
    {"All that can now be parsed better", ""},
    {"One paper, with the built-in engine", "paper.pdf --engine layout --force"},
    {0},
};

const Command COMMAND_REPARSE = {
    .name = "reparse",
    .operands = "[SOURCE...]",
    .summary = "Parse stored documents again where that can do better, as when GROBID is now up",
    .flags = FLAGS,
    .most_operands = SIZE_MAX,
    .examples = EXAMPLES,
    .run = run,
};
