/* The steps that several commands share. */
#include "cli/command.h"

#include "base/utf8.h"
#include "cli/terminal.h"

enum {
    ECHO_BYTES = 120
};

bool command_for_each(const Invocation *invocation, const Strs *sources, SourceAction *action,
                      void *context, Error *err)
{
    size_t failures = 0;
    VEC_EACH (const Str, source, sources) {
        Arena *arena = arena_new();
        bool ok = action(arena, invocation, *source, context, err);
        arena_free(arena);
        if (ok)
            continue;
        if (sources->count == 1 || err->kind == ERROR_STORE)
            return false;
        terminal_complain("%.*s: %s", STR_ARG(utf8_prefix(*source, ECHO_BYTES)), err->message);
        failures++;
    }
    return failures == 0 ||
           FAIL(err, ERROR_BAD_INPUT, "%zu of %zu sources failed.", failures, sources->count);
}

bool command_list_library(const Invocation *invocation, Listings *listings, Error *err)
{
    Store *store = NULL;
    if (!library_store(invocation->arena, invocation->toolbox->library, &store, err))
        return false;
    return store ? store_list(invocation->arena, store, listings, err)
                 : FAIL(err, ERROR_USAGE, "This needs the library; leave out --no-store.");
}

bool command_all_handles(const Invocation *invocation, Strs *handles, Error *err)
{
    Listings listings = {0};
    if (!command_list_library(invocation, &listings, err))
        return false;
    VEC_EACH (const Listing, listing, &listings)
        VEC_PUSH(invocation->arena, handles,
                 source_handle(invocation->arena, listing->file.sha256));
    return true;
}
