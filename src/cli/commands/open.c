/* lectern open: the reading room, in the browser. Other users of the machine can reach loopback,
 * and can read any command line. So the room has a token, and the browser gets that from a private
 * file. */
#include "base/codec.h"
#include "base/file.h"
#include "base/system.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "server/access.h"
#include "text/url.h"
#include "tools/reply/room_link.h"

#include <unistd.h>

#define USUAL_PORT "8485" /* so that links to the room last from one run to the next */

typedef struct {
    const Invocation *invocation;
    Str token, path;
    Str file; /* that leads to the room; empty if no browser is wanted */
    bool is_ready;
} Opening;

static void show_room(void *listener, Str url)
{
    Opening *opening = listener;
    Arena *arena = opening->invocation->arena;
    Str address = str_format(arena, "%.*s%.*s?token=%.*s", STR_ARG(url), STR_ARG(opening->path),
                             STR_ARG(opening->token));
    Error err;
    opening->is_ready = true;
    (void)terminal_print(arena, address, &err);
    terminal_complain("The reading room is open until you press Ctrl-C.");
    if (!opening->file.len)
        return;
    system_make_private_file(opening->file.ptr);
    Str page = str_format(
        arena, "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=%s\">", address.ptr);
    if (!file_write(arena, opening->file, page, &err) || !system_open_in_browser(opening->file.ptr))
        terminal_complain("No browser could be started. Open the address above in one.");
}

static bool find_path(const Invocation *invocation, Str *path, Error *err)
{
    Arena *arena = invocation->arena;
    Store *store = NULL;
    IngestRequest request;
    Reading reading;
    *path = S("/");
    if (!invocation->flags.operands.count)
        return library_store(arena, invocation->toolbox->library, &store, err);
    if (!toolbox_request(arena, invocation->toolbox, invocation->flags.operands.items[0], &request,
                         err))
        return false;
    request.must_store = true;
    if (!ingest_open(arena, invocation->toolbox->library, &request, invocation->task, &reading,
                     err))
        return false;
    *path = room_link_to_document(arena, reading.file.handle);
    return true;
}

/* That of LECTERN_READER_URL, if the links of replies lead to this machine. */
static Str wanted_port(Arena *arena, const Settings *settings)
{
    UrlParts parts;
    bool is_local =
        url_split(arena, settings->reader_url, &parts) && access_is_local_host(arena, parts.host);
    return is_local ? str_format(arena, "%d", parts.port) : S(USUAL_PORT);
}

static bool run(const Invocation *invocation, Error *err)
{
    Arena *arena = invocation->arena;
    Library *library = invocation->toolbox->library;
    Opening opening = {invocation, codec_random(arena)};
    if (!opening.token.len)
        return FAIL(err, ERROR_SYSTEM, "The system gives no random numbers for a token.");
    if (!find_path(invocation, &opening.path, err))
        return false;
    if (!flags_has(&invocation->flags, "no_browser"))
        opening.file = str_format(arena, "%.*s/open-%ld.html", STR_ARG(library->settings->home),
                                  (long)getpid());

    /* What comes through a page has no more rights than what comes from an MCP client. */
    Toolbox toolbox = {library, CALLER_MCP, .takes_pictures = true};
    McpHttpOptions http = {wanted_port(arena, library->settings), opening.token,
                           .idle_secs = SERVER_IDLE_SECS, .on_ready = show_room,
                           .listener = &opening};
    bool ok = mcp_serve_http(&toolbox, (McpOptions){0}, &http, err);
    if (!opening.is_ready) {
        http.address = S("0");
        ok = mcp_serve_http(&toolbox, (McpOptions){0}, &http, err);
    }
    if (opening.file.len)
        (void)unlink(opening.file.ptr);
    return ok;
}

static const Flag FLAGS[] = {
    {"no_browser", NULL, "Only print the address"},
    {0},
};

static const Example EXAMPLES[] = {
    {"The library", ""},
    {"A paper, beside its pages", "1706.03762"},
    {0},
};

const Command COMMAND_OPEN = {
    .name = "open",
    .operands = "[SOURCE]",
    .summary = "Open the reading room in the browser",
    .flags = FLAGS,
    .most_operands = 1,
    .examples = EXAMPLES,
    .run = run,
};
