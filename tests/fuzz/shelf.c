#include "shelf.h"

#include "check.h"
#include "fuzz.h"
#include "sandbox.h"
#include "tools/tools.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *url;
    const char *path;
} DOCUMENTS[] = {
    {"https://example.org/orchard.xml", "tests/fixtures/orchard.tei.xml"},
    {"https://example.org/article.xml", "tests/fixtures/article.jats.xml"},
    {"https://example.org/shelves.xml", "tests/fuzz/seeds/tei/own.xml"},
    {"https://example.org/guide.md", "tests/fuzz/seeds/markdown/guide.md"},
    {"https://example.org/post.html", "tests/fuzz/seeds/page/post.html"},
};

static char folder[] = BUILD_DIR "/library-XXXXXX";
static Settings settings;
static Toolbox *toolbox;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void close_shelf(void)
{
    toolbox_free(toolbox);
    (void)nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS); /* NOLINT(concurrency-mt-unsafe) */
}

static void open_shelf(Arena *arena)
{
    settings.home = str_from(mkdtemp(folder));
    REQUIRE(settings.home.len);
    toolbox = toolbox_new(&settings, (ToolboxOptions){.caller = CALLER_MCP});
    REQUIRE(atexit(close_shelf) == 0);
    for (size_t i = 0; i < COUNT_OF(DOCUMENTS); i++)
        sandbox_answer(DOCUMENTS[i].url, fuzz_fixture(arena, DOCUMENTS[i].path));
    for (size_t i = 0; i < COUNT_OF(DOCUMENTS); i++)
        REQUIRE(shelf_call(arena, "ctx_url_read", json_pack("{ss}", "url", DOCUMENTS[i].url)).len);
}

const char *shelf_url(size_t number)
{
    return DOCUMENTS[number % COUNT_OF(DOCUMENTS)].url;
}

Str shelf_call(Arena *arena, const char *tool, json_t *arguments)
{
    if (!toolbox)
        open_shelf(arena);
    REQUIRE(json_own(arena, arguments));
    Arena *call = arena_new(); /* it holds a connection for as long as it lives */
    Reply reply = {0};
    Error err = {0};
    if (!tools_call(call, toolbox, tools_find(str_from(tool)), arguments, (ReplyLimit){0}, NULL,
                    &reply, &err)) {
        check_error(&err);
        REQUIRE(err.kind != ERROR_STORE);
    }
    Str text = str_copy(arena, reply.text);
    arena_free(call);
    REQUIRE(check_is_clean(text));
    return text;
}
