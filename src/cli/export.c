/* lectern export: whole documents, with no budget. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "writers/body.h"
#include "writers/json.h"

typedef enum {
    FORMAT_MARKDOWN,
    FORMAT_JSON,
    FORMAT_TEXT,
    FORMAT_COUNT,
} Format;

static const char *const FORMAT_NAMES[FORMAT_COUNT] = {
    [FORMAT_MARKDOWN] = "markdown",
    [FORMAT_JSON] = "json",
    [FORMAT_TEXT] = "text",
};

typedef struct {
    int format;
    int engine;
    bool as_stored; /* the library's own list, which is not checked or parsed anew */
    size_t printed;
} Export;

static Str write_json(Arena *arena, const Reading *reading)
{
    json_t *object = json_write_document(arena, reading->doc);
    if (reading->file.id)
        json_object_set_new(object, "handle",
                            json_from_str(source_handle(arena, reading->file.sha256)));
    if (reading->note.len)
        json_object_set_new(object, "fallback", json_from_str(reading->note));
    return json_print(arena, object);
}

static Str write_prose(Arena *arena, const Export *export, const Reading *reading)
{
    VEC_EACH (const Str, warning, &reading->doc->warnings)
        terminal_complain("%.*s", STR_ARG(*warning));
    Style style = export->format == FORMAT_TEXT ? STYLE_TEXT : STYLE_MARKDOWN;
    Str body = body_write_document(arena, reading->doc, style);
    return export->printed ? str_format(arena, "\n%.*s", STR_ARG(body)) : body;
}

static bool export_one(Arena *arena, const Invocation *invocation, Str source, void *context,
                       Error *err)
{
    Export *export = context;
    IngestRequest request;
    if (!toolbox_request(arena, invocation->toolbox, source, &request, err))
        return false;
    request.engine = (Engine) export->engine;
    request.force = flags_has(&invocation->flags, "force");
    request.keep_parse = export->as_stored;
    Reading reading;
    if (!ingest_open(arena, invocation->toolbox->library, &request, invocation->task, &reading,
                     err) ||
        !reading_load_all(arena, &reading, err))
        return false;
    if (reading.notice.len)
        terminal_complain("%.*s", STR_ARG(reading.notice));
    Str text = export->format == FORMAT_JSON ? write_json(arena, &reading)
                                             : write_prose(arena, export, &reading);
    export->printed++;
    return terminal_print(arena, text, err);
}

static bool run(const Invocation *invocation, Error *err)
{
    Arena *arena = invocation->arena;
    const Flags *flags = &invocation->flags;
    Export export = {.as_stored = flags_has(flags, "all")};
    Strs sources = flags->operands;
    if (export.as_stored == (sources.count > 0))
        return FAIL(err, ERROR_USAGE, "Name the sources to export, or give --all.");
    return flags_choice(arena, flags, "format", FORMAT_NAMES, FORMAT_COUNT, &export.format, err) &&
           flags_choice(arena, flags, "engine", ENGINE_NAMES, ENGINE_COUNT, &export.engine, err) &&
           (!export.as_stored || command_all_handles(invocation, &sources, err)) &&
           command_for_each(invocation, &sources, export_one, &export, err);
}

static const Flag FLAGS[] = {
    {"format", "FORMAT", "markdown (the default), text, or json with one document a line"},
    {"all", NULL, "Export every document in the library"},
    {"force", NULL, "Ignore the cache"},
    FLAG_ENGINE,
    FLAG_NO_STORE,
    {0},
};

const Command COMMAND_EXPORT = {
    .name = "export",
    .operands = "SOURCE... | --all",
    .summary = "Print whole documents",
    .flags = FLAGS,
    .most_operands = SIZE_MAX,
    .run = run,
};
