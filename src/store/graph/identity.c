/* Which nodes are one work. Matching is not followed from entry to entry, where one bad entry would
 * join two works. The nodes vote on one description of the work, with one title and one identifier
 * of each kind, and each node is then compared with that. */
#include "store/graph/graph.h"

#include "base/map.h"
#include "refs/match.h"
#include "store/graph/retractions.h"

#include <stdlib.h>

enum {
    VOTERS_A_KEY = 16,
    SUGGESTERS_A_KEY = 200, /* more, since few entries of a work may give its identifier */
    STORED_PAPER_VOTES = 5, /* a paper knows its own title better than those who cite it */
    PRINTED_VOTES = 2,
    MOST_FORMER_TITLES = 8,
};

static const size_t IDENTIFIER_FIELDS[] = {offsetof(Work, arxiv), offsetof(Work, doi),
                                           offsetof(Work, pmid)};

static Str identifier_of(const Work *work, size_t field)
{
    return *(const Str *)(const void *)((const char *)work + field);
}

static Work with_identifier(Work work, size_t field, Str value)
{
    *(Str *)(void *)((char *)&work + field) = value;
    return work;
}

static const Work *work_of(const Node *node)
{
    return &node->reference.work;
}

/* An identifier that is not in the entry as printed may have strayed from its neighbour. */
static int votes_of(const Node *node)
{
    if (node->position == POSITION_OF_DOCUMENT)
        return STORED_PAPER_VOTES;
    for (size_t i = 0; i < COUNT_OF(IDENTIFIER_FIELDS); i++) {
        Str value = identifier_of(work_of(node), IDENTIFIER_FIELDS[i]);
        if (value.len && str_contains_nocase(node->reference.raw, value))
            return PRINTED_VOTES;
    }
    return 1;
}

static bool is_bare_title(const Work *work)
{
    return work->title.len && work->authors.count == 0 && work->year == 0;
}

static int votes_for_description(Arena *arena, const Nodes *voters, const Work *work)
{
    int votes = 0;
    VEC_EACH (const Node *const, voter, voters)
        if (match_titles(arena, work->title, work_of(*voter)->title) &&
            match_works(arena, work, work_of(*voter)))
            votes += votes_of(*voter);
    return votes;
}

/* Gives a work that lacks a title, or has nothing else, the description that most nodes share. */
static void complete_description(Graph *graph, Work *work)
{
    if (work->title.len && !is_bare_title(work))
        return;
    Arena *arena = graph_arena(graph);
    Nodes voters = graph_candidates(graph, work, VOTERS_A_KEY);
    const Work *best = NULL;
    int most = -1;
    VEC_EACH (const Node *const, voter, &voters) {
        const Work *other = work_of(*voter);
        if (!match_titles(arena, work->title, other->title) && !match_works(arena, work, other))
            continue;
        int votes = votes_for_description(arena, &voters, other);
        if (votes > most) {
            best = other;
            most = votes;
        }
    }
    if (!best || (best->title.len == 0 && (work->title.len || work->authors.count)))
        return;
    Work completed = *best;
    for (size_t i = 0; i < COUNT_OF(IDENTIFIER_FIELDS); i++)
        completed = with_identifier(completed, IDENTIFIER_FIELDS[i],
                                    identifier_of(work, IDENTIFIER_FIELDS[i]));
    *work = completed;
}

/* Of the nodes that have this identifier, the votes that it is this work's, less those against. */
static int identifier_support(Graph *graph, const Work *work, size_t field, Str value)
{
    Work alone = with_identifier((Work){0}, field, value);
    Work claim = with_identifier(*work, field, value);
    Nodes voters = graph_candidates(graph, &alone, VOTERS_A_KEY);
    int support = 0;
    VEC_EACH (const Node *const, voter, &voters)
        support += match_works(graph_arena(graph), &claim, work_of(*voter)) ? votes_of(*voter)
                                                                            : -votes_of(*voter);
    return support;
}

