/* lectern remove: takes documents out of the library. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "store/removal.h"

static bool remove_one(Arena *arena, const Invocation *invocation, Str source, void *context,
                       Error *err)
{
    (void)context;
    Library *library = invocation->toolbox->library;
    IngestRequest request;
    StoredFile file;
    Store *store = NULL;
    if (!toolbox_request(arena, invocation->toolbox, source, &request, err) ||
        !ingest_find_stored(arena, library, &request.source, &file, err))
        return FAIL(err, err->kind, "%s \"lectern list\" shows each document's handle.",
                    err->message);
    Str name = file.url.len ? file.url : file.name;
    return library_store(arena, library, &store, err) && store_remove(store, file.id, err) &&
           terminal_print(
               arena, str_format(arena, "Removed %s  %.*s", file.handle.ptr, STR_ARG(name)), err);
}

static bool run(const Invocation *invocation, Error *err)
{
    bool removed_all =
        command_for_each(invocation, &invocation->flags.operands, remove_one, NULL, err);
    if (!removed_all && err->kind == ERROR_STORE)
        return false;
    Store *store = NULL;
    return library_store(invocation->arena, invocation->toolbox->library, &store, err) &&
           store_erase(store, err) && removed_all;
}

static const Example EXAMPLES[] = {
    {"By the sources that they were read from", "paper.pdf 1706.03762"},
    {0},
};

const Command COMMAND_REMOVE = {
    .name = "remove",
    .operands = "SOURCE...",
    .summary = "Remove documents from the library",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .examples = EXAMPLES,
    .run = run,
};
