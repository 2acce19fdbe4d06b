/* A hit is three lines, like one from the library:
 *
 *     1. **Title** · Ada Example, Bo Sample · 2024 · A Journal · 12 citations
 *        > the start of the abstract
 *        Read: url="…"
 *
 * A short budget first shortens the abstracts, and then leaves out the last hits and says so. */
#include "tools/search/online.h"

#include "ingest/resolve/discover.h"
#include "ingest/resolve/online.h"
#include "text/tokens.h"
#include "tools/reply/echo.h"
#include "tools/reply/online_record.h"
#include "tools/reply/read_on.h"
#include "writers/inline.h"

enum {
    QUERY_SHOWN_BYTES = 160,
    ABSTRACT_MOST_TOKENS = 90,
    ABSTRACT_LEAST_TOKENS = 16, /* a shorter one tells nothing */
    ABSTRACT_MARK_TOKENS = 8,   /* for the signs around it */
    QUERY_LEAST_TOKENS = 120,   /* a heading and one hit */
};

typedef struct {
    Inquiry *inquiry;
    bool is_answered; /* by any service, for any query */
    Strs troubles;    /* with the last query */
} Asking;

/* A hit's lines around its abstract. */
typedef struct {
    Str head, foot;
    size_t tokens;
} Frame;

static Str how_to_read(const Search *search, Str address)
{
    Arena *arena = search->call->arena;
    if (address.len == 0)
        return S("\n\n");
    return str_format(arena, "\n   Read: %s\n\n",
                      read_on_call(arena, search->call->toolbox, address, S("")).ptr);
}

static Frame frame_hit(const Search *search, const Record *record, size_t number)
{
    Arena *arena = search->call->arena;
    RecordLine line = online_record_line(arena, search->searcher.store, record);
    Buf head = buf_new(arena);
    buf_format(&head, "%zu. **", number);
    inline_write_text(&head, line.title, PLACE_MID_LINE);
    buf_add(&head, line.details.len ? S("** · ") : S("**"));
    inline_write_text(&head, line.details, PLACE_MID_LINE);
    Str foot = how_to_read(search, line.address);
    return (Frame){buf_str(&head), foot, tokens_estimate(buf_str(&head)) + tokens_estimate(foot)};
}

static Str abstract_line(Arena *arena, Str abstract, size_t room)
{
    if (abstract.len == 0 || room < ABSTRACT_LEAST_TOKENS + ABSTRACT_MARK_TOKENS)
        return S("");
    Buf escaped = buf_new(arena);
    inline_write_text(&escaped, abstract, PLACE_LINE_START);
    Budget budget = {UNIT_TOKENS, MIN(room - ABSTRACT_MARK_TOKENS, (size_t)ABSTRACT_MOST_TOKENS)};
    size_t length = pager_fit_text(buf_str(&escaped), &budget);
    return str_format(arena, "\n   > %.*s%s",
                      STR_ARG(str_trim(str_slice(buf_str(&escaped), 0, length))),
                      length < escaped.len ? " …" : "");
}

/* Returns how many of the hits were written. */
static size_t add_hits(Search *search, Budget *share, const Records *records)
{
    Arena *arena = search->call->arena;
    Frame *frames = NEW_ARRAY(arena, Frame, records->count);
    size_t fitting = 0;
    size_t framing = 0;
    for (; fitting < records->count; fitting++) {
        frames[fitting] = frame_hit(search, &records->items[fitting], fitting + 1);
        if (framing + frames[fitting].tokens > share->left)
            break;
        framing += frames[fitting].tokens;
    }
    for (size_t i = 0; i < fitting; i++) {
        size_t room = (share->left - MIN(framing, share->left)) / (fitting - i);
        Str abstract = abstract_line(arena, records->items[i].abstract, room);
        if (!search_add(
                search, share,
                str_format(arena, "%s%s%s", frames[i].head.ptr, abstract.ptr, frames[i].foot.ptr)))
            return i;
        framing -= frames[i].tokens;
    }
    return fitting;
}

/* Who answered, and of those that did not, what has not been said under an earlier query. */
static Str remarks(Search *search, const Discovery *discovery)
{
    Arena *arena = search->call->arena;
    Buf line = buf_new(arena);
    Str sources = str_join(arena, &discovery->sources, S(", "));
    if (discovery->records.count)
        buf_format(&line, "From %.*s.", STR_ARG(sources));
    else if (sources.len)
        buf_format(&line, "No hits from %.*s. Try fewer or other words.", STR_ARG(sources));
    else
        buf_add(&line, S("No service answered."));
    VEC_EACH (const Str, trouble, &discovery->troubles)
        if (map_add(arena, &search->searcher.shown, *trouble))
            buf_add_part(&line, S(" "), *trouble);
    return buf_str(&line);
}

/* The remarks get at most half of the room. */
static size_t add_query(Search *search, Budget *share, Str query, void *context)
{
    Arena *arena = search->call->arena;
    Asking *asking = context;
    Discovery discovery = discover_papers(asking->inquiry, query, search->searcher.limit);
    VEC_EACH (const Record, record, &discovery.records)
        online_note_retraction(asking->inquiry, &record->work);
    asking->is_answered = asking->is_answered || discovery.sources.count;
    asking->troubles = discovery.troubles;
    Str said = remarks(search, &discovery);
    said = str_slice(said, 0, pager_fit_text(said, &(Budget){UNIT_TOKENS, share->left / 2}));
    Str heading =
        str_format(arena, "## %.*s\n\n%.*s\n\n",
                   STR_ARG(echo_escaped(arena, query, QUERY_SHOWN_BYTES)), STR_ARG(str_trim(said)));
    size_t written =
        search_add(search, share, heading) ? add_hits(search, share, &discovery.records) : 0;
    return discovery.records.count - written;
}

bool search_online(Search *search, const Strs *queries, Error *err)
{
    const ToolCall *call = search->call;
    Asking asking = {
        online_begin(call->arena, call->toolbox->library, call->task, call->deadline, false)};
    search_each_query(search, queries, QUERY_LEAST_TOKENS, add_query, &asking);
    return task_check(call->task, err) &&
           (asking.is_answered || FAIL(err, ERROR_SERVICE, "No service answered. %.*s",
                                       STR_ARG(str_join(call->arena, &asking.troubles, S(" ")))));
}
