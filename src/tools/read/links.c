/* Mode links: where a document leads, each address once. Those in the text come first, in reading
 * order; a page's menus and footers follow under a heading of their own. */
#include "tools/read/answer.h"

#include "base/map.h"
#include "base/regex.h"

/* Brackets belong to an address only in pairs, and final punctuation never does. */
#define PRINTED_URL                                                                               \
    "https?://"                                                                                   \
    "(?:[^\\s<>\"`()\\[\\]{}]|\\([^\\s<>()]*\\))*(?:[^\\s<>\"`()\\[\\]{}.,;:!?'*]|\\([^\\s<>()]*" \
    "\\))"

typedef struct {
    Arena *arena;
    Str own_url;
    Map seen;
    Str heading; /* to be written before the next link */
    Flow flow;
} Collector;

static void add_link(Collector *collector, Hyperlink link)
{
    Arena *arena = collector->arena;
    Str rest = link.url;
    Str target = str_cut(&rest, '#');
    Str key = link.url;
    (void)(str_take_prefix(&key, S("https://")) || str_take_prefix(&key, S("http://")));
    if (link.url.len == 0 || str_equal(target, collector->own_url) ||
        !map_add(arena, &collector->seen, key))
        return;
    if (collector->heading.len)
        VEC_PUSH(arena, &collector->flow,
                 (FlowItem){.heading_depth = 1, .block.text = collector->heading});
    collector->heading = S("");

    Buf line = buf_new(arena);
    buf_add(&line, link.url);
    if (!str_contains(link.url, link.text))
        buf_add_part(&line, S(" — "), link.text);
    if (link.page)
        buf_format(&line, " (p. %d)", link.page);
    VEC_PUSH(arena, &collector->flow, (FlowItem){.block = {BLOCK_LIST_ITEM, buf_str(&line)}});
}

static void add_block_links(Collector *collector, const Block *block)
{
    VEC_EACH (const Span, span, &block->spans)
        if (span->type == SPAN_LINK)
            add_link(collector,
                     (Hyperlink){span->target, str_slice(block->text, span->start, span->end),
                                 block_page_at(block, span->start)});
    for (Match url = {0}; regex_next(collector->arena, PRINTED_URL, block->text, &url);)
        add_link(collector, (Hyperlink){url.groups[0], .page = block_page_at(block, url.start)});
}

bool mode_links(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    const Selection *selection = &answer->selection;
    if (!reading_load_all(arena, answer->reading, err))
        return false;
    const Document *doc = answer->reading->doc;
    Collector collector = {arena, doc->work.url, .heading = S("Links")};
    Flow text = flow_from_selection(arena, doc, selection);
    VEC_EACH (const FlowItem, item, &text)
        add_block_links(&collector, &item->block);

    if (doc->kind == KIND_PAGE)
        collector.heading = S("Links around the content");
    VEC_EACH (const Hyperlink, link, &doc->links)
        if (selection->parts.count == 0 && pages_touch(&selection->pages, link->page, link->page))
            add_link(&collector, *link);

    if (collector.flow.count == 0) {
        answer_add(answer, S("There are no links here."));
        return true;
    }
    return answer_add_flow(answer, &collector.flow, err);
}
