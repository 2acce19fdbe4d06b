/* lectern export: whole documents, with no budget. They are printed one by one, but the entries of
 * a bibliography are gathered first, since each work is to come once. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "tools/correct.h"
#include "writers/bibliography/bibliography.h"
#include "writers/bibliography/keys.h"
#include "writers/body.h"
#include "writers/json.h"
#include "writers/tei/tei.h"

enum {
    MOST_FAILURES_IN_A_ROW = 3
};

typedef struct {
    int format;
    int engine;
    bool as_stored; /* the library's own list, which is not checked or parsed anew */
    bool of_references;
    bool is_corpus;
    size_t printed;
    Entries entries;
} Export;

static bool is_bibliography(const Export *export)
{
    return export->of_references || export->format == EXPORT_BIBTEX ||
           export->format == EXPORT_CSL_JSON;
}

static Str write_json(Arena *arena, const Reading *reading)
{
    json_t *object = json_own(arena, json_object());
    if (reading->file.id)
        json_object_set_new(object, "handle", json_from_str(reading->file.handle));
    if (reading->note.len)
        json_object_set_new(object, "fallback", json_from_str(reading->note));
    return json_write_document(arena, reading->doc, object);
}

static Str write_prose(Arena *arena, const Export *export, const Reading *reading)
{
    VEC_EACH (const Str, warning, &reading->doc->warnings)
        terminal_complain("%.*s", STR_ARG(*warning));
    BodyStyle style = export->format == EXPORT_TEXT ? STYLE_TEXT : STYLE_MARKDOWN;
    Str body = body_write_document(arena, reading->doc, style);
    return export->printed ? str_format(arena, "\n%.*s", STR_ARG(body)) : body;
}

static bool print_document(Arena *arena, Library *library, Export *export, Reading *reading,
                           Error *err)
{
    if (!reading_load_all(arena, reading, err) ||
        !filing_load_notes(arena, library, reading, &reading->doc->annotations, err))
        return false;
    Str text;
    if (export->is_corpus)
        text = tei_write_member(arena, reading->doc, export->printed + 1);
    else if (export->format == EXPORT_TEI)
        text = tei_write(arena, reading->doc);
    else if (export->format == EXPORT_JSON)
        text = write_json(arena, reading);
    else
        text = write_prose(arena, export, reading);
    bool opens_corpus = export->is_corpus && !export->printed;
    export->printed++;
    return (!opens_corpus || terminal_print(arena, S(TEI_CORPUS_START), err)) &&
           terminal_print(arena, text, err);
}

/* The entries go in `lasting`, which outlives the reading. */
static bool gather_entries(Arena *arena, Arena *lasting, Export *export, Reading *reading,
                           Error *err)
{
    const Document *doc = reading->doc;
    size_t first = export->entries.count;
    if (export->of_references) {
        if (!reading_load_references(arena, reading, err))
            return false;
        if (!doc->references.count && !export->as_stored)
            terminal_complain("No bibliography was found in \"%.*s\".", STR_ARG(doc->work.title));
        VEC_EACH (const Reference, reference, &doc->references)
            VEC_PUSH(lasting, &export->entries, entry_from_reference(lasting, arena, reference));
    } else {
        Entry entry = entry_from_document(lasting, doc, reading_date(arena, reading));
        VEC_PUSH(lasting, &export->entries, entry);
    }
    for (size_t i = first; i < export->entries.count; i++)
        export->entries.items[i].age = reading->file.id;
    return true;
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
                     err))
        return false;
    if (reading.notice.len)
        terminal_complain("%.*s", STR_ARG(reading.notice));
    return is_bibliography(export)
               ? gather_entries(arena, invocation->arena, export, &reading, err)
               : print_document(arena, invocation->toolbox->library, export, &reading, err);
}

