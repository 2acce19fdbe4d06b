/* Loading is idempotent, so callers just ask for what they are about to use. */
#include "ingest/reading.h"

#include "base/clock.h"

bool reading_load_outline(Arena *arena, Store *store, Reading *reading, Error *err)
{
    reading->store = store;
    reading->has_references = false;
    reading->doc = store_load_outline(arena, store, reading->parse.id, err);
    if (reading->doc && reading->file.url.len && !reading->doc->work.imported.len)
        reading->doc->work.url = reading->file.url;
    return reading->doc != NULL;
}

static bool load_blocks(Arena *arena, Reading *reading, size_t first, size_t end, Error *err)
{
    return !reading->store || store_load_blocks(arena, reading->store, reading->parse.id,
                                                reading->doc, first, end, err);
}

static bool load_part(Arena *arena, Reading *reading, const Part *part, Error *err)
{
    if (part->type == PART_REFERENCES)
        return reading_load_references(arena, reading, err);
    return part->type == PART_ABSTRACT ||
           load_blocks(arena, reading, part->section, doc_subtree_end(reading->doc, part->section),
                       err);
}

static bool load_pages(Arena *arena, Reading *reading, const Pages *pages, Error *err)
{
    PageRange all = pages->items[0];
    VEC_EACH (const PageRange, range, pages)
        all = (PageRange){MIN(all.first, range->first), MAX(all.last, range->last)};
    return store_load_pages(arena, reading->store, reading->parse.id, reading->doc, all, err) &&
           reading_load_references(arena, reading, err);
}

bool reading_load_selection(Arena *arena, Reading *reading, const Selection *selection, Error *err)
{
    if (!reading->store || selection_is_whole(selection))
        return reading_load_all(arena, reading, err);
    VEC_EACH (const Part, part, &selection->parts)
        if (!load_part(arena, reading, part, err))
            return false;
    return selection->parts.count || load_pages(arena, reading, &selection->pages, err);
}

bool reading_load_references(Arena *arena, Reading *reading, Error *err)
{
    if (reading->store && !reading->has_references)
        reading->has_references = store_load_references(arena, reading->store, reading->parse.id,
                                                        NULL, &reading->doc->references, err);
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

bool reading_footnotes(Arena *arena, const Reading *reading, Blocks *footnotes, Error *err)
{
    *footnotes = (Blocks){0};
    if (reading->store)
        return store_load_footnotes(arena, reading->store, reading->parse.id, footnotes, err);
    VEC_EACH (const Section, section, &reading->doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            if (block->type == BLOCK_FOOTNOTE)
                VEC_PUSH(arena, footnotes, *block);
    return true;
}

bool reading_landmarks(Arena *arena, const Reading *reading, Blocks *landmarks, Error *err)
{
    *landmarks = (Blocks){0};
    if (reading->store)
        return store_load_landmarks(arena, reading->store, reading->parse.id, landmarks, err);
    VEC_EACH (const Section, section, &reading->doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            if (block_is_landmark(block))
                VEC_PUSH(arena, landmarks, *block);
    return true;
}

bool reading_cited_references(Arena *arena, const Reading *reading, const Flow *flow,
                              References *cited, Error *err)
{
    *cited = flow_cited_references(arena, reading->doc, flow);
    if (!reading->store || reading->has_references)
        return true;
    Map ids = flow_cited_ids(arena, flow);
    return ids.count == 0 ||
           store_load_references(arena, reading->store, reading->parse.id, &ids, cited, err);
}

Str reading_date(Arena *arena, const Reading *reading)
{
    return reading->file.url.len ? clock_date(arena, reading->file.fetched_at) : S("");
}

Holding reading_as_holding(const Reading *reading)
{
    const Document *doc = reading->doc;
    return (Holding){reading->file.id,     reading->parse.id,         doc->kind,
                     doc->arxiv_version,   doc->revised_year,         doc->work,
                     reading->file.handle, .name = reading->file.name};
}