/* A work keeps its own identifier unless that is outvoted. One that it lacks needs a majority. */
static void settle_identifier(Graph *graph, Work *work, const Nodes *voters, size_t field)
{
    Str own = identifier_of(work, field);
    if (own.len && identifier_support(graph, work, field, own) >= 0)
        return;
    *work = with_identifier(*work, field, (Str){0});
    Map tried = {0};
    Str best = {0};
    int most = 0;
    VEC_EACH (const Node *const, voter, voters) {
        Str value = identifier_of(work_of(*voter), field);
        if (value.len == 0 || !match_works(graph_arena(graph), work, work_of(*voter)) ||
            !map_add(graph_arena(graph), &tried, value))
            continue;
        int support = identifier_support(graph, work, field, value);
        if (support > most) {
            best = value;
            most = support;
        }
    }
    *work = with_identifier(*work, field, best);
}

Identity graph_identify(Graph *graph, const Work *work)
{
    Identity identity = {*work};
    complete_description(graph, &identity.work);
    bool has_identifier = identity.work.doi.len || identity.work.arxiv.len;
    Nodes voters =
        graph_candidates(graph, &identity.work, has_identifier ? VOTERS_A_KEY : SUGGESTERS_A_KEY);
    for (size_t i = 0; i < COUNT_OF(IDENTIFIER_FIELDS); i++)
        settle_identifier(graph, &identity.work, &voters, IDENTIFIER_FIELDS[i]);
    voters = graph_candidates(graph, &identity.work, VOTERS_A_KEY);
    identity.work.is_retracted =
        work->is_retracted ||
        retractions_are_proven(graph_arena(graph), graph_store(graph), &identity.work);
    VEC_EACH (const Node *const, node, &voters) {
        if ((*node)->position != POSITION_OF_DOCUMENT ||
            !match_works(graph_arena(graph), &identity.work, work_of(*node)))
            continue;
        identity.document_id = MAX(identity.document_id, (*node)->document_id);
        identity.work.is_retracted |= work_of(*node)->is_retracted;
    }
    return identity;
}

static void add_matching_entries(Graph *graph, const Work *work, Nodes *entries)
{
    Nodes candidates = graph_candidates(graph, work, SIZE_MAX);
    VEC_EACH (const Node *const, node, &candidates)
        if ((*node)->position != POSITION_OF_DOCUMENT &&
            match_works(graph_arena(graph), work, work_of(*node)))
            VEC_PUSH(graph_arena(graph), entries, *node);
}

/* An entry that has the work's identifier under a reworded title ties that title to the work. */
static void add_former_titles(Graph *graph, const Work *work, Nodes *entries)
{
    Arena *arena = graph_arena(graph);
    Map titles = {0};
    (void)map_add(arena, &titles, match_title_key(arena, work->title));
    for (size_t i = 0, end = entries->count; i < end && titles.count <= MOST_FORMER_TITLES; i++) {
        Work former = *work;
        former.title = work_of(entries->items[i])->title;
        if (match_reworded_title(arena, work->title, former.title) &&
            map_add(arena, &titles, match_title_key(arena, former.title)))
            add_matching_entries(graph, &former, entries);
    }
}

static int compare_nodes(const void *a, const void *b)
{
    const Node *first = *(const Node *const *)a;
    const Node *second = *(const Node *const *)b;
    if (first->document_id != second->document_id)
        return first->document_id < second->document_id ? -1 : 1;
    return (first->position > second->position) - (first->position < second->position);
}

Nodes graph_entries(Graph *graph, const Identity *identity)
{
    Nodes found = {0};
    add_matching_entries(graph, &identity->work, &found);
    add_former_titles(graph, &identity->work, &found);
    if (found.count)
        qsort((void *)found.items, found.count, sizeof(const Node *), compare_nodes);
    Nodes entries = {0};
    VEC_EACH (const Node *const, node, &found)
        if (entries.count == 0 || *VEC_LAST(&entries) != *node)
            VEC_PUSH(graph_arena(graph), &entries, *node);
    return entries;
}
