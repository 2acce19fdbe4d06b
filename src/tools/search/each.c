/* Documents come in the order they were stored, so a cursor, which holds the id of the next one,
 * outlasts additions:
 *
 *     ## 1. **Title** · Ada Example et al. · 2024 · url="…"
 *     - funding: “This work was funded by …” (Acknowledgements · p. 9)
 *     - limitations: none found */
#include "tools/search/each.h"

#include "base/clock.h"
#include "base/regex.h"
#include "distill/survey.h"
#include "doc/names.h"
#include "doc/pages.h"
#include "doc/work.h"
#include "tools/arguments.h"
#include "tools/read/cursor.h"
#include "tools/reply/echo.h"
#include "tools/reply/read_on.h"
#include "tools/search/reply.h"
#include "writers/body.h"

enum {
    NAME_MOST_BYTES = 80,
    LINE_MOST_BYTES = 2000,
    CLOSING_TOKENS = 40,
    LAST_START_MS = 2 * SECOND_MS, /* before the deadline */
};

/* What is asked, so that a cursor is not taken for another question. */
static unsigned question_mark(const Search *search, const Strs *queries)
{
    const ToolCall *call = search->call;
    uint64_t hash = str_hash(str_join(call->arena, queries, S("\n"))) ^
                    str_hash(str_trim(argument_text(call->arguments, "source")));
    return (unsigned)(hash & UINT16_MAX);
}

bool search_read_cursor(Search *search, const Strs *queries, Error *err)
{
    Arena *arena = search->call->arena;
    Str cursor = str_trim_any(argument_text(search->call->arguments, "cursor"), " \t\r\n\"'`");
    Match parts;
    if (!cursor.len)
        return true;
    if (!regex_find(arena, "^([0-9a-f]{4})-d([0-9]{1,12})$", cursor, &parts) ||
        !str_to_int(parts.groups[2], &search->first_id))
        return cursor_reject(err);
    return str_equal(parts.groups[1], str_format(arena, "%04x", question_mark(search, queries))) ||
           FAIL(
               err, ERROR_USAGE,
               "This cursor is for other queries or another source. Give the same ones as before.");
}

static Str place_of(Arena *arena, const Document *doc, const Passage *passage)
{
    const Section *section = passage_section(doc, passage);
    Buf place = buf_new(arena);
    if (!section || !section_is_untitled(section))
        buf_add(&place, section ? section_heading(arena, section) : doc_abstract_name(doc));
    int page = section ? passage_page(passage) : doc->abstract_page;
    buf_add_part(&place, S(" · "),
                 page ? pages_name(arena, &doc->page_labels, page,
                                   block_page_at(passage->block, passage->end - 1))
                      : body_place(arena, doc, 0, passage->block->time));
    return echo_escaped(arena, buf_str(&place), 2 * (size_t)NAME_MOST_BYTES);
}

static Str answer_line(Arena *arena, const Search *search, const Document *doc, Str query)
{
    SurveyAnswer answer =
        survey_ask(arena, doc, query, search->searcher.role, search->searcher.limit);
    Buf line = buf_new(arena);
    buf_format(&line, "- %s%s:", echo_escaped(arena, query, NAME_MOST_BYTES).ptr,
               answer.is_weak ? " (weak match)" : "");
    VEC_EACH (const Passage, passage, &answer.passages) {
        Str place = place_of(arena, doc, passage);
        buf_format(&line, " “%.*s”", STR_ARG(echo_passage(arena, passage)));
        if (place.len && (passage == VEC_LAST(&answer.passages) ||
                          !str_equal(place, place_of(arena, doc, passage + 1))))
            buf_format(&line, " (%s)", place.ptr);
    }
    buf_add(&line, answer.passages.count ? S("\n") : S(" none found\n"));
    return buf_str(&line);
}

