/* An entry is known again by its id or its key. One that is not may still be a work that the
 * library has: a paper that was read before, or the same entry exported in another form. Its
 * document is then the first of these that there is:
 *
 *     its attached PDF;  a stored full text;  with `fetches`, an open copy;  a record */
#include "ingest/import/plan.h"

#include "base/codec.h"
#include "base/map.h"
#include "doc/json_parts.h"
#include "doc/work.h"
#include "ingest/import/attachments.h"
#include "refs/match.h"
#include "store/listing.h"
#include "writers/bibliography/keys.h"

#define RECORD_WARNING                                                                          \
    "This is only an entry of your library, with no text. Attach its PDF and import it again, " \
    "or import it with fetch to look for an open copy."

enum {
    MOST_NAMESAKES = 32 /* for one of match_keys; bounds the work when thousands share a title */
};

typedef struct {
    const Listing *listing;
    const Import *import; /* NULL if it stands for no entry */
    bool is_taken;        /* by an entry of this plan */
} Stored;

typedef VEC(Stored *) Namesakes;

typedef struct {
    Arena *arena;
    const Settings *settings;
    const UserLibrary *from;
    ImportOptions options;
    Stored *stored;
    Map by_entry; /* to an index in `stored` */
    Map by_key;   /* the same for the user's citation keys */
    Map by_work;  /* from one of match_keys to 1 + an index in `namesakes` */
    VEC(Namesakes) namesakes;
    Map seen, files; /* the entries of this plan, and their PDFs */
} Planner;

typedef struct {
    const Item *item;
    Str entry;
    Stored *previous;
    Str refusal;
} Step;

static bool is_record(const Listing *listing)
{
    return str_equal(listing->file.content_type, S(CARD_TYPE));
}

static bool has_users_key(const Stored *stored)
{
    return stored->import && stored->listing->work.key.len &&
           str_contains(stored->listing->file.card, S("\"key\":"));
}

static void index_stored(Planner *planner, size_t index)
{
    Arena *arena = planner->arena;
    Stored *stored = &planner->stored[index];
    if (stored->import)
        *map_slot(arena, &planner->by_entry, stored->import->entry) = index;
    if (has_users_key(stored))
        *map_slot(arena, &planner->by_key, stored->listing->work.key) = index;
    bool is_work = stored->listing->kind == KIND_PAPER || stored->listing->kind == KIND_PDF;
    Strs keys = is_work ? match_keys(arena, &stored->listing->work) : (Strs){0};
    VEC_EACH (const Str, key, &keys) {
        size_t *place = map_slot(arena, &planner->by_work, *key);
        if (!*place)
            VEC_PUSH(arena, &planner->namesakes, (Namesakes){0});
        *place = *place ? *place : planner->namesakes.count;
        if (planner->namesakes.items[*place - 1].count < MOST_NAMESAKES)
            VEC_PUSH(arena, &planner->namesakes.items[*place - 1], stored);
    }
}

static bool load_stored(Planner *planner, Library *library, Error *err)
{
    Arena *arena = planner->arena;
    Store *store = NULL;
    Listings listings = {0};
    Imports imports = {0};
    if (!library_store(arena, library, &store, err) ||
        (store && (!store_list(arena, store, (ListRequest){0}, &listings, err) ||
                   !store_list_imports(arena, store, &imports, err))))
        return false;
    planner->stored = NEW_ARRAY(arena, Stored, listings.count);
    for (size_t i = 0, next = 0; i < listings.count; i++) {
        int64_t id = listings.items[i].file.id;
        while (next < imports.count && imports.items[next].document_id < id)
            next++;
        bool is_imported = next < imports.count && imports.items[next].document_id == id;
        planner->stored[i] =
            (Stored){&listings.items[i], is_imported ? &imports.items[next] : NULL};
        index_stored(planner, i);
    }
    return true;
}

/* The same work, if perhaps with a slip in its title put right. */
static bool is_alike(Arena *arena, const Work *a, const Work *b)
{
    return match_titles(arena, a->title, b->title) || match_works(arena, a, b) ||
           match_reworded_title(arena, a->title, b->title);
}

static Stored *look_up(const Planner *planner, const Map *map, Str name)
{
    const size_t *index = name.len ? map_find(map, name) : NULL;
    return index && !planner->stored[*index].is_taken ? &planner->stored[*index] : NULL;
}

/* With neither an id nor a key, an entry is known by what it says. */
static Str name_of(Arena *arena, const Item *item)
{
    const Work *work = &item->card.work;
    if (item->id.len || work->key.len)
        return item->id.len ? item->id : work->key;
    return str_format(arena, "%.*s %d %.*s",
                      STR_ARG(keys_make(arena, &(Entry){.kind = KIND_PAPER, .work = *work})),
                      work->year, STR_ARG(work->doi));
}

static Step first_step(Planner *planner, const Item *item)
{
    Arena *arena = planner->arena;
    const Work *work = &item->card.work;
    Step step = {item, name_of(arena, item), .refusal = item->problem};
    if (step.refusal.len)
        return step;
    if (!work->title.len && !work->key.len && !work->authors.count && !work->doi.len &&
        !item->files.count)
        step.refusal = S("It has no title, author, key or file.");
    else if (!map_add(arena, &planner->seen, work->key.len ? work->key : step.entry))
        step.refusal = work->key.len ? S("An earlier entry has the same key. Change one of them.")
                                     : S("It repeats an earlier entry.");
    if (step.refusal.len)
        return step;

    Stored *by_key = look_up(planner, &planner->by_key, work->key);
    Stored *found = look_up(planner, &planner->by_entry, step.entry);
    found = found ? found : by_key;
    if (by_key && !str_equal(by_key->import->origin, planner->from->origin) &&
        !is_alike(arena, work, &by_key->listing->work))
        step.refusal =
            str_format(arena,
                       "Its key is that of another work in the library, \"%.*s\" (%s). Change "
                       "the key, or remove that.",
                       STR_ARG(by_key->listing->work.title), by_key->listing->file.handle.ptr);
    else if (found)
        (step.previous = found)->is_taken = true;
    return step;
}

