/* arXiv and Crossref cover different fields and their scores cannot be compared, so their hits are
 * taken in turns. A paper whose title is the query goes first, whoever found it. */
#include "ingest/resolve/discover.h"

#include "doc/work.h"
#include "ingest/resolve/online.h"
#include "refs/match.h"
#include "services/arxiv.h"
#include "services/crossref.h"
#include "services/semantic_scholar.h"

typedef struct {
    const char *name;
    bool (*search)(Inquiry *inquiry, Str query, size_t limit, Records *records, Error *err);
} Catalogue;

static const Catalogue CATALOGUES[] = {
    {"Semantic Scholar", scholar_search},
    {"arXiv", arxiv_search},
    {"Crossref", crossref_search},
};

static void add_record(Arena *arena, Records *records, const Record *record)
{
    VEC_EACH (Record, known, records) {
        if (match_works(arena, &known->work, &record->work)) {
            work_fill_gaps(&known->work, &record->work);
            known->abstract = known->abstract.len ? known->abstract : record->abstract;
            known->citations = MAX(known->citations, record->citations);
            return;
        }
    }
    VEC_PUSH(arena, records, *record);
}

static Records merge(Arena *arena, const Records *lists, Str query, size_t limit)
{
    Records merged = {0};
    for (int by_title = 1; by_title >= 0; by_title--)
        for (size_t rank = 0; rank < limit; rank++)
            for (const Records *list = lists; list < lists + COUNT_OF(CATALOGUES); list++)
                if (rank < list->count &&
                    match_titles(arena, query, list->items[rank].work.title) == by_title)
                    add_record(arena, &merged, &list->items[rank]);
    merged.count = MIN(merged.count, limit);
    return merged;
}

Discovery discover_papers(Inquiry *inquiry, Str query, size_t limit)
{
    Arena *arena = inquiry->arena;
    Discovery discovery = {0};
    Records lists[COUNT_OF(CATALOGUES)] = {{0}};
    for (size_t i = 0; i < COUNT_OF(CATALOGUES) && lists[0].count == 0; i++) {
        Error err;
        if (CATALOGUES[i].search(inquiry, query, limit, &lists[i], &err))
            VEC_PUSH(arena, &discovery.sources, str_from(CATALOGUES[i].name));
        else
            VEC_PUSH(arena, &discovery.troubles, str_copy(arena, str_from(err.message)));
    }
    discovery.records = merge(arena, lists, query, limit);
    return discovery;
}
