/* A search always finds something, so its hits are held to more than refs/match.h asks: a review
 * of a book has the book's title and year, and a reprint has its title and authors. */
#include "ingest/resolve/online.h"

#include "base/utf8.h"
#include "doc/work.h"
#include "refs/match.h"
#include "services/arxiv.h"
#include "services/crossref.h"
#include "store/answers.h"
#include "store/graph/retractions.h"

#include <stdlib.h>

enum {
    HITS_CHECKED = 3,
    YEARS_TO_PUBLISH = 2, /* from a preprint to its published version */
    TELLING_TITLE_BYTES = 20,
};

typedef struct {
    Arena *arena;
    Library *library;
    Store *store;
} Cache;

static bool find_answer(void *context, Str url, Str *body)
{
    const Cache *cache = context;
    return store_find_answer(cache->arena, cache->store, url, clock_wall_ms(), body);
}

static void keep_answer(void *context, Str url, Str body, int64_t keep_ms)
{
    const Cache *cache = context;
    Error ignored;
    Turn turn = library_write_turn(cache->library);
    if (gate_enter(&turn, NULL, &ignored))
        store_keep_answer(cache->store, url, body, clock_wall_ms(), keep_ms);
    gate_leave(&turn);
}

Inquiry *online_begin(Arena *arena, Library *library, const Task *task, int64_t deadline,
                      bool force)
{
    Inquiry *inquiry = NEW(arena, Inquiry);
    *inquiry = (Inquiry){arena, library->services, task, .deadline = deadline};
    Cache *cache = NEW(arena, Cache);
    *cache = (Cache){arena, .library = library};
    Error ignored;
    if (library_store(arena, library, &cache->store, &ignored) && cache->store)
        inquiry->cache = (ServiceCache){force ? NULL : find_answer, keep_answer, cache};
    return inquiry;
}

void online_note_retraction(const Inquiry *inquiry, const Work *work)
{
    const Cache *cache = inquiry->cache.context;
    if (!work->is_retracted || !cache)
        return;
    Error ignored;
    Turn turn = library_write_turn(cache->library);
    if (gate_enter(&turn, NULL, &ignored))
        retractions_learn(cache->arena, cache->store, work);
    gate_leave(&turn);
}

static Str folded_words(Arena *arena, Str text)
{
    return str_format(arena, " %.*s ", STR_ARG(utf8_fold(arena, text)));
}

static bool names_first_author(Arena *arena, Str entry, const Work *found)
{
    return found->authors.count &&
           str_contains(folded_words(arena, entry),
                        folded_words(arena, found->authors.items[0].family));
}

/* Without a parsed title, the whole entry is searched for that of the hit. */
static bool is_same_work(Arena *arena, const Work *work, Str raw, const Work *found)
{
    Str entry = raw.len ? raw : work_describe(arena, work);
    bool has_author = names_first_author(arena, entry, found);
    if (work->year && found->year && abs(work->year - found->year) > YEARS_TO_PUBLISH)
        return false;
    if (match_works(arena, work, found))
        return has_author || work->authors.count == 0;
    return work->title.len == 0 && has_author && found->title.len >= TELLING_TITLE_BYTES &&
           str_contains(folded_words(arena, entry), folded_words(arena, found->title));
}

/* An identifier that was misread may well be another work's. */
static bool check_record(Arena *arena, const Work *work, const Record *record, Error *err)
{
    return match_works(arena, work, &record->work) ||
           FAIL(err, ERROR_NOT_FOUND, "Its identifier is that of another work, \"%.*s\".",
                STR_ARG(record->work.title));
}

static bool find_by_doi(Inquiry *inquiry, const Work *work, Record *record, Error *err)
{
    return crossref_lookup(inquiry, work->doi, record, err) &&
           check_record(inquiry->arena, work, record, err);
}

/* arXiv knows only the preprint, so a work that was published keeps that year. */
static bool find_on_arxiv(Inquiry *inquiry, const Work *work, Record *record, Error *err)
{
    if (!arxiv_lookup(inquiry, work->arxiv, record, err) ||
        !check_record(inquiry->arena, work, record, err))
        return false;
    if (work->venue.len && work->year && !str_contains_nocase(work->venue, S("arxiv")))
        record->work.year = work->year;
    return true;
}

static bool find_by_search(Inquiry *inquiry, const Work *work, Str raw, Record *record, Error *err)
{
    Arena *arena = inquiry->arena;
    Records hits;
    if (!crossref_search(inquiry, raw.len ? raw : work_describe(arena, work), HITS_CHECKED, &hits,
                         err))
        return false;
    VEC_EACH (const Record, hit, &hits) {
        if (is_same_work(arena, work, raw, &hit->work)) {
            *record = *hit;
            return true;
        }
    }
    return FAIL(err, ERROR_NOT_FOUND, "Crossref has no record that matches it.");
}

static bool find_record(Inquiry *inquiry, const Work *work, Str raw, Record *record, Error *err)
{
    if (work->doi.len && find_by_doi(inquiry, work, record, err))
        return true;
    if (work->arxiv.len)
        return find_on_arxiv(inquiry, work, record, err);
    bool may_search = work->doi.len == 0 || err->kind == ERROR_NOT_FOUND;
    return may_search && find_by_search(inquiry, work, raw, record, err);
}

bool online_correct(Inquiry *inquiry, const Work *work, Str raw, Record *record, Error *err)
{
    if (!find_record(inquiry, work, raw, record, err))
        return false;
    online_note_retraction(inquiry, &record->work);
    work_fill_gaps(&record->work, work);
    return true;
}
