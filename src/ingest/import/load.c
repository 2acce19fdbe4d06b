/* Only a file whose name allows it to be a library is opened to find out. */
#include "ingest/import/load.h"

#include "base/clock.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/regex.h"
#include "ingest/import/zotero.h"
#include "ingest/source/path.h"

enum {
    PARSING_MS = 60 * SECOND_MS
};

static bool read_bibtex(Arena *arena, Str text, const Task *task, UserLibrary *library, Error *err)
{
    BibtexFile file = bibtex_split(arena, text);
    ProcessRun run = {.input = file.bodies,
                      .most = 4 * (size_t)LIMIT_IMPORT_BYTES,
                      .deadline = clock_steady_ms() + PARSING_MS};
    Str parsed;
    if (!process_find_helper(arena, "lectern-bib", &run.path, err) ||
        !process_run(arena, &run, task, &parsed, err))
        return false;
    library->items = bibtex_items(arena, &file, parsed);
    Str home = library->folders.items[0];
    VEC_EACH (const Str, folder, &file.folders)
        VEC_PUSH(arena, &library->folders,
                 str_format(arena, "%.*s%.*s/", STR_ARG(str_first(*folder) == '/' ? S("") : home),
                            STR_ARG(*folder)));
    return true;
}

static bool read_items(Arena *arena, const Evidence *file, ExportedForm form, const Task *task,
                       UserLibrary *library, Error *err)
{
    if (file->binary || evidence_is_pdf(file))
        return FAIL(err, ERROR_BAD_INPUT,
                    "It is %s, and no BibTeX or RIS file. Export it again as one.",
                    file->binary ? file->binary : "a PDF");
    if (form == EXPORTED_BIBTEX)
        return read_bibtex(arena, file->decoded.text, task, library, err);
    if (form == EXPORTED_CSL)
        return csl_items(arena, file->decoded.text, &library->items, err);
    library->items = ris_items(arena, file->decoded.text);
    /* EndNote keeps the files of My Library.enl in My Library.Data. */
    Str stem = str_slice(library->origin, 0, str_find_last(library->origin, '.'));
    VEC_PUSH(arena, &library->folders, str_format(arena, "%.*s.Data/PDF/", STR_ARG(stem)));
    VEC_PUSH(arena, &library->folders,
             str_format(arena, "%.*sPDF/", STR_ARG(library->folders.items[0])));
    return true;
}

static bool check_count(const UserLibrary *library, Error *err)
{
    if (library->items.count > LIMIT_IMPORT_ENTRIES)
        return FAIL(err, ERROR_LIMIT,
                    "It has more than the limit of %d entries. Export it in parts.",
                    LIMIT_IMPORT_ENTRIES);
    return library->items.count ||
           FAIL(err, ERROR_BAD_INPUT,
                "No entry was found in it. Export the library again, as BibTeX, "
                "RIS or CSL-JSON.");
}

bool import_load_file(Arena *arena, const Source *source, const Task *task, UserLibrary *library,
                      Error *err)
{
    *library = (UserLibrary){0};
    bool is_file = source->type == SOURCE_FILE;
    Str path = is_file ? source->key : S(""), bytes = source->bytes;
    Str folder = str_slice(path, 0, str_find_last(path, '/') + 1),
        name = is_file ? str_skip(path, folder.len) : source->name;
    VEC_PUSH(arena, &library->folders, folder);
    if (is_file && str_equal(name, S(ZOTERO_DATABASE))) {
        library->origin = path;
        return zotero_items(arena, folder, &library->items, err) && check_count(library, err);
    }
    bool is_named = regex_test(arena, "(?i)\\.(?:bib|bibtex|biblatex|ris)$", name);
    if (!is_named && !regex_test(arena, "(?i)^[^.]*$|\\.(?:txt|json|csl)$", name))
        return true;
    if (is_file && !path_read(arena, path, LIMIT_IMPORT_BYTES, &bytes, err))
        return !is_named;

    Evidence file = evidence_gather(arena, bytes, source->content_type, name);
    ExportedForm form = items_form_of(&file);
    if (form == EXPORTED_NOTHING || bytes.len > LIMIT_IMPORT_BYTES)
        return true;
    library->origin = is_file ? path : str_format(arena, "%.*s", STR_ARG(name.len ? name : S("-")));
    return read_items(arena, &file, form, task, library, err) && check_count(library, err);
}
