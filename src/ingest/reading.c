/* Loading is idempotent, so callers just ask for what they are about to use. */
#include "ingest/reading.h"

#include "base/clock.h"
bool reading_load_outline(Arena *arena, Store *store, Reading *reading, Error *err)
{
    reading->store = store;
    reading->has_references = false;
    reading->doc = store_load_outline(arena, store, reading->parse.id, err);
    if (reading->doc && reading->file.url.len)
        reading->doc->work.url = reading->file.url;
    return reading->doc != NULL;
}

static bool load_blocks(Arena *arena, Reading *reading, size_t first, size_t end, Error *err)
{
    return !reading->store || store_load_blocks(arena, reading->store, reading->parse.id,
                                                reading->doc, first, end, err);
}

bool reading_load_selection(Arena *arena, Reading *reading, const Selection *selection, Error *err)
{
    VEC_EACH (const Part, part, &selection->parts) {
        bool in_section = part->type == PART_SECTION || part->type == PART_BLOCK;
        if (in_section && !load_blocks(arena, reading, part->section,
                                       doc_subtree_end(reading->doc, part->section), err))
            return false;
    }
    return selection->parts.count > 0 || reading_load_all(arena, reading, err);
}

bool reading_load_references(Arena *arena, Reading *reading, Error *err)
{
    if (reading->store && !reading->has_references)
        reading->has_references =
            store_load_references(arena, reading->store, reading->parse.id, reading->doc, err);
    return !reading->store || reading->has_references;
}

bool reading_load_all(Arena *arena, Reading *reading, Error *err)
{
    if (!load_blocks(arena, reading, 0, reading->doc->sections.count, err) ||
        !reading_load_references(arena, reading, err) ||
        (reading->store &&
         !store_load_links(arena, reading->store, reading->parse.id, reading->doc, err)))
        return false;
    reading->store = NULL;
    return true;
}

Str reading_date(Arena *arena, const Reading *reading)
{
    return reading->file.url.len ? clock_date(arena, reading->file.fetched_at) : S("");
}
