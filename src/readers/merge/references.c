/* Pairs GROBID's entries with the layout's. When most pair off, the layout says which entries there
 * are, with their labels, text and pages, and GROBID gives their fields. Otherwise GROBID's list
 * stands. Either way, the citations of both readings are pointed at the entries that remain. */
#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "readers/merge/parts.h"

enum {
    MIN_PERCENT_PAIRED = 60,
    MAX_ENTRIES_SEARCHED = 12, /* after the last pair, for an entry with no title to look up */
    MIN_FIELDS_SHARED = 2,
    TITLE_END_LETTERS = 16,
    MIN_GIVEN_NAME = 3, /* letters; initials are found anywhere */
    MAX_CITATION_BYTES = 200,
    MAX_BYLINE_BYTES = 2000, /* a citation names the first authors */
};

#define UNPAIRED SIZE_MAX

typedef struct {
    Merge *merge;
    Unit *entries; /* the layout's */
    size_t count;
    size_t *pairs;     /* for each entry of GROBID's, the index of the layout's, or UNPAIRED */
    References list;   /* the result */
    Map ours, printed; /* from the ids of each reading to an index in `list` */
    Map labels;        /* likewise */
} Merger;

static bool mentions(Arena *arena, const Unit *entry, Str field)
{
    Str keys = letters_keys(arena, field);
    return keys.len && str_contains(entry->letters.keys, keys);
}

static Str first_author(const Work *work)
{
    return work->authors.count ? work->authors.items[0].family : (Str){0};
}

static int fields_shared(Arena *arena, const Unit *entry, const Work *work)
{
    Str pages = work->page_range;
    return mentions(arena, entry, first_author(work)) + mentions(arena, entry, work->title) +
           mentions(arena, entry, str_format(arena, "%d", work->year)) * (work->year != 0) +
           mentions(arena, entry, work->venue) + mentions(arena, entry, str_cut(&pages, '-')) +
           mentions(arena, entry, work->url);
}

static size_t pair_by_fields(const Merger *merger, const Work *work, size_t next)
{
    size_t best = UNPAIRED;
    int most = MIN_FIELDS_SHARED - 1;
    for (size_t i = next; i < MIN(merger->count, next + MAX_ENTRIES_SEARCHED); i++) {
        int shared = fields_shared(merger->merge->arena, &merger->entries[i], work);
        if (shared > most) {
            most = shared;
            best = i;
        }
    }
    return best;
}

/* Returns the number of the layout's entries that have a pair. */
static size_t pair_entries(Merger *merger)
{
    const References *ours = &merger->merge->doc->references;
    size_t next = 0, paired = 0;
    for (size_t i = 0; i < ours->count; i++) {
        const Reference *entry = &ours->items[i];
        size_t near = merger->entries[MIN(next, merger->count - 1)].start;
        Trace trace = merge_trace(merger->merge, entry->work.title, near);
        if (2 * trace.matched <= trace.letters.keys.len || !trace.matched)
            trace = merge_trace(merger->merge, entry->raw, near);
        const Unit *unit = merge_main_unit(&trace);
        size_t pair = unit && unit->type == UNIT_REFERENCE
                          ? unit->owner
                          : pair_by_fields(merger, &entry->work, next);
        merger->pairs[i] = pair;
        if (pair == UNPAIRED)
            merge_mark_trace(merger->merge, &trace, COVERAGE_OWED);
        if (pair != UNPAIRED) {
            paired += pair + 1 != next;
            next = pair + 1;
        }
    }
    return paired;
}

static bool is_complete(const Work *work)
{
    return work->authors.count && work->year && (work->title.len || work->venue.len);
}

static void fill(Str *field, Str other)
{
    if (!field->len)
        *field = other;
}

static Work fill_work(Work work, const Work *other)
{
    if (!work.authors.count)
        work.authors = other->authors;
    if (!work.year)
        work.year = other->year;
    if (!work.venue.len)
        fill(&work.title, other->title);
    fill(&work.doi, other->doi);
    fill(&work.arxiv, other->arxiv);
    fill(&work.url, other->url);
    return work;
}

static bool mentions_title(Arena *arena, const Unit *entry, Str title)
{
    Str keys = letters_keys(arena, title), all = entry->letters.keys;
    size_t len = MIN(keys.len, (size_t)TITLE_END_LETTERS);
    return !len || str_contains(all, str_slice(keys, 0, len)) ||
           str_contains(all, str_skip(keys, keys.len - len));
}