static Str heading_of(Arena *arena, const Search *search, const Holding *holding, size_t number)
{
    Versions versions = versions_find(arena, search->searcher.store, holding);
    Buf line = buf_new(arena);
    buf_format(&line, "## %zu. %s", number, search_title(arena, holding, &versions).ptr);
    buf_add_part(&line, S(" · "),
                 echo_escaped(arena, work_authors(arena, &holding->work, 1), NAME_MOST_BYTES));
    if (holding->work.year)
        buf_format(&line, " · %d", holding->work.year);
    buf_add_part(&line, S("\n"),
                 read_on_call(arena, search->call->toolbox, read_on_address(holding), S("")));
    buf_add_part(&line, S("\n"),
                 echo_escaped(arena, read_on_later_version(arena, &versions), LINE_MOST_BYTES));
    buf_add_char(&line, '\n');
    return buf_str(&line);
}

/* Its heading, and then a line for each query. */
static Strs lines_of(Arena *arena, const Search *search, const Strs *queries, size_t index)
{
    Store *store = search->searcher.store;
    Holding holding = store_load_holding(arena, store, search->searcher.documents.items[index]);
    Strs lines = {0};
    VEC_PUSH(arena, &lines, heading_of(arena, search, &holding, index + 1));
    Error err;
    Document *doc = store_load_outline(arena, store, holding.parse_id, &err);
    if (!doc ||
        !store_load_blocks(arena, store, holding.parse_id, doc, 0, doc->sections.count, &err)) {
        VEC_PUSH(arena, &lines, str_format(arena, "It cannot be read. %s\n", err.message));
        return lines;
    }
    if (doc_is_record(doc))
        VEC_PUSH(arena, &lines, S("Its full text is not stored.\n"));
    VEC_EACH (const Str, query, queries)
        VEC_PUSH(arena, &lines, answer_line(arena, search, doc, *query));
    return lines;
}

/* For a document that no reply of this size can hold. */
static void add_what_fits(Arena *arena, Search *search, Budget *share, const Strs *lines)
{
    size_t left_out = 0;
    VEC_EACH (const Str, line, lines)
        left_out += !search_add(search, share, *line);
    buf_add(&search->out, str_format(arena, "[%zu of its lines did not fit; %s.]\n\n", left_out,
                                     read_on_raise_budget(search->call->toolbox)));
}

static bool is_out_of_time(const ToolCall *call)
{
    Error ignored;
    return !task_check(call->task, &ignored) ||
           (call->deadline && clock_steady_ms() > call->deadline - LAST_START_MS);
}

void search_each_document(Search *search, const Strs *queries)
{
    const DocumentIds *ids = &search->searcher.documents;
    size_t first = 0;
    while (first < ids->count && ids->items[first] < search->first_id)
        first++;
    Budget share = search_share(search, 1);
    share.left -= MIN(share.left, (size_t)CLOSING_TOKENS);
    size_t next = first;
    for (bool goes_on = true; goes_on && next < ids->count;) {
        Arena *arena = arena_new();
        Strs lines = lines_of(arena, search, queries, next);
        bool fits = search_add(search, &share,
                               str_format(arena, "%s\n", str_join(arena, &lines, S("")).ptr));
        if (!fits && next == first)
            add_what_fits(arena, search, &share, &lines);
        next += fits || next == first;
        goes_on = fits && !is_out_of_time(search->call);
        arena_free(arena);
    }
    Arena *arena = search->call->arena;
    if (first == ids->count) {
        buf_add(&search->out, S("No documents are left."));
        return;
    }
    buf_format(&search->out, "[Documents %zu to %zu of %zu.", first + 1, next, ids->count);
    if (next < ids->count) {
        Str cursor = str_format(arena, "%04x-d%lld", question_mark(search, queries),
                                (long long)ids->items[next]);
        buf_format(&search->out, " For more, repeat the call with %s",
                   toolbox_spell(arena, search->call->toolbox, "cursor", cursor).ptr);
    }
    buf_add_char(&search->out, ']');
}
