/* The table has the keys of refs/match.h, as hashes, so it keeps no word of a removed document. A
 * title in it proves nothing, as a notice of retraction may have the same one. It only says that
 * the work is worth identifying in the graph, which is too slow to do for every entry. */
#include "store/graph/retractions.h"

#include "refs/match.h"
#include "store/db.h"
#include "store/graph/graph.h"

static Work identifiers_of(const Work *work)
{
    return (Work){.doi = work->doi, .arxiv = work->arxiv, .pmid = work->pmid};
}

static void add_keys(Arena *arena, Store *store, const Work *work, bool is_proof)
{
    Strs keys = match_keys(arena, work);
    VEC_EACH (const Str, key, &keys)
        RUN(store,
            "INSERT INTO retractions (key, is_proof) VALUES (?1, ?2)"
            " ON CONFLICT DO UPDATE SET is_proof = is_proof OR ?2",
            INT(graph_key_number(*key)), INT(is_proof));
}

static bool has_key(Arena *arena, Store *store, const Work *work, bool must_be_proof)
{
    Strs keys = match_keys(arena, work);
    VEC_EACH (const Str, key, &keys)
        if (row_only_int(QUERY(store, "SELECT 1 FROM retractions WHERE key = ? AND is_proof >= ?",
                               INT(graph_key_number(*key)), INT(must_be_proof))))
            return true;
    return false;
}

static bool has_any(Store *store)
{
    return row_only_int(db_query(store, "SELECT 1 FROM retractions", NULL));
}

void retractions_add_document(Arena *arena, Store *store, const Work *work)
{
    add_keys(arena, store, work, false);
}

void retractions_learn(Arena *arena, Store *store, const Work *work)
{
    Error ignored;
    Work identifiers = identifiers_of(work);
    db_begin_write(store);
    add_keys(arena, store, work, false);
    add_keys(arena, store, &identifiers, true);
    (void)db_commit(store, &ignored);
}

bool retractions_are_proven(Arena *arena, Store *store, const Work *work)
{
    Work identifiers = identifiers_of(work);
    return has_any(store) && has_key(arena, store, &identifiers, true);
}

void retractions_check(Arena *arena, Store *store, Work *work)
{
    if (!work->is_retracted && has_any(store) && has_key(arena, store, work, false))
        work->is_retracted = graph_identify(graph_open(arena, store), work).work.is_retracted;
}

void retractions_check_entries(Arena *arena, Store *store, References *entries)
{
    if (has_any(store))
        VEC_EACH (Reference, entry, entries)
            retractions_check(arena, store, &entry->work);
}
