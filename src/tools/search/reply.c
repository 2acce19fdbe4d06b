/* A hit is three lines:
 *
 *     1. **Title** [label] · 3 Method > 3.1 Data · p. 4
 *        > the snippet
 *        Read on: url="…" section="3.1 Data"
 *
 * A short budget first shortens the snippets, and then leaves out the last hits and says so. */
#include "tools/search/reply.h"

#include "doc/headings.h"
#include "doc/pages.h"
#include "doc/work.h"
#include "search/hits.h"
#include "text/tokens.h"
#include "tools/arguments.h"
#include "tools/reply/echo.h"
#include "tools/reply/read_on.h"
#include "tools/search/snippet.h"
#include "writers/inline.h"

enum {
    NAME_MOST_BYTES = 160, /* of a title, path or query as it is shown */
    LINE_MOST_BYTES = 2000,
    SNIPPET_MOST_TOKENS = 160,
    DOUBTFUL_SNIPPET_TOKENS = 50,
    SNIPPET_LEAST_TOKENS = 24,
    QUERY_LEAST_TOKENS = 100, /* a heading and one short hit */
    LISTED_AUTHORS = 2,
};

/* A hit's lines around its snippet. */
typedef struct {
    Str head, foot;
    size_t tokens;
} Frame;

static Str clip(Arena *arena, Str text)
{
    return echo_escaped(arena, text, NAME_MOST_BYTES);
}

Str search_title(Arena *arena, const Holding *holding, const Versions *versions)
{
    Str title = holding->work.title.len ? work_shown_title(arena, &holding->work) : holding->name;
    Buf line = buf_new(arena);
    buf_format(&line, "**%.*s**", STR_ARG(title.len ? clip(arena, title) : S("Untitled")));
    inline_write_text(&line, read_on_version(arena, versions), PLACE_MID_LINE);
    return buf_str(&line);
}

static Frame frame_hit(Arena *arena, const Search *search, const Hit *hit, size_t number)
{
    const Holding *holding = &hit->holding;
    const Str dot = S(" · ");
    Buf head = buf_new(arena);
    buf_format(&head, "%zu. %s", number, search_title(arena, holding, &hit->versions).ptr);
    if (holding->labels.count)
        buf_format(&head, " [%.*s]",
                   STR_ARG(clip(arena, str_join(arena, &holding->labels, S(", ")))));
    if (search->searcher.once_a_document) {
        buf_add_part(&head, dot, clip(arena, work_authors(arena, &holding->work, LISTED_AUTHORS)));
        if (holding->work.year)
            buf_add_part(&head, dot, str_format(arena, "%d", holding->work.year));
    }
    if (hit->passage.text.len) {
        Document kind = {.kind = holding->kind};
        buf_add_part(&head, dot,
                     hit->is_note ? S("the reader's note, not the author's text")
                                  : clip(arena, hit->passage.path));
        buf_add_part(&head, dot,
                     hit->passage.page
                         ? pages_name(arena, &holding->page_labels, hit->passage.page, 0)
                         : body_place(arena, &kind, 0, hit->passage.time));
        buf_add(&head, S(SNIPPET_LINE));
    }
    Str call =
        read_on_call(arena, search->call->toolbox, read_on_address(holding), hit->passage.section);
    if (hit->is_note)
        call = str_format(arena, "%s %s", call.ptr,
                          toolbox_spell(arena, search->call->toolbox, "mode", S("notes")).ptr);
    Str later = echo_escaped(arena, read_on_later_version(arena, &hit->versions), LINE_MOST_BYTES);
    Str foot = str_format(arena, "%s%.*s\n   Read on: %s\n\n", later.len ? "\n   " : "",
                          STR_ARG(later), call.ptr);
    return (Frame){buf_str(&head), foot, tokens_estimate(buf_str(&head)) + tokens_estimate(foot)};
}

static bool add_hit(Arena *arena, Search *search, Budget *share, const Frame *frame, Str snippet)
{
    return search_add(
        search, share,
        str_format(arena, "%s%.*s%s", frame->head.ptr, STR_ARG(snippet), frame->foot.ptr));
}

/* Returns how many of the hits were written. */
static size_t add_hits(Arena *arena, Search *search, Budget *share, const SearchQuery *query,
                       const Hits *hits)
{
    Frame *frames = NEW_ARRAY(arena, Frame, hits->best.count);
    size_t fitting = 0;
    size_t framing = 0;
    for (; fitting < hits->best.count; fitting++) {
        frames[fitting] = frame_hit(arena, search, &hits->best.items[fitting], fitting + 1);
        if (framing + frames[fitting].tokens + (fitting + 1) * SNIPPET_LEAST_TOKENS > share->left)
            break;
        framing += frames[fitting].tokens;
    }
    for (size_t i = 0; i < fitting; i++) {
        const Hit *hit = &hits->best.items[i];
        const StoredPassage *passage = &hit->passage;
        size_t room = (share->left - MIN(framing, share->left)) / (fitting - i);
        size_t most = hits->is_doubtful ? DOUBTFUL_SNIPPET_TOKENS : SNIPPET_MOST_TOKENS;
        Str snippet = search_snippet(arena, &query->parsed, passage, MIN(room, most));
        if (!add_hit(arena, search, share, &frames[i], snippet))
            return i;
        framing -= frames[i].tokens;
        VEC_PUSH(search->call->arena, &search->uses, (Use){hit->document_id, hit->holding.used_at});
        (void)map_add(search->call->arena, &search->searcher.shown,
                      str_copy(search->call->arena, passage->text));
    }
    return fitting;
}

