/* A reference is the same as an earlier one if it has the same letters, or failing that the same
 * label in a list of the same length. */
#include "ingest/keys.h"

#include "base/map.h"
#include "base/utf8.h"
#include "refs/match.h"
#include "store/graph/versions.h"
#include "writers/bibliography/entry.h"

enum {
    ECHO_BYTES = 120
};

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

Str keys_of(Arena *arena, const Document *doc)
{
    return entry_from_document(arena, doc, S("")).key;
}

bool keys_carry_over(Arena *arena, Store *store, const StoredFile *file, Document *doc, Error *err)
{
    Reading earlier = {.file = *file, .parse.id = file->parse_id};
    if (!reading_load_outline(arena, store, &earlier, err) ||
        !reading_load_references(arena, &earlier, err))
        return err->kind == ERROR_NOT_FOUND;
    Str key = keys_of(arena, earlier.doc);
    /* The user's key comes and goes with the user's entry. */
    bool follows_entry =
        doc->work.imported.len ? doc->work.key.len : earlier.doc->work.imported.len;
    if (!follows_entry && !str_equal(key, keys_of(arena, doc)))
        doc->work.key = key;
    carry_references(arena, &earlier.doc->references, &doc->references);
    return true;
}

/* The keys of files that an earlier format stored have to be made anew to be compared. */
static bool find_among_unnoted(Arena *arena, Store *store, Str key, DocumentIds *found, Error *err)
{
    DocumentIds ids = {0};
    bool ok = store_find_files_by_key(arena, store, S(""), &ids, err);
    Arena *scratch = NULL;
    for (size_t i = 0; ok && i < ids.count; i++) {
        scratch = entry_scratch(scratch, i);
        Reading reading = {0};
        ok = store_find_file(scratch, store, ids.items[i], &reading.file, err);
        reading.parse.id = reading.file.parse_id;
        ok = ok && reading_load_outline(scratch, store, &reading, err);
        if (ok && str_equal_nocase(key, keys_of(scratch, reading.doc)))
            VEC_PUSH(arena, found, ids.items[i]);
    }
    arena_free(scratch);
    return ok;
}

/* Several files have one key when they are versions of a work. The user's own entry comes first,
 * then the latest version. */
static bool choose(Arena *arena, Store *store, Str key, const DocumentIds *ids, int64_t *id,
                   Error *err)
{
    store_begin_lookup(store);
    Holding best = store_load_holding(arena, store, *VEC_LAST(ids));
    bool is_one_work = true;
    VEC_EACH (const int64_t, other, ids) {
        Holding holding = store_load_holding(arena, store, *other);
        is_one_work &= holding.id == best.id || match_works(arena, &holding.work, &best.work);
        if (holding.work.imported.len &&
            (!best.work.imported.len || str_equal(holding.work.key, key)))
            best = holding;
    }
    Holding later =
        best.work.imported.len ? (Holding){0} : versions_find(arena, store, &best).later;
    *id = later.id && ids->count > 1 ? later.id : best.id;
    return store_end_lookup(store, err) &&
           (is_one_work || best.work.imported.len ||
            FAIL(
                err, ERROR_USAGE,
                "@%.*s is the key of more than one work. Read the one that you mean by its handle.",
                STR_ARG(key)));
}

bool keys_find(Arena *arena, Store *store, Str key, int64_t *id, Error *err)
{
    DocumentIds ids = {0};
    if (store && (!store_find_files_by_key(arena, store, key, &ids, err) ||
                  (!ids.count && !find_among_unnoted(arena, store, key, &ids, err))))
        return false;
    return ids.count
               ? choose(arena, store, key, &ids, id, err)
               : FAIL(err, ERROR_NOT_FOUND,
                      "No stored work has the citation key \"%.*s\". Import the library that has "
                      "it, or search for the work's title.",
                      STR_ARG(utf8_prefix(key, ECHO_BYTES)));
}