/* A service that keeps failing is left alone, and the rest of the entries stay as they are. */
static void correct_all(const Invocation *invocation, Entries *entries)
{
    Arena *arena = invocation->arena;
    Inquiry *inquiry = online_begin(arena, invocation->toolbox->library, invocation->task, 0,
                                    flags_has(&invocation->flags, "force"));
    size_t corrected = 0, unknown = 0, failures = 0;
    for (size_t i = 0; i < entries->count && failures < MOST_FAILURES_IN_A_ROW; i++) {
        terminal_status(str_format(arena, "Looking up %zu of %zu", i + 1, entries->count).ptr);
        Error failure;
        if (correct_entry(arena, inquiry, &entries->items[i], &failure)) {
            corrected++;
            failures = 0;
        } else if (failure.kind == ERROR_NOT_FOUND) {
            unknown++;
        } else {
            terminal_complain("%s: %s", entries->items[i].key.ptr, failure.message);
            failures++;
        }
    }
    if (corrected < entries->count)
        terminal_complain(
            "Corrected %zu of %zu entries. The rest are as stored: %zu not found, and "
            "%zu not checked.",
            corrected, entries->count, unknown, entries->count - corrected - unknown);
}

static bool print_bibliography(const Invocation *invocation, const Export *export, Error *err)
{
    Entries works = keys_merge(invocation->arena, &export->entries);
    if (flags_has(&invocation->flags, "online"))
        correct_all(invocation, &works);
    Str text = bibliography_write(invocation->arena, &works, (ExportFormat) export->format);
    return !text.len || terminal_print(invocation->arena, text, err);
}

/* The file is completed even if some of the sources fail. */
static bool export_all(const Invocation *invocation, Export *export, const Strs *sources,
                       Error *err)
{
    bool ok = command_for_each(invocation, sources, export_one, export, err);
    if (is_bibliography(export) && (ok || export->entries.count))
        return print_bibliography(invocation, export, err) && ok;
    if (!export->is_corpus || (!ok && !export->printed))
        return ok;
    Str end = export->printed ? S(TEI_CORPUS_END) : S(TEI_CORPUS_START TEI_CORPUS_END);
    return terminal_print(invocation->arena, end, err) && ok;
}

static bool run(const Invocation *invocation, Error *err)
{
    Arena *arena = invocation->arena;
    const Flags *flags = &invocation->flags;
    Export export = {.as_stored = flags_has(flags, "all"),
                     .of_references = flags_has(flags, "references")};
    Strs sources = flags->operands;
    if (export.as_stored == (sources.count > 0))
        return FAIL(err, ERROR_USAGE, "Name the sources to export, or give --all.");
    if (!flags_choice(arena, flags, "format", EXPORT_FORMAT_NAMES, EXPORT_FORMAT_COUNT,
                      &export.format, err) ||
        !flags_choice(arena, flags, "engine", ENGINE_NAMES, ENGINE_COUNT, &export.engine, err))
        return false;
    if (flags_has(flags, "online") && !is_bibliography(&export))
        return FAIL(err, ERROR_USAGE,
                    "--online corrects the entries of a bibliography. Give it with "
                    "--references, or with --format bibtex or csl-json.");
    if (export.as_stored && !command_all_handles(invocation, &sources, err))
        return false;
    export.is_corpus = export.format == EXPORT_TEI && !export.of_references && sources.count != 1;
    return export_all(invocation, &export, &sources, err);
}

static const Flag FLAGS[] = {
    {"format", "FORMAT", "markdown (the default), text, json, tei, bibtex or csl-json",
     "markdown text json tei bibtex csl-json"},
    {"references", NULL, "Export their bibliographies instead, with each work once"},
    {"online", NULL, "Correct the entries from Crossref or arXiv"},
    {"all", NULL, "Export every document in the library"},
    {"force", NULL, "Ignore the cache"},
    FLAG_ENGINE,
    FLAG_NO_STORE,
    {0},
};

static const Example EXAMPLES[] = {
    {"A whole paper as JSON", "paper.pdf --format json"},
    {"Its bibliography as BibTeX", "paper.pdf --references --format bibtex"},
    {"The library, for a reference manager", "--all --format csl-json"},
    {0},
};

const Command COMMAND_EXPORT = {
    .name = "export",
    .operands = "SOURCE... | --all",
    .summary = "Print whole documents, their citations or their bibliographies",
    .flags = FLAGS,
    .most_operands = SIZE_MAX,
    .examples = EXAMPLES,
    .run = run,
};
