/* A reference is the same as an earlier one if it has the same letters, or failing that the same
 * label in a list of the same length. */
#include "ingest/keys.h"

#include "base/map.h"
#include "base/utf8.h"
#include "writers/bibliography/entry.h"

static void carry_references(Arena *arena, const References *earlier, const References *references)
{
    Map places = {0};
    for (size_t i = 0; i < earlier->count; i++)
        if (earlier->items[i].raw.len)
            *map_slot(arena, &places, utf8_squash(arena, earlier->items[i].raw)) = i;
    for (size_t i = 0; i < references->count; i++) {
        Reference *reference = &references->items[i];
        const size_t *place = map_find(&places, utf8_squash(arena, reference->raw));
        bool is_in_place = earlier->count == references->count && reference->label.len &&
                           str_equal(reference->label, earlier->items[i].label);
        if (!place && !is_in_place)
            continue;
        Str key = entry_from_reference(arena, arena, &earlier->items[place ? *place : i]).key;
        if (!str_equal(key, entry_from_reference(arena, arena, reference).key))
            reference->work.key = key;
    }
}

bool keys_carry_over(Arena *arena, Store *store, const StoredFile *file, Document *doc, Error *err)
{
    Reading earlier = {.file = *file, .parse.id = file->parse_id};
    if (!reading_load_outline(arena, store, &earlier, err) ||
        !reading_load_references(arena, &earlier, err))
        return err->kind == ERROR_NOT_FOUND;
    Str key = entry_from_document(arena, earlier.doc, S("")).key;
    if (!str_equal(key, entry_from_document(arena, doc, S("")).key))
        doc->work.key = key;
    carry_references(arena, &earlier.doc->references, &doc->references);
    return true;
}
