/* lectern parse-references: a list of references in, their fields out. */
#include "cli/command.h"
#include "cli/list_file.h"
#include "cli/terminal.h"
#include "readers/tei/tei.h"
#include "refs/parse/lists.h"
#include "refs/parse/parse.h"
#include "writers/bibliography/bibliography.h"
#include "writers/bibliography/keys.h"
#include "writers/json.h"

enum {
    BATCH_SIZE = 100
};

/* Text and JSON are printed line by line; the others are bibliographies, gathered first. */
static const char *const FORMAT_NAMES[] = {"text", "json", "tei", "bibtex", "csl-json"};
static const ExportFormat FORMATS[] = {EXPORT_TEXT, EXPORT_JSON, EXPORT_TEI, EXPORT_BIBTEX,
                                       EXPORT_CSL_JSON};

typedef struct {
    const Invocation *invocation;
    ExportFormat format;
    int engine; /* "auto" turns into "layout" when GROBID fails */
    Str unread;
    Buf previous; /* the entry that was read last */
    size_t printed;
    Entries entries;
} Progress;

static References read_batch(Arena *arena, Progress *progress)
{
    References batch = {0};
    while (progress->unread.len && batch.count < BATCH_SIZE) {
        Reference reference = {.raw = reference_take_entry(arena, &progress->unread)};
        if (!reference.raw.len)
            continue;
        reference.id = str_format(arena, "b%zu", progress->printed + batch.count);
        reference.label = reference_take_label(&reference.raw);
        reference.raw =
            reference_repeat_authors(arena, reference.raw, buf_str(&progress->previous));
        buf_truncate(&progress->previous, 0);
        buf_add(&progress->previous, reference.raw);
        VEC_PUSH(arena, &batch, reference);
    }
    return batch;
}

