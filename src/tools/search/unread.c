/* A list for each query, with a line for each work. */
#include "tools/search/unread.h"

#include "doc/work.h"
#include "search/unread.h"
#include "tools/reply/echo.h"

enum {
    DEFAULT_LIMIT = 20,
    LISTED_AUTHORS = 2,
    NAME_MOST_BYTES = 240,
    QUERY_LEAST_TOKENS = 80, /* a heading and one work */
};

static Unreads find(const Search *search, Str query)
{
    const Searcher *searcher = &search->searcher;
    return unread_find(search->call->arena, searcher->store,
                       searcher->is_narrowed ? &searcher->documents : NULL, query,
                       searcher->limit == SIZE_MAX ? DEFAULT_LIMIT : searcher->limit);
}

static void add_text(Buf *line, Str separator, Str text)
{
    if (text.len)
        buf_add(line, separator);
    buf_add(line, echo_escaped(line->arena, text, NAME_MOST_BYTES));
}

static Str describe(Arena *arena, const Unread *unread, size_t number)
{
    const Work *work = &unread->work;
    Buf line = buf_new(arena);
    buf_format(&line, "%zu.", number);
    if (work->title.len) {
        add_text(&line, S(" **"), work_shown_title(arena, work));
        buf_add(&line, S("**"));
        add_text(&line, S(" · "), work_authors(arena, work, LISTED_AUTHORS));
        if (work->year)
            buf_format(&line, " · %d", work->year);
    } else {
        add_text(&line, S(" "),
                 work_flag_retraction(arena, work,
                                      unread->raw.len ? unread->raw : work_describe(arena, work)));
    }
    buf_format(&line, " · cited by %s%zu paper%s", unread->is_estimate ? "about " : "",
               unread->citers, unread->citers == 1 ? "" : "s");
    add_text(&line, S(" · "), work_url(arena, work));
    buf_add_char(&line, '\n');
    return buf_str(&line);
}

/* Returns how many works did not fit. */
static size_t add_list(Search *search, Budget *share, Str heading, const Unreads *works)
{
    Arena *arena = search->call->arena;

    Buf head = buf_new(arena);
    add_text(&head, search->out.len ? S("\n## ") : S("## "), heading);
    buf_add(&head, works->count ? S("\n\n") : S("\n\nNo such work is cited and not yet stored.\n"));
    size_t count = works->count;
    size_t done = 0;
    if (search_add(search, share, buf_str(&head)))
        while (done < count &&
               search_add(search, share, describe(arena, &works->items[done], done + 1)))
            done++;
    return count - done;
}

static size_t add_query(Search *search, Budget *share, Str text, void *context)
{
    (void)context;
    Unreads works = find(search, text);
    return add_list(search, share, text, &works);
}

void search_unread_matching(Search *search, const Strs *queries)
{
    search_each_query(search, queries, QUERY_LEAST_TOKENS, add_query, NULL);
}

void search_unread_all(Search *search)
{
    Unreads works = find(search, S(""));
    Budget share = search_share(search, 1);
    size_t omitted =
        add_list(search, &share, S("Cited but not in the library, most cited first"), &works);
    search_add_omission(search, omitted, "work", "works");
}