static Str role_is_absent(Arena *arena, const Search *search)
{
    return str_format(
        arena, "No hits: nothing is marked or worded as %s. Search for its words, without role.",
        ROLE_NAMES[search->searcher.role]);
}

static Str advice_on_no_hit(Arena *arena, const Search *search, const SearchQuery *query)
{
    bool has_source = argument_text(search->call->arguments, "source").len > 0;
    if (search->searcher.role != ROLE_NONE &&
        search_document_starts(arena, &search->searcher).count == 0)
        return role_is_absent(arena, search);
    if (search->searcher.role != ROLE_NONE || has_source)
        return str_format(arena, "No hits. Try other words, or without %s.",
                          search->searcher.role != ROLE_NONE ? "role" : "source");
    if (query->parsed.phrases.count)
        return S("No hits. Try without the quotation marks.");
    return str_format(arena, "No hits in the library. Try other words, or %s to find new papers.",
                      toolbox_spell(arena, search->call->toolbox, "scope", S("online")).ptr);
}

/* What the reader should know of how the query was taken. */
static Str remarks(Arena *arena, const Search *search, const SearchQuery *query, const Hits *hits)
{
    Buf line = buf_new(arena);
    VEC_EACH (const Correction, correction, &query->corrections)
        buf_add_part(&line, S(" "),
                     str_format(arena, "Corrected \"%.*s\" to \"%.*s\".",
                                STR_ARG(correction->typed), STR_ARG(correction->meant)));
    if (query->unknown.count && hits->best.count)
        buf_add_part(&line, S(" "),
                     str_format(arena, "Not in the library: %.*s.",
                                STR_ARG(clip(arena, str_join(arena, &query->unknown, S(", "))))));
    if (hits->is_doubtful && hits->best.count)
        buf_add(&line, S(" It probably has no answer; this is the nearest passage."));
    if (query->parsed.has_signs)
        buf_add_part(&line, S(" "),
                     S("Signs are not indexed; reading a document with a query finds them."));
    if (query->was_cut)
        buf_add_part(&line, S(" "), S("Only the start of this long query was used."));
    if (hits->has_repeats)
        buf_add_part(&line, S(" "), S("Hits shown above are not repeated."));
    else if (hits->best.count == 0)
        buf_add_part(&line, S(" "), advice_on_no_hit(arena, search, query));
    if (line.len)
        buf_add(&line, S("\n\n"));
    return buf_str(&line);
}

static size_t add_query(Search *search, Budget *share, Str text, void *context)
{
    (void)context;
    Arena *arena = arena_new();
    SearchQuery query = search_query(arena, &search->searcher, text);
    Hits hits = search_hits(arena, &search->searcher, &query);
    Str heading = str_format(arena, "## %.*s\n\n%.*s", STR_ARG(clip(arena, text)),
                             STR_ARG(remarks(arena, search, &query, &hits)));
    size_t written =
        search_add(search, share, heading) ? add_hits(arena, search, share, &query, &hits) : 0;
    arena_free(arena);
    return hits.best.count - written;
}

void search_reply_hits(Search *search, const Strs *queries)
{
    search_each_query(search, queries, QUERY_LEAST_TOKENS, add_query, NULL);
}

void search_reply_documents(Search *search)
{
    Arena *arena = search->call->arena;
    Postings starts = search_document_starts(arena, &search->searcher);
    if (starts.count == 0 && search->searcher.role != ROLE_NONE) {
        buf_add(&search->out, role_is_absent(arena, search));
        return;
    }
    size_t count = MIN(starts.count, search->searcher.limit);
    Budget share = search_share(search, 1);
    (void)search_add(search, &share,
                     str_format(arena, "## %zu document%s%s\n\n", starts.count,
                                starts.count == 1 ? "" : "s",
                                starts.count > 1 ? ", newest first" : ""));
    size_t done = 0;
    for (; done < count; done++) {
        int64_t id = starts.items[starts.count - 1 - done].passage_id;
        Hit hit = {.holding =
                       store_load_holding(arena, search->searcher.store, passage_document_id(id))};
        if (search->searcher.role != ROLE_NONE)
            hit.passage = store_load_passage(arena, search->searcher.store, id);
        hit.versions = versions_find(arena, search->searcher.store, &hit.holding);
        Frame frame = frame_hit(arena, search, &hit, done + 1);
        Str snippet = search_snippet(arena, &(Query){0}, &hit.passage, SNIPPET_MOST_TOKENS);
        if (!add_hit(arena, search, &share, &frame, snippet))
            break;
    }
    search_add_omission(search, count - done, "document", "documents");
}

void search_reply_empty_library(Search *search)
{
    const Toolbox *toolbox = search->call->toolbox;

    buf_format(
        &search->out,
        "The library is empty. Add to it with %s; whatever is read is added too. %s finds papers.",
        toolbox->caller == CALLER_MCP ? "ctx_fetch_and_index" : "\"lectern add SOURCE\"",
        toolbox_spell(search->call->arena, toolbox, "scope", S("online")).ptr);
}