/* An entry that GROBID merged with its neighbour has fields of both, and one that it looked up
 * online may be another work altogether. */
static bool has_foreign_fields(Arena *arena, const Unit *entry, const Work *work)
{
    if (work->arxiv.len && str_contains(entry->letters.keys, S("arxiv")) &&
        !mentions(arena, entry, work->arxiv))
        return true;
    if (!mentions_title(arena, entry, work->title))
        return true;
    size_t absent = 0;
    VEC_EACH (const Author, author, &work->authors)
        absent += !mentions(arena, entry, author->family);
    return 2 * absent > work->authors.count;
}

/* Even an entry that is mostly right may end with its neighbour's identifier, year or authors. */
static Work *only_printed(Arena *arena, const Unit *entry, const Work *given)
{
    Work *work = NEW(arena, Work);
    *work = *given;
    Str *identifiers[] = {&work->doi, &work->arxiv, &work->url};
    for (size_t i = 0; i < COUNT_OF(identifiers); i++)
        if (!mentions(arena, entry, *identifiers[i]))
            *identifiers[i] = S("");
    if (!mentions(arena, entry, str_format(arena, "%d", work->year)))
        work->year = 0;
    VEC_EACH (const Author, author, &given->authors)
        if (!mentions(arena, entry, author->family))
            work->authors = (Authors){0};
    return work;
}

/* A given name that is printed, but not beside this family name, is somebody else's. */
static bool has_mixed_up_names(Arena *arena, const Unit *entry, const Authors *authors)
{
    VEC_EACH (const Author, author, authors) {
        Str words = author->given;
        Str first = str_cut(&words, ' ');
        Str given = author->given, family = author->family;
        if (letters_keys(arena, first).len >= MIN_GIVEN_NAME && mentions(arena, entry, first) &&
            !mentions(arena, entry,
                      str_format(arena, "%.*s %.*s", STR_ARG(given), STR_ARG(family))) &&
            !mentions(arena, entry,
                      str_format(arena, "%.*s %.*s", STR_ARG(family), STR_ARG(given))))
            return true;
    }
    return false;
}

/* GROBID may take the sentence after a URL for more of it, and squeeze its spaces out. */
static bool runs_past(Arena *arena, Str url, Str printed_url)
{
    return printed_url.len && str_take_prefix(&url, printed_url) &&
           regex_test(arena, "^[.,;)]+[\\p{Lu}(\\[]", url);
}

/* Leaves out what our own reading of the entry, `printed`, has better. */
static void drop_misread(Arena *arena, const Unit *entry, Work *work, const Work *printed)
{
    if (printed->authors.count + 1 >= MAX(work->authors.count, 2U) &&
        has_mixed_up_names(arena, entry, &work->authors))
        work->authors = (Authors){0};
    if (runs_past(arena, work->url, printed->url))
        work->url = S("");
}

static size_t add_entry(Merger *merger, Reference entry)
{
    Arena *arena = merger->merge->arena;
    size_t index = merger->list.count;
    entry.id = str_format(arena, "b%zu", index);
    VEC_PUSH(arena, &merger->list, entry);
    return index;
}

static void point(Merger *merger, Map *ids, Str id, size_t index)
{
    *map_slot(merger->merge->arena, ids, id) = index;
}

/* A second entry of GROBID's for one of the layout's is a fragment, unless the layout merged two,
 * which labels rule out. `firsts` has the fields that each of the layout's entries took. */
static void merge_pair(Merger *merger, const Reference *entry, size_t pair, const Work **firsts)
{
    Reference *merged = &merger->list.items[pair];
    const Work *first = firsts[pair], *work = &entry->work;
    bool is_foreign = has_foreign_fields(merger->merge->arena, &merger->entries[pair], work);
    if (first && !is_foreign && !merged->label.len && is_complete(first) && is_complete(work) &&
        !str_equal(first->title, work->title)) {
        point(merger, &merger->ours, entry->id, add_entry(merger, *entry));
        return;
    }
    point(merger, &merger->ours, entry->id, pair);
    if (is_foreign && is_complete(&merged->work))
        return;
    Work *checked = only_printed(merger->merge->arena, &merger->entries[pair], work);
    drop_misread(merger->merge->arena, &merger->entries[pair], checked, &merged->work);
    work = checked;
    merged->work =
        first || is_foreign ? fill_work(merged->work, work) : fill_work(*work, &merged->work);
    if (!first && !is_foreign)
        firsts[pair] = work;
}

