/* Entries are taken in order of how many others share a key with them, which is nearly the order
 * of their works. So only the first few hundred works need to be identified and counted exactly. */
#include "tools/search/unread.h"

#include "doc/work.h"
#include "refs/match.h"
#include "store/graph/graph.h"
#include "tools/read/citing.h"
#include "tools/reply/echo.h"

#include <stdlib.h>

enum {
    DEFAULT_LIMIT = 20,
    WORKS_COUNTED = 300,
    LISTED_AUTHORS = 2,
    NAME_MOST_BYTES = 240,
    QUERY_LEAST_TOKENS = 80, /* a heading and one work */
};

typedef struct {
    Work work;
    Str raw;
    size_t citers;
    size_t order;
} Unread;

typedef VEC(Unread) Unreads;

typedef struct {
    Arena *arena;
    Graph *graph;
    Leads leads;
    Map chosen; /* the ids of the documents that `source` leaves */
} UnreadWorks;

static Str id_key(Arena *arena, int64_t document_id, int64_t position)
{
    return str_format(arena, "%lld %lld", (long long)document_id, (long long)position);
}

static UnreadWorks survey_new(Search *search)
{
    Arena *arena = search->call->arena;
    UnreadWorks survey = {arena, graph_open(arena, search->searcher.store)};
    survey.leads = graph_leads(survey.graph, &search->searcher.documents);
    VEC_EACH (const int64_t, id, &search->searcher.documents)
        (void)map_add(arena, &survey.chosen, id_key(arena, *id, POSITION_OF_DOCUMENT));
    return survey;
}

/* Two versions of a paper cite as one. */
static size_t count_citers(const UnreadWorks *survey, const Nodes *entries)
{
    Arena *arena = survey->arena;
    Map papers = {0};
    for (size_t i = 0; i < entries->count; i++) {
        int64_t document_id = entries->items[i]->document_id;
        Str id = id_key(arena, document_id, POSITION_OF_DOCUMENT);
        const Node *paper = graph_node(survey->graph, document_id, POSITION_OF_DOCUMENT);
        if (!paper || !map_find(&survey->chosen, id))
            continue;
        Str title = match_title_key(arena, paper->reference.work.title);
        (void)map_add(arena, &papers, title.len ? title : id);
    }
    return papers.count;
}

/* Among equals, one that can be read at once comes first. */
static int compare_unreads(const void *a, const void *b)
{
    const Unread *first = a;
    const Unread *second = b;
    if (first->citers != second->citers)
        return first->citers > second->citers ? -1 : 1;
    int first_known = first->work.arxiv.len || first->work.doi.len;
    int second_known = second->work.arxiv.len || second->work.doi.len;
    if (first_known != second_known)
        return second_known - first_known;
    return first->order < second->order ? -1 : 1;
}

static Unreads find_unread(const UnreadWorks *survey, const EntryQuery *query)
{
    Arena *arena = survey->arena;
    Unreads found = {0};
    Map seen = {0};
    for (size_t i = 0; i < survey->leads.count && found.count < WORKS_COUNTED; i++) {
        const Lead *lead = &survey->leads.items[i];
        if (!map_add(arena, &seen, id_key(arena, lead->document_id, lead->position)))
            continue;
        const Node *node = graph_node(survey->graph, lead->document_id, lead->position);
        if (!node || (query && entry_query_count(arena, query, &node->reference) <
                                   MAX(query->stems.count, (size_t)1)))
            continue;
        Identity identity = graph_identify(survey->graph, &node->reference.work);
        Nodes entries = graph_entries(survey->graph, &identity);
        VEC_EACH (const Node *const, entry, &entries)
            (void)map_add(arena, &seen, id_key(arena, (*entry)->document_id, (*entry)->position));
        Unread unread = {identity.work, node->reference.raw,
                         MAX(count_citers(survey, &entries), (size_t)1), found.count};
        if (identity.document_id == 0)
            VEC_PUSH(arena, &found, unread);
    }
    if (found.count)
        qsort(found.items, found.count, sizeof(Unread), compare_unreads);
    return found;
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
    buf_format(&line, " · cited by %zu paper%s", unread->citers, unread->citers == 1 ? "" : "s");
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
    size_t count = MIN(works->count,
                       search->searcher.limit == SIZE_MAX ? DEFAULT_LIMIT : search->searcher.limit);
    size_t done = 0;
    if (search_add(search, share, buf_str(&head)))
        while (done < count &&
               search_add(search, share, describe(arena, &works->items[done], done + 1)))
            done++;
    return count - done;
}

static size_t add_query(Search *search, Budget *share, Str text, void *survey)
{
    EntryQuery query = entry_query(search->call->arena, text);
    Unreads works = find_unread(survey, &query);
    return add_list(search, share, text, &works);
}

void search_unread_matching(Search *search, const Strs *queries)
{
    UnreadWorks survey = survey_new(search);
    search_each_query(search, queries, QUERY_LEAST_TOKENS, add_query, &survey);
}

void search_unread_all(Search *search)
{
    UnreadWorks survey = survey_new(search);
    Unreads works = find_unread(&survey, NULL);
    Budget share = search_share(search, 1);
    size_t omitted =
        add_list(search, &share, S("Cited but not in the library, most cited first"), &works);
    search_add_omission(search, omitted, "work", "works");
}
