/* Of each citer, only the sections that cite the work are loaded. */
#include "search/citers.h"

#include "doc/flow.h"
#include "doc/names.h"
#include "refs/match.h"
#include "store/parses.h"

typedef struct {
    Arena *arena;
    Store *store;
    Graph *graph;
    Identity identity;
    Nodes entries; /* all of the work's, unless they are too many */
} Inquest;

static Nodes entries_in(const Inquest *inquest, int64_t document_id)
{
    if (!inquest->entries.count)
        return graph_entries_in(inquest->graph, &inquest->identity, document_id);
    Nodes entries = {0};
    VEC_EACH (const Node *const, entry, &inquest->entries)
        if ((*entry)->document_id == document_id)
            VEC_PUSH(inquest->arena, &entries, *entry);
    return entries;
}

static bool load_citer(const Inquest *inquest, const Nodes *entries, Citer *citer, Error *err)
{
    Arena *arena = inquest->arena;
    const Node *first = entries->items[0];
    Document *doc = store_load_outline(arena, inquest->store, first->parse_id, err);
    if (!doc)
        return false;
    Map ids = {0};
    VEC_EACH (const Node *const, entry, entries) {
        (void)map_add(arena, &ids, (*entry)->reference.id);
        SectionPositions sections = graph_citing_sections(inquest->graph, *entry);
        VEC_EACH (const size_t, section, &sections)
            if (!store_load_blocks(arena, inquest->store, first->parse_id, doc, *section,
                                   *section + 1, err))
                return false;
    }
    citer->holding = store_load_holding(arena, inquest->store, first->document_id);
    citer->versions = versions_find(arena, inquest->store, &citer->holding);
    citer->entry = flow_reference_block(arena, &first->reference).text;
    citer->sentences = citing_sentences(arena, doc, doc_section_names(arena, doc), &ids);
    return true;
}

/* An entry of the work's own is for its data, under the same title. */
static DocumentIds check_citers(Inquest *inquest, size_t *papers)
{
    Arena *arena = inquest->arena;
    DocumentIds ids = {0};
    Map titles = {0};
    inquest->entries = graph_entries(inquest->graph, &inquest->identity);
    VEC_EACH (const Node *const, entry, &inquest->entries) {
        int64_t id = (*entry)->document_id;
        if (id == inquest->identity.document_id || (ids.count && *VEC_LAST(&ids) == id))
            continue;
        VEC_PUSH(arena, &ids, id);
        const Node *paper = graph_node(inquest->graph, id, POSITION_OF_DOCUMENT);
        Str title = paper ? match_title_key(arena, paper->reference.work.title) : S("");
        *papers += title.len == 0 || map_add(arena, &titles, title);
    }
    return ids;
}

bool citers_find(Arena *arena, Store *store, const Work *work, int64_t first_id, size_t most,
                 Citers *citers, Error *err)
{
    Inquest inquest = {arena, store, graph_open(arena, store)};
    inquest.identity = graph_identify(inquest.graph, work);
    DocumentIds ids = graph_likely_citers(inquest.graph, &inquest.identity.work);
    *citers = (Citers){.is_estimate = ids.count > CITERS_CHECKED};
    if (citers->is_estimate)
        citers->papers = ids.count;
    else
        ids = check_citers(&inquest, &citers->papers);
    citers->documents = ids.count;
    VEC_EACH (const int64_t, id, &ids) {
        if (*id < first_id || *id == inquest.identity.document_id)
            continue;
        if (citers->page.count == most) {
            citers->next_id = *id;
            break;
        }
        Nodes entries = entries_in(&inquest, *id);
        if (!entries.count)
            continue;
        VEC_PUSH(arena, &citers->page, (Citer){0});
        if (!load_citer(&inquest, &entries, VEC_LAST(&citers->page), err))
            return false;
    }
    return true;
}
