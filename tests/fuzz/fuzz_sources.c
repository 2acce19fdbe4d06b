/* A list of sources, and each of its lines as a source, a URL, an identifier and an address. */
#include "check.h"
#include "cli/source_list.h"
#include "fuzz.h"
#include "ingest/source/source.h"
#include "net/guard.h"
#include "sandbox.h"
#include "text/url.h"

#include <netinet/in.h>
#include <string.h>

static void try_source(Arena *arena, Str text)
{
    Source source;
    Error err = {0};
    if (!source_locate(arena, &(Settings){0}, text, PATHS_ALLOWED_ONLY, &source, &err)) {
        check_error(&err);
        return;
    }
    REQUIRE(source.type != SOURCE_FILE && source.key.len && check_is_clean(source.key));
    Str lang = text;
    (void)source_choose_lang(arena, &source, &lang, &err);
}

/* A URL that has its one spelling keeps it. */
static void try_url(Arena *arena, Str text)
{
    REQUIRE(check_is_clean(url_resolve(arena, S("https://example.org/a/b?c"), text)));
    REQUIRE(str_equal(url_decode(arena, url_encode(arena, text, "")), text));
    Str url = {0};
    Str again = {0};
    Error err;
    if (!url_normalize(arena, text, &url, NULL, &err))
        return;
    REQUIRE(check_is_clean(url) && url_origin(arena, url).len);
    REQUIRE(url_normalize(arena, url, &again, NULL, &err) && str_equal(again, url));
    REQUIRE(url_without_credentials(arena, url).len <= url.len);

    UrlParts parts;
    REQUIRE(url_split(arena, url, &parts));
    (void)guard_is_local_name(parts.host);
    REQUIRE(!guard_allows(arena, &(Strs){0}, parts.host, parts.port));
}

/* The URL of an identifier names the same paper. */
static void try_identifier(Arena *arena, Str text)
{
    ArxivId arxiv;
    ArxivId same_arxiv;
    if (arxiv_parse(arena, text, &arxiv) || arxiv_find(arena, text, &arxiv))
        REQUIRE(arxiv_parse(arena, arxiv_pdf_url(arena, arxiv), &same_arxiv) &&
                str_equal(same_arxiv.id, arxiv.id) && same_arxiv.version == arxiv.version);
    PaperId id;
    PaperId same;
    if (paper_id_parse(arena, text, &id))
        REQUIRE(paper_id_parse(arena, paper_id_url(arena, id), &same) && same.type == id.type &&
                str_equal(same.value, id.value));
    check_work(&(Work){.doi = doi_find(arena, text)});
}

/* The guard only judges. What it forbids in IPv4, it forbids inside IPv6 too. */
static void try_address(Arena *arena, Str text)
{
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    (void)guard_allows(arena, &(Strs){&text, 1, 1}, S("example.org"), 443);
    if (text.len < sizeof six.sin6_addr)
        return;
    memcpy(&six.sin6_addr, text.ptr, sizeof six.sin6_addr);
    (void)guard_classify((const struct sockaddr *)&six);
    memcpy(&four.sin_addr, text.ptr, sizeof four.sin_addr);
    six.sin6_addr = (struct in6_addr){.s6_addr = {[10] = 0xFF, 0xFF}};
    memcpy(&six.sin6_addr.s6_addr[12], text.ptr, sizeof four.sin_addr);
    REQUIRE(!guard_classify((const struct sockaddr *)&four) ||
            guard_classify((const struct sockaddr *)&six));
}

void fuzz_one(Arena *arena, Str input)
{
    sandbox_set_file(input);
    Strs sources = {0};
    Error err = {0};
    if (!source_list_read(arena, S("lists/reading.txt"), &sources, &err))
        check_error(&err);
    VEC_EACH (const Str, source, &sources)
        REQUIRE(source->len && check_is_clean(*source));

    while (input.len) {
        Str line = fuzz_line(arena, &input);
        try_source(arena, line);
        try_url(arena, line);
        try_identifier(arena, line);
        try_address(arena, line);
    }
}
