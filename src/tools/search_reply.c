/* A hit is three lines:
 *
 *     1. **Title** [label] · 3 Method > 3.1 Data · p. 4
 *        > the snippet
 *        Read on: url="…" section="3.1 Data"
 *
 * A short budget first shortens the snippets, and then leaves out the last hits and says so. */
#include "tools/search_reply.h"

#include "base/utf8.h"
#include "doc/work.h"
#include "text/tokens.h"
#include "tools/read_on.h"
#include "tools/search_hits.h"
#include "tools/search_snippet.h"

enum {
    NAME_MOST_BYTES = 160, /* of a title, path or query as it is shown */
    SNIPPET_MOST_TOKENS = 160,
    SNIPPET_LEAST_TOKENS = 24,
    QUERY_LEAST_TOKENS = 100, /* a heading and one short hit */
    OMISSION_TOKENS = 24,     /* kept back for saying what did not fit */
    LISTED_AUTHORS = 2,
};

/* A hit's lines around its snippet. */
typedef struct {
    Str head, foot;
    size_t tokens;
} Frame;

static Str clip(Arena *arena, Str text)
{
    Str line = utf8_collapse_spaces(arena, text);
    if (line.len <= NAME_MOST_BYTES)
        return line;
    return str_format(arena, "%.*s…", STR_ARG(utf8_prefix(line, NAME_MOST_BYTES)));
}

static bool over_mcp(const Search *search)
{
    return search->call->toolbox->caller == CALLER_MCP;
}

/* Writes `text` if it fits, and pays for it. */
static bool add(Search *search, Budget *budget, Str text)
{
    if (budget_cost(budget, text) > budget->left)
        return false;
    buf_add(&search->out, text);
    budget_spend(budget, text);
    return true;
}

static void add_omission(Arena *arena, Search *search, size_t count, const char *one,
                         const char *many)
{
    if (count)
        (void)add(search, &search->budget,
                  str_format(arena, "%zu %s did not fit; raise %s.\n\n", count,
                             count == 1 ? one : many,
                             over_mcp(search) ? "max_tokens" : "--max-tokens"));
}

/* Takes all that may be spent from the budget, divided by `ways`; what is not spent goes back. */
static Budget take_share(Search *search, size_t ways)
{
    size_t left = search->budget.left;
    Budget share = {UNIT_TOKENS, (left - MIN(left, (size_t)OMISSION_TOKENS)) / ways};
    search->budget.left -= share.left;
    return share;
}

static Str title_of(Arena *arena, const Holding *holding)
{
    Str title = holding->work.title.len ? holding->work.title : holding->name;
    return title.len ? clip(arena, title) : S("Untitled");
}

static Frame frame_hit(Arena *arena, const Search *search, const Hit *hit, size_t number)
{
    const Holding *holding = &hit->holding;
    const Str dot = S(" · ");
    Buf head = buf_new(arena);
    buf_format(&head, "%zu. **%.*s**", number, STR_ARG(title_of(arena, holding)));
    if (holding->labels.count)
        buf_format(&head, " [%.*s]",
                   STR_ARG(clip(arena, str_join(arena, &holding->labels, S(", ")))));
    if (search->once_a_document) {
        buf_add_part(&head, dot, clip(arena, work_authors(arena, &holding->work, LISTED_AUTHORS)));
        if (holding->work.year)
            buf_add_part(&head, dot, str_format(arena, "%d", holding->work.year));
    }
    if (hit->passage.text.len) {
        Document kind = {.kind = holding->kind};
        buf_add_part(&head, dot, clip(arena, hit->passage.path));
        buf_add_part(&head, dot, body_place(arena, &kind, hit->passage.page, hit->passage.time));
        buf_add(&head, S(SNIPPET_LINE));
    }
    Str call = read_on_call(arena, search->call->toolbox, read_on_address(arena, holding),
                            hit->passage.section);
    Str foot = str_format(arena, "\n   Read on: %s\n\n", call.ptr);
    return (Frame){buf_str(&head), foot, tokens_estimate(buf_str(&head)) + tokens_estimate(foot)};
}