/* Two libraries may each have a key for one work, and then both keys stay. */
static bool may_take_over(const Planner *planner, const Work *work, const Stored *stored)
{
    bool would_lose_key = work->key.len && has_users_key(stored) &&
                          !str_equal(stored->import->origin, planner->from->origin);
    return !stored->is_taken && !would_lose_key &&
           match_works(planner->arena, work, &stored->listing->work);
}

/* The latest that may be taken over; with `needs_text`, only a full text that stands for no entry.
 */
static Stored *take_over(Planner *planner, const Work *work, bool needs_text)
{
    Stored *best = NULL;
    Strs keys = match_keys(planner->arena, work);
    VEC_EACH (const Str, key, &keys) {
        const size_t *place = map_find(&planner->by_work, *key);
        const Namesakes *namesakes =
            place ? &planner->namesakes.items[*place - 1] : &(Namesakes){0};
        VEC_EACH (Stored *const, stored, namesakes) {
            bool fits = needs_text ? !(*stored)->import && !is_record((*stored)->listing)
                                   : (*stored)->import != NULL;
            if (fits && may_take_over(planner, work, *stored) && (!best || *stored > best))
                best = *stored;
        }
    }
    if (best)
        best->is_taken = true;
    return best;
}

static Source stored_source(const Stored *stored)
{
    return (Source){SOURCE_HANDLE, stored->listing->file.sha256};
}

/* Its bytes say only which entry it is, so it stays one document when the entry's fields change. */
static Source new_record(const Planner *planner, const Step *step)
{
    Arena *arena = planner->arena;
    Card card = {.work.title = step->entry};
    VEC_PUSH(arena, &card.warnings, S(RECORD_WARNING));
    Str bytes = card_write(arena, &card);
    return (Source){SOURCE_BYTES, codec_sha256(arena, bytes), .bytes = bytes,
                    .content_type = S(CARD_TYPE)};
}

static bool find_open_copy(const Planner *planner, const Work *work, Source *source)
{
    Error ignored;
    Str url = work_url(planner->arena, work);
    bool is_paper = !str_equal(url, work->url) || str_ends_nocase(url, S(".pdf"));
    return planner->options.fetches && is_paper && str_starts(url, S("http")) &&
           source_locate(planner->arena, planner->settings, url, PATHS_ALLOWED_ONLY, source,
                         &ignored);
}

static Filing *new_filing(const Planner *planner, const Step *step, const Source *file)
{
    Arena *arena = planner->arena;
    const Item *item = step->item;
    Filing *filing = NEW(arena, Filing);
    *filing = (Filing){{step->previous ? step->previous->listing->file.id : 0,
                        planner->from->origin, step->entry, .labels = item->labels},
                       card_write(arena, &item->card),
                       item->notes};
    json_t *all = json_own(arena, json_pack("{so}", "labels", json_from_strs(&item->labels)));
    asides_to_json(&(Document){.annotations = item->notes}, all);
    filing->import.digest =
        codec_sha256(arena, str_format(arena, "%s %s %.*s %.*s %.*s", filing->card.ptr,
                                       json_print(arena, all).ptr, STR_ARG(planner->from->origin),
                                       STR_ARG(file->key), STR_ARG(file->stamp)));
    return filing;
}

static BatchItem second_step(Planner *planner, Step *step)
{
    Arena *arena = planner->arena;
    const Work *work = &step->item->card.work;
    if (!step->previous)
        step->previous = take_over(planner, work, false);
    const Stored *kept = step->previous;
    if (kept && !is_record(kept->listing) && !is_alike(arena, work, &kept->listing->work))
        kept = NULL;

    BatchItem planned = {0};
    Source file = {0};
    bool has_file = attachments_find(arena, planner->settings, planner->options.paths,
                                     planner->from, step->item, &file, &planned.warning);
    if (has_file && !map_add(arena, &planner->files, file.key)) {
        planned.warning = S("Its PDF is that of an earlier entry too, and is read as that one's.");
        has_file = false;
    }
    const Stored *text = kept && !is_record(kept->listing) ? kept : NULL;
    if (!has_file && !text)
        text = take_over(planner, work, true);

    planned.filing = new_filing(planner, step, &file);
    planned.fallback = text || kept ? stored_source(text ? text : kept) : new_record(planner, step);
    bool is_sought = !has_file && !text && find_open_copy(planner, work, &file);
    bool is_unchanged = kept && kept->import &&
                        str_equal(kept->import->digest, planned.filing->import.digest) &&
                        (!text || text == kept);
    planned.is_filed = is_unchanged && !is_sought;
    planned.source = (has_file || is_sought) && !planned.is_filed ? file : planned.fallback;
    return planned;
}

bool import_plan(Arena *arena, Library *library, const UserLibrary *from, ImportOptions options,
                 BatchItems *planned, Error *err)
{
    Planner planner = {arena, library->settings, from, options};
    if (!load_stored(&planner, library, err))
        return false;
    Step *steps = NEW_ARRAY(arena, Step, from->items.count);
    for (size_t i = 0; i < from->items.count; i++)
        steps[i] = first_step(&planner, &from->items.items[i]);
    for (size_t i = 0; i < from->items.count; i++)
        VEC_PUSH(arena, planned,
                 steps[i].refusal.len ? (BatchItem){.refusal = steps[i].refusal}
                                      : second_step(&planner, &steps[i]));
    return true;
}
