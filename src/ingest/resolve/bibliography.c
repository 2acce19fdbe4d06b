/* Semantic Scholar gives a whole list for one request, where Crossref takes a second an entry. The
 * cache holds what was asked before, so a call that ran out of time is continued by repeating it.
 */
#include "ingest/resolve/bibliography.h"

#include "doc/work.h"
#include "ingest/resolve/online.h"
#include "refs/match.h"
#include "services/semantic_scholar.h"

static bool has_identifier(const Work *work)
{
    return work->doi.len || work->arxiv.len || work->pmid.len;
}

bool bibliography_is_resolved(const Reference *entry)
{
    return has_identifier(&entry->work);
}

/* From each key of refs/match.h to a record's place. */
static Map index_records(Arena *arena, const Records *records)
{
    Map index = {0};
    for (size_t i = 0; i < records->count; i++) {
        if (!has_identifier(&records->items[i].work))
            continue;
        Strs keys = match_keys(arena, &records->items[i].work);
        VEC_EACH (const Str, key, &keys)
            *map_slot(arena, &index, *key) = i;
    }
    return index;
}

static bool resolve_from_list(Arena *arena, const Records *records, const Map *index,
                              Reference *entry)
{
    Strs keys = match_keys(arena, &entry->work);
    VEC_EACH (const Str, key, &keys) {
        const size_t *place = map_find(index, *key);
        if (place && match_works(arena, &entry->work, &records->items[*place].work)) {
            work_fill_gaps(&entry->work, &records->items[*place].work);
            return true;
        }
    }
    return false;
}

/* Running out of time is no fault of a service, and shows in how many entries are left. */
static void note_trouble(Arena *arena, Resolution *resolution, const Error *err)
{
    if (err->kind != ERROR_TIMEOUT)
        VEC_PUSH(arena, &resolution->troubles, str_copy(arena, str_from(err->message)));
}

static void resolve_from_crossref(Inquiry *inquiry, Reference *entry, Resolution *resolution)
{
    Error err;
    Record record;
    if (online_correct(inquiry, &entry->work, entry->raw, &record, &err)) {
        work_fill_gaps(&entry->work, &record.work);
        resolution->by_crossref++;
    } else if (err.kind == ERROR_NOT_FOUND) {
        resolution->unmatched++;
    } else if (resolution->left++ == 0) {
        note_trouble(inquiry->arena, resolution, &err);
    }
}

static bool all_have_identifiers(const References *entries)
{
    VEC_EACH (const Reference, entry, entries)
        if (!bibliography_is_resolved(entry))
            return false;
    return true;
}

Resolution bibliography_resolve(Inquiry *inquiry, const Work *citing, References *entries)
{
    Arena *arena = inquiry->arena;
    Resolution resolution = {0};
    if (all_have_identifiers(entries))
        return resolution;
    Error err;
    Records listed;
    if (!scholar_references(inquiry, citing, &listed, &err))
        note_trouble(arena, &resolution, &err);
    Map index = index_records(arena, &listed);
    VEC_EACH (Reference, entry, entries) {
        if (bibliography_is_resolved(entry))
            continue;
        if (resolve_from_list(arena, &listed, &index, entry))
            resolution.by_scholar++;
        else
            resolve_from_crossref(inquiry, entry, &resolution);
    }
    return resolution;
}