static void follow_print(Merger *merger)
{
    Merge *merge = merger->merge;
    for (size_t i = 0; i < merger->count; i++) {
        const Reference *entry = &merge->layout->references.items[i];
        point(merger, &merger->printed, entry->id, add_entry(merger, *entry));
        if (entry->label.len)
            *map_slot(merge->arena, &merger->labels, entry->label) = i;
        merger->entries[i].stands = true;
    }
    const Work **firsts = NEW_ARRAY(merge->arena, const Work *, merger->count);
    for (size_t i = 0; i < merge->doc->references.count; i++) {
        const Reference *entry = &merge->doc->references.items[i];
        const size_t *labelled = map_find(&merger->labels, entry->label);
        if (merger->pairs[i] != UNPAIRED || labelled)
            merge_pair(merger, entry, merger->pairs[i] != UNPAIRED ? merger->pairs[i] : *labelled,
                       firsts);
        else if (is_complete(&entry->work))
            point(merger, &merger->ours, entry->id, add_entry(merger, *entry));
    }
}

static void follow_grobid(Merger *merger)
{
    const Merge *merge = merger->merge;
    for (size_t i = 0; i < merge->doc->references.count; i++) {
        Reference entry = merge->doc->references.items[i];
        if (merger->count && merger->pairs[i] != UNPAIRED) {
            const Reference *printed = &merge->layout->references.items[merger->pairs[i]];
            point(merger, &merger->printed, printed->id, i);
            entry.page = printed->page;
        }
        point(merger, &merger->ours, entry.id, add_entry(merger, entry));
    }
}

/* GROBID links a citation of an entry that it lost to the likeliest of the rest. */
static bool names_other_authors(Arena *arena, Str citation, const Reference *entry)
{
    if (!entry->raw.len || !regex_test(arena, "\\b(19|20)\\d\\d", citation))
        return false;
    Str keys = letters_keys(arena, utf8_prefix(entry->raw, MAX_BYLINE_BYTES));
    bool has_name = false;
    for (Match name = {0}; regex_next(arena, "\\p{Lu}\\p{Ll}+", citation, &name); has_name = true)
        if (str_contains(keys, letters_keys(arena, name.groups[0])))
            return false;
    return has_name;
}

static bool shares_text(const Spans *spans, size_t i)
{
    const Span *span = &spans->items[i];
    return (i > 0 && span[-1].end > span->start) ||
           (i + 1 < spans->count && span[1].start < span->end);
}

/* A citation that is just a label means the entry printed with it, whatever GROBID counted. */
static const Reference *cited_entry(const Merger *merger, const Map *ids, const Block *block,
                                    size_t i)
{
    const Span *span = &block->spans.items[i];
    Str text = utf8_prefix(str_slice(block->text, span->start, span->end), MAX_CITATION_BYTES);
    const size_t *index = map_find(&merger->labels, str_trim_any(text, "[](),; "));
    if (index && !shares_text(&block->spans, i))
        return &merger->list.items[*index];
    index = map_find(ids, span->target);
    if (!index || *index >= merger->list.count)
        return NULL;
    const Reference *entry = &merger->list.items[*index];
    return names_other_authors(merger->merge->arena, text, entry) ? NULL : entry;
}

static void repoint(const Merger *merger, const Map *ids, Block *block)
{
    Spans kept = {0};
    for (size_t i = 0; i < block->spans.count; i++) {
        Span span = block->spans.items[i];
        const Reference *entry =
            span.type == SPAN_CITATION ? cited_entry(merger, ids, block, i) : NULL;
        if (entry)
            span.target = entry->id;
        if (entry || span.type != SPAN_CITATION)
            VEC_PUSH(merger->merge->arena, &kept, span);
    }
    block->spans = kept;
}

void merge_references(Merge *merge)
{
    Arena *arena = merge->arena;
    size_t ours = merge->doc->references.count, count = merge->layout->references.count;
    Merger merger = {.merge = merge,
                     .entries = merge->units.items + merge->units.count - count,
                     .count = count,
                     .pairs = NEW_ARRAY(arena, size_t, ours)};
    if (count && 100 * pair_entries(&merger) >= MIN_PERCENT_PAIRED * ours)
        follow_print(&merger);
    else
        follow_grobid(&merger);
    VEC_EACH (Section, section, &merge->doc->sections)
        VEC_EACH (Block, block, &section->blocks)
            repoint(&merger, &merger.ours, block);
    VEC_EACH (Unit, unit, &merge->units)
        repoint(&merger, &merger.printed, &unit->block);
    merge->doc->references = merger.list;
}
