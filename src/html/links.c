/* A page has hundreds of links, nearly all of them plain. Those need only be joined to the origin;
 * the rest go through the URL parser. */
#include "html/links.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "text/url.h"

enum {
    MAX_URL_BYTES = 2048,
    MAX_USUAL_BYTES = 128,   /* up to here, a scratch arena costs more than it saves */
    SAVED_NOTE_BYTES = 4096, /* from the start of the file */
    MAX_TEXT_BYTES = 120,
    MAX_TEXT_NODES = 200,
};

Str links_join(Arena *arena, Str base, Str reference)
{
    if (base.len + reference.len <= MAX_USUAL_BYTES)
        return url_resolve(arena, base, reference);
    Arena *scratch = arena_new();
    Str url = str_copy(arena, url_resolve(scratch, base, reference));
    arena_free(scratch);
    return url;
}

static Str resolve(Arena *arena, Str base, Str reference)
{
    if (reference.len > MAX_URL_BYTES)
        return S("");
    return links_join(arena, base, reference);
}

Str links_stated_address(const DomNode *node)
{
    if (node->tag == GUMBO_TAG_LINK && str_equal(dom_attribute(node, S("rel")), S("canonical")))
        return dom_attribute(node, S("href"));
    if (node->tag == GUMBO_TAG_META && str_equal(dom_attribute(node, S("property")), S("og:url")))
        return dom_attribute(node, S("content"));
    return S("");
}

LinkBase links_base(Arena *arena, const DomNode *html, Str url)
{
    Str page = url_without_credentials(arena, resolve(arena, S(""), url));
    for (const DomNode *node = html; node < html->end && !page.len; node++)
        if (links_stated_address(node).len)
            page = resolve(arena, S(""), links_stated_address(node));
    LinkBase base = {arena, str_cut(&page, '#')};
    DOM_EACH (const DomNode, node, html) {
        if (node->tag == GUMBO_TAG_BASE && dom_has_attribute(node, S("href"))) {
            base.url = resolve(arena, base.page, dom_attribute(node, S("href")));
            break;
        }
    }
    if (!base.url.len)
        base.url = base.page;
    base.origin = url_origin(arena, base.url);
    return base;
}

Str links_saved_from(Arena *arena, Str html)
{
    Match match;
    Str start = utf8_prefix(html, SAVED_NOTE_BYTES);
    bool is_noted = regex_find(arena, "<!-- saved from url=\\(\\d+\\)(\\S+) -->", start, &match);
    return is_noted ? resolve(arena, S(""), match.groups[1]) : S("");
}

bool links_check(size_t bytes, Error *err)
{
    if (bytes <= LINKS_MAX_BYTES)
        return true;
    return FAIL(
        err, ERROR_LIMIT,
        "The addresses of the links come to more than the limit of %d MiB. Try another copy.",
        LINKS_MAX_BYTES / MIB);
}

/* A browser saves "Title.html" with a folder "Title_files", which the site does not have. */
static bool is_saved_beside(Str reference)
{
    str_take_prefix(&reference, S("./"));
    return str_ends(str_cut(&reference, '/'), S("_files"));
}

/* Whether a path from the root needs no escaping and has no dot segments. */
static bool is_plain_path(Str path)
{
    for (size_t i = 0; i < path.len; i++)
        if (!ascii_is_alnum(path.ptr[i]) && !ascii_is_any(path.ptr[i], "/-_."))
            return false;
    return str_first(path) == '/' && !str_starts(path, S("//")) && !str_contains(path, S("/."));
}

static Str make_absolute(const LinkBase *base, Str reference)
{
    if (base->is_saved && is_saved_beside(reference))
        return S("");
    if (base->origin.len && str_starts(reference, base->origin) &&
        is_plain_path(str_skip(reference, base->origin.len)))
        return reference;
    if (base->origin.len && is_plain_path(reference))
        return str_format(base->arena, "%.*s%.*s", STR_ARG(base->origin), STR_ARG(reference));
    if (!base->url.len && str_starts(reference, S("//")))
        return resolve(base->arena, S("https://localhost/"), reference);
    return resolve(base->arena, base->url, reference);
}

Str links_resolve(LinkBase *base, Str reference)
{
    reference = str_trim(reference);
    if (!reference.len || base->bytes > LINKS_MAX_BYTES)
        return S("");
    size_t *place = map_slot(base->arena, &base->known, reference);
    if (!*place) {
        VEC_PUSH(base->arena, &base->resolved, make_absolute(base, reference));
        *place = base->resolved.count;
    }
    Str url = base->resolved.items[*place - 1];
    base->bytes += url.len;
    return url;
}

Str links_target(LinkBase *base, const DomNode *link)
{
    Str reference = str_trim(dom_attribute(link, S("href")));
    if (str_first(reference) == '#')
        return S("");
    Str url = links_resolve(base, reference);
    Str rest = url;
    return str_equal(str_cut(&rest, '#'), base->page) ? S("") : url;
}

bool links_is_on_site(const LinkBase *base, Str url)
{
    return base->origin.len && str_take_prefix(&url, base->origin) && str_first(url) == '/';
}

static Str words_of(Arena *arena, const DomNode *link)
{
    Str text =
        link->end - link <= MAX_TEXT_NODES ? dom_text_start(arena, link, MAX_TEXT_BYTES) : S("");
    if (!text.len)
        text = dom_attribute(link, S("aria-label"));
    if (!text.len)
        text = dom_attribute(link, S("title"));
    return utf8_collapse_spaces(arena, utf8_prefix(text, MAX_TEXT_BYTES));
}

static Map links_in_blocks(Arena *arena, const Document *doc)
{
    Map urls = {0};
    VEC_EACH (const Section, section, &doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            VEC_EACH (const Span, span, &block->spans)
                if (span->type == SPAN_LINK)
                    map_add(arena, &urls, span->target);
    return urls;
}

Hyperlinks links_outside(LinkBase *base, const DomNode *html, const Document *doc)
{
    Arena *arena = base->arena;
    Map seen = links_in_blocks(arena, doc);
    Hyperlinks links = {0};
    DOM_EACH (const DomNode, node, html) {
        if (node->tag != GUMBO_TAG_A && node->tag != GUMBO_TAG_AREA)
            continue;
        Str url = links_target(base, node);
        if (url.len && map_add(arena, &seen, url))
            VEC_PUSH(arena, &links, (Hyperlink){url, words_of(arena, node)});
    }
    return links;
}
