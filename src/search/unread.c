/* Entries are taken in order of how many others share a key with them, which is nearly the order of
 * their works. So only the first works need to be identified and counted. */
#include "search/unread.h"

#include "refs/match.h"
#include "search/citers.h"
#include "search/citing.h"
#include "store/graph/leads.h"

#include <stdlib.h>

enum {
    MOST_WORKS_COUNTED = 300,
    SPARE_WORKS = 5, /* that are counted beyond those wanted, however much that takes */
    MOST_ENTRIES_READ = 1500,
};

typedef struct {
    Arena *arena;
    Graph *graph;
    const DocumentIds *documents;
    Map seen; /* entries, and the keys of works that were only estimated */
    size_t entries_read;
} Census;

static Str id_key(Arena *arena, int64_t document_id, int64_t position)
{
    return str_format(arena, "%lld %lld", (long long)document_id, (long long)position);
}

static bool is_chosen(const Census *census, int64_t document_id)
{
    return !census->documents || graph_has_id(census->documents, document_id);
}

/* Two versions of a paper cite as one. */
static size_t count_exactly(Census *census, const Identity *identity)
{
    Arena *arena = census->arena;
    Nodes entries = graph_entries(census->graph, identity);
    Map papers = {0};
    VEC_EACH (const Node *const, entry, &entries) {
        int64_t id = (*entry)->document_id;
        (void)map_add(arena, &census->seen, id_key(arena, id, (*entry)->position));
        const Node *paper =
            is_chosen(census, id) ? graph_node(census->graph, id, POSITION_OF_DOCUMENT) : NULL;
        Str title = paper ? match_title_key(arena, paper->reference.work.title) : S("");
        if (paper)
            (void)map_add(arena, &papers,
                          title.len ? title : id_key(arena, id, POSITION_OF_DOCUMENT));
    }
    census->entries_read += entries.count;
    return papers.count;
}

static bool was_estimated(const Census *census, const Work *work)
{
    Strs keys = match_keys(census->arena, work);
    VEC_EACH (const Str, key, &keys)
        if (map_find(&census->seen, *key))
            return true;
    return false;
}

static void count_citers(Census *census, const Identity *identity, Unread *unread)
{
    DocumentIds likely = graph_likely_citers(census->graph, &identity->work);
    unread->is_estimate = likely.count > CITERS_CHECKED;
    if (!unread->is_estimate) {
        unread->citers = MAX(count_exactly(census, identity), (size_t)1);
        return;
    }
    VEC_EACH (const int64_t, id, &likely)
        unread->citers += is_chosen(census, *id);
    Strs keys = match_keys(census->arena, &identity->work);
    VEC_EACH (const Str, key, &keys)
        (void)map_add(census->arena, &census->seen, *key);
    census->entries_read += CITERS_CHECKED;
}

/* Among equals, one that can be read at once comes first. */
static int most_cited_first(const void *left, const void *right)
{
    const Unread *a = left, *b = right;
    if (a->citers != b->citers)
        return a->citers > b->citers ? -1 : 1;
    int a_is_known = a->work.arxiv.len || a->work.doi.len,
        b_is_known = b->work.arxiv.len || b->work.doi.len;
    if (a_is_known != b_is_known)
        return b_is_known - a_is_known;
    return a->order < b->order ? -1 : 1;
}

static bool has_enough(const Census *census, size_t found, size_t most)
{
    return found >= MOST_WORKS_COUNTED ||
           (found >= most + SPARE_WORKS && census->entries_read >= MOST_ENTRIES_READ);
}

Unreads unread_find(Arena *arena, Store *store, const DocumentIds *documents, Str query,
                    size_t most)
{
    EntryQuery words = entry_query(arena, query);
    Leads leads = leads_find(arena, store, documents, query.len ? &words.words : NULL);
    Census census = {arena, graph_open(arena, store), documents};
    Unreads found = {0};
    for (size_t i = 0; i < leads.count && !has_enough(&census, found.count, most); i++) {
        const Lead *lead = &leads.items[i];
        if (!map_add(arena, &census.seen, id_key(arena, lead->document_id, lead->position)))
            continue;
        const Node *node = graph_node(census.graph, lead->document_id, lead->position);
        if (!node || was_estimated(&census, &node->reference.work) ||
            (query.len && entry_query_count(arena, &words, &node->reference) < words.stems.count))
            continue;
        Identity identity = graph_identify(census.graph, &node->reference.work);
        if (was_estimated(&census, &identity.work))
            continue;
        Unread unread = {identity.work, node->reference.raw, .order = found.count};
        count_citers(&census, &identity, &unread);
        if (identity.document_id == 0)
            VEC_PUSH(arena, &found, unread);
    }
    if (found.count)
        qsort(found.items, found.count, sizeof(Unread), most_cited_first);
    found.count = MIN(found.count, most);
    return found;
}