static bool parse_with_grobid(Arena *arena, const Invocation *invocation, References *batch,
                              Error *err)
{
    Strs entries = {0};
    VEC_EACH (const Reference, reference, batch)
        VEC_PUSH(arena, &entries, reference->raw);
    Str tei;
    if (!grobid_process_references(arena, invocation->toolbox->library->grobid, &entries,
                                   invocation->task, &tei, err))
        return false;
    const Document *answer = tei_read(arena, tei, err);
    if (!answer)
        return FAIL(err, ERROR_SERVICE, "GROBID's answer is not valid TEI.");
    if (answer->references.count != batch->count)
        return FAIL(err, ERROR_SERVICE, "GROBID answered with %zu references for %zu.",
                    answer->references.count, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        batch->items[i].work = answer->references.items[i].work;
    return true;
}

static bool parse_batch(Arena *arena, Progress *progress, References *batch, Error *err)
{
    if (progress->engine != ENGINE_LAYOUT) {
        if (parse_with_grobid(arena, progress->invocation, batch, err))
            return true;
        if (progress->engine == ENGINE_GROBID)
            return FAIL(err, err->kind, "%s For the built-in parser, give --engine layout.",
                        err->message);
        terminal_complain("%s Using the built-in parser%s.", err->message,
                          progress->printed ? " for the rest" : "");
        progress->engine = ENGINE_LAYOUT;
    }
    VEC_EACH (Reference, reference, batch)
        reference->work = reference_parse(arena, reference->raw);
    return true;
}

static void add_field(Buf *text, const char *name, Str value)
{
    if (value.len)
        buf_format(text, "\n  %-10s %.*s", name, STR_ARG(value));
}

static Str as_text(Arena *arena, const Reference *reference, bool is_first)
{
    const Work *work = &reference->work;
    Buf authors = buf_new(arena);
    VEC_EACH (const Author, author, &work->authors) {
        buf_add_part(&authors, S("; "), author->family);
        buf_add_part(&authors, S(", "), author->given);
    }
    Buf text = buf_new(arena);
    if (!is_first)
        buf_add_char(&text, '\n');
    if (reference->label.len)
        buf_format(&text, "[%.*s] ", STR_ARG(reference->label));
    buf_add(&text, reference->raw);
    add_field(&text, "authors", buf_str(&authors));
    add_field(&text, "title", work->title);
    add_field(&text, "venue", work->venue);
    add_field(&text, "year", work->year ? str_format(arena, "%d", work->year) : S(""));
    add_field(&text, "volume", work->volume);
    add_field(&text, "issue", work->issue);
    add_field(&text, "pages", work->page_range);
    add_field(&text, "publisher", work->publisher);
    add_field(&text, "doi", work->doi);
    add_field(&text, "arxiv", work->arxiv);
    add_field(&text, "pmid", work->pmid);
    add_field(&text, "url", work->url);
    return buf_str(&text);
}

static Str as_json(Arena *arena, const Reference *reference, int engine)
{
    json_t *object = json_write_reference(arena, reference);
    const char *name = ENGINE_NAMES[engine == ENGINE_LAYOUT ? ENGINE_LAYOUT : ENGINE_GROBID];
    json_object_set_new(object, "engine", json_string(name));
    return json_print(arena, object);
}

static bool emit(Arena *arena, Progress *progress, const Reference *reference, Error *err)
{
    if (progress->format == EXPORT_JSON)
        return terminal_print(arena, as_json(arena, reference, progress->engine), err);
    if (progress->format == EXPORT_TEXT)
        return terminal_print(arena, as_text(arena, reference, progress->printed == 0), err);
    Arena *lasting = progress->invocation->arena;
    VEC_PUSH(lasting, &progress->entries, entry_from_reference(lasting, arena, reference));
    return true;
}

static bool print_gathered(Arena *arena, const Progress *progress, Error *err)
{
    if (progress->format == EXPORT_JSON || progress->format == EXPORT_TEXT)
        return true;
    Entries works = keys_merge(arena, &progress->entries);
    Str text = bibliography_write(arena, &works, progress->format);
    return !text.len || terminal_print(arena, text, err);
}

static bool run_batch(Arena *arena, Progress *progress, Error *err)
{
    References batch = read_batch(arena, progress);
    if (batch.count && !parse_batch(arena, progress, &batch, err))
        return false;
    VEC_EACH (const Reference, reference, &batch) {
        if (!emit(arena, progress, reference, err))
            return false;
        progress->printed++;
    }
    return true;
}

static bool read_list(Arena *arena, Str path, Str *text, Error *err)
{
    ListFile file;
    if (!list_file_read(arena, path, &file, err))
        return false;
    if (file.is_pdf)
        return FAIL(err, ERROR_BAD_INPUT,
                    "This is a PDF. For its bibliography, use \"lectern read --mode references\".");
    if (file.is_binary)
        return FAIL(err, ERROR_BAD_INPUT,
                    "This is not text. Save it as text, with one reference a line.");
    *text = file.text;
    return true;
}

static bool run(const Invocation *invocation, Error *err)
{
    Arena *arena = invocation->arena;
    const Flags *flags = &invocation->flags;
    Progress progress = {invocation, .previous = buf_new(arena)};
    int format = 0;
    if (!flags_choice(arena, flags, "format", FORMAT_NAMES, COUNT_OF(FORMAT_NAMES), &format, err) ||
        !flags_choice(arena, flags, "engine", ENGINE_NAMES, ENGINE_LAYOUT + 1, &progress.engine,
                      err) ||
        !read_list(arena, flags->operands.items[0], &progress.unread, err))
        return false;
    progress.format = FORMATS[format];
    if (progress.engine == ENGINE_AUTO &&
        !invocation->toolbox->library->settings->grobid_urls.count)
        progress.engine = ENGINE_LAYOUT;
    bool ok = true;
    while (ok && progress.unread.len) {
        Arena *scratch = arena_new();
        ok = run_batch(scratch, &progress, err);
        arena_free(scratch);
    }
    if (ok && !progress.printed)
        terminal_complain("There are no references here. Give one a line.");
    return ok && print_gathered(arena, &progress, err);
}

static const Flag FLAGS[] = {
    {"format", "FORMAT",
     "text (the default), json with one reference a line, tei, bibtex or csl-json",
     "text json tei bibtex csl-json"},
    {"engine", "ENGINE", "auto (the default), grobid, or layout for the built-in parser",
     "auto grobid layout"},
    {0},
};

static const Example EXAMPLES[] = {
    {"A typed bibliography as BibTeX", "references.txt --format bibtex"},
    {"From standard input, as JSON", "- --format json < references.txt"},
    {0},
};

const Command COMMAND_PARSE_REFERENCES = {
    .name = "parse-references",
    .operands = "FILE",
    .summary = "Split references, one a line, into authors, title, venue and the rest",
    .flags = FLAGS,
    .least_operands = 1,
    .most_operands = 1,
    .examples = EXAMPLES,
    .run = run,
};