static bool add_hit(Arena *arena, Search *search, Budget *share, const Frame *frame, Str snippet)
{
    return add(search, share,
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
        const StoredPassage *passage = &hits->best.items[i].passage;
        size_t room = (share->left - MIN(framing, share->left)) / (fitting - i);
        Str snippet =
            search_snippet(arena, &query->parsed, passage, MIN(room, (size_t)SNIPPET_MOST_TOKENS));
        if (!add_hit(arena, search, share, &frames[i], snippet))
            return i;
        framing -= frames[i].tokens;
        (void)map_add(search->call->arena, &search->shown,
                      str_copy(search->call->arena, passage->text));
    }
    return fitting;
}

static Str advice_on_no_hit(const Search *search, const SearchQuery *query)
{
    if (search->role != ROLE_NONE || json_object_get(search->call->arguments, "source"))
        return S("No hits. Try other words, or without source and role.");
    if (query->parsed.phrases.count)
        return S("No hits. Try without the quotation marks.");
    return S("No hits. Try other words; only stored documents are searched.");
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
    if (query->was_cut)
        buf_add_part(&line, S(" "), S("Only the start of this long query was used."));
    if (hits->has_repeats)
        buf_add_part(&line, S(" "), S("Hits shown above are not repeated."));
    else if (hits->best.count == 0)
        buf_add_part(&line, S(" "), advice_on_no_hit(search, query));
    if (line.len)
        buf_add(&line, S("\n\n"));
    return buf_str(&line);
}

/* Returns how many hits did not fit. */
static size_t add_query(Search *search, Budget *share, Str text)
{
    Arena *arena = arena_new();
    SearchQuery query = search_query(arena, search, text);
    Hits hits = search_hits(arena, search, &query);
    Str heading = str_format(arena, "## %.*s\n\n%.*s", STR_ARG(clip(arena, text)),
                             STR_ARG(remarks(arena, search, &query, &hits)));
    size_t written =
        add(search, share, heading) ? add_hits(arena, search, share, &query, &hits) : 0;
    arena_free(arena);
    return hits.best.count - written;
}

void search_reply_hits(Search *search, const Strs *queries)
{
    size_t omitted = 0;
    size_t done = 0;
    for (; done < queries->count; done++) {
        size_t left = search->budget.left - MIN(search->budget.left, (size_t)OMISSION_TOKENS);
        size_t ways = MIN(queries->count - done, left / QUERY_LEAST_TOKENS);
        if (ways == 0)
            break;
        Budget share = take_share(search, ways);
        omitted += add_query(search, &share, queries->items[done]);
        search->budget.left += share.left;
    }
    if (done < queries->count)
        add_omission(search->call->arena, search, queries->count - done, "more query",
                     "more queries");
    else
        add_omission(search->call->arena, search, omitted, "more hit", "more hits");
}

void search_reply_documents(Search *search)
{
    Arena *arena = search->call->arena;
    Postings starts = search_document_starts(arena, search);
    size_t count = MIN(starts.count, search->limit);
    Budget share = take_share(search, 1);
    (void)add(search, &share,
              str_format(arena, "## %zu document%s%s\n\n", starts.count,
                         starts.count == 1 ? "" : "s", starts.count > 1 ? ", newest first" : ""));
    size_t done = 0;
    for (; done < count; done++) {
        int64_t id = starts.items[starts.count - 1 - done].passage_id;
        Hit hit = {.holding = store_load_holding(arena, search->store, passage_document_id(id))};
        if (search->role != ROLE_NONE)
            hit.passage = store_load_passage(arena, search->store, id);
        Frame frame = frame_hit(arena, search, &hit, done + 1);
        Str snippet = search_snippet(arena, &(Query){0}, &hit.passage, SNIPPET_MOST_TOKENS);
        if (!add_hit(arena, search, &share, &frame, snippet))
            break;
    }
    search->budget.left += share.left;
    add_omission(arena, search, count - done, "more document", "more documents");
}

void search_reply_empty_library(Search *search)
{
    buf_format(&search->out,
               "The library is empty. Add to it with %s; whatever is read is added too.",
               over_mcp(search) ? "ctx_fetch_and_index" : "\"lectern add SOURCE\"");
}
