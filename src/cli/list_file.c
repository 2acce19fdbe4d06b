/* A list is found, told from a binary file and decoded just as a document is. */
#include "cli/list_file.h"

#include "base/file.h"
#include "base/limits.h"
#include "cli/terminal.h"
#include "ingest/source/path.h"
#include "readers/evidence.h"

bool list_file_read(Arena *arena, Str path, ListFile *file, Error *err)
{
    bool is_stdin = str_equal(path, S("-"));
    Str found = is_stdin ? path : path_find(arena, path).path;
    path = found.len ? found : path;
    *file = (ListFile){is_stdin ? S("Standard input") : path,
                       str_slice(path, 0, str_find_last(path, '/') + 1)};
    if (!file_read(arena, path, LIMIT_OTHER_BYTES, &file->bytes, err))
        return false;
    Evidence evidence = evidence_gather(arena, file->bytes, S(""), S(""));
    file->text = evidence.decoded.text;
    file->is_pdf = evidence_is_pdf(&evidence);
    file->is_binary = file->is_pdf || evidence.binary;
    if (evidence.decoded.replaced)
        terminal_complain("%.*s: bytes that are not valid %s are read as \uFFFD (%zu in all).",
                          STR_ARG(file->name), evidence.decoded.encoding,
                          evidence.decoded.replaced);
    return true;
}
