/* Cuts GROBID's running text into fragments. A paragraph stays whole while it runs on in the
 * layout's paragraphs of one section. It loses the words that are a heading, a float, a formula or
 * a list item there, and is cut where GROBID left words out, so that they can be put back. */
#include "readers/merge/parts.h"
#include "readers/tei/floats.h"

enum {
    MIN_DROPPED_LETTERS = 24, /* a smaller difference comes from symbols read in another order */
    MAX_UNITS_TO_FORMULA = 3,
    MIN_STRAY_LETTERS = 4, /* fewer are found in any table */
};

typedef struct {
    Merge *merge;
    const Section *section;
    const Block *source;
    Block block; /* the source, with pages and the layout's spelling */
    Letters letters;
    size_t cursor; /* the position after the text placed last */
} Cutter;

static size_t hit_end(const Overlap *hit)
{
    return hit->position + hit->len;
}

/* The letters of the layout that `count` letters of GROBID's, found nowhere, may stand for. */
static size_t allowance(size_t count)
{
    return 2 * count;
}

/* Text that is found nowhere follows what came before it, unless it is the scrambled words of a
 * table or the like. */
static void place_unfound(Cutter *cutter, size_t from, size_t to)
{
    Merge *merge = cutter->merge;
    Block part = merge_slice(merge->arena, &cutter->block, &cutter->letters, from, to);
    size_t position = cutter->cursor ? cutter->cursor - 1 : 0;
    const Unit *unit = merge_unit_at(merge, position);
    int page = MAX(unit->block.page, unit->block.last_page);
    if (part.type != BLOCK_FORMULA && merge_prose_words(part.text) < MIN_SENTENCE_WORDS &&
        merge_is_repeated(merge, part.text, page)) {
        merge_mark(merge, cutter->cursor, cutter->cursor + to - from, COVERAGE_OWED);
        return;
    }
    merge_mark(merge, cutter->cursor, cutter->cursor + to - from, COVERAGE_REPLACED);
    merge_add_fragment(
        merge, (Fragment){part, position, .source = cutter->source, .section = cutter->section});
}

/* Whether the letters from `from` up to a hit are the words of a cell or the like, which were too
 * few to be found as a hit of their own. Ask only where the layout has no room for them. */
static bool are_stray(const Cutter *cutter, size_t from, const Overlap *hit)
{
    if (hit->index < from + MIN_STRAY_LETTERS)
        return false;
    const Letters *letters = &cutter->letters;
    size_t start = letters_cut(letters, from);
    Str text = str_slice(letters->text, start, letters_cut(letters, hit->index));
    bool stand_apart = (!start || letters->text.ptr[start - 1] == ' ') && str_last(text) == ' ';
    return stand_apart && merge_prose_words(text) < MIN_SENTENCE_WORDS &&
           merge_is_repeated(cutter->merge, text, merge_page_of(hit, 0));
}

static bool has_strays_between(const Cutter *cutter, const Overlap *before, const Overlap *after)
{
    return after->unit == before->unit && after->position == hit_end(before) &&
           are_stray(cutter, before->index + before->len, after);
}

/* A hit may go on from the very letter at which earlier text left off. */
static bool has_strays_before(const Cutter *cutter, size_t from, const Overlap *first)
{
    return first->position > first->unit->start &&
           cutter->merge->marks[first->position - 1] == COVERAGE_TAKEN &&
           are_stray(cutter, from, first);
}

static bool runs_on(const Cutter *cutter, const Overlap *before, const Overlap *after)
{
    if (has_strays_between(cutter, before, after))
        return false;
    if (after->is_spare || after->unit->type != before->unit->type ||
        after->unit->owner != before->unit->owner)
        return false;
    size_t unfound = after->index - before->index - before->len;
    size_t skipped =
        after->unit == before->unit
            ? after->position - MIN(after->position, hit_end(before))
            : before->unit->end - hit_end(before) + after->position - after->unit->start;
    return skipped < allowance(unfound) + MIN_DROPPED_LETTERS;
}

static void cover_between(Merge *merge, const Overlap *before, const Overlap *after)
{
    size_t reach = allowance(after->index - before->index - before->len) + MIN_DROPPED_LETTERS;
    size_t start = hit_end(before), end = after->position;
    if (end - start <= reach) {
        merge_mark(merge, start, end, COVERAGE_REPLACED);
    } else if (before->unit != after->unit) {
        merge_mark(merge, start, before->unit->end, COVERAGE_REPLACED);
        merge_mark(merge, after->unit->start, end, COVERAGE_REPLACED);
    }
}

/* Makes a fragment of the letters from `from` to `to`, which hold the hits from `first` to `last`.
 */
static void place_run(Cutter *cutter, const Overlap *first, const Overlap *last, size_t from,
                      size_t to)
{
    Merge *merge = cutter->merge;
    size_t lead = MIN(first->index - from, first->position - first->unit->start);
    size_t tail = MIN(to - last->index - last->len, last->unit->end - hit_end(last));
    merge_mark(merge, first->position - lead, first->position, COVERAGE_REPLACED);
    merge_mark(merge, hit_end(last), hit_end(last) + tail, COVERAGE_REPLACED);
    cutter->cursor = hit_end(last) + tail;
    for (const Overlap *hit = first; hit <= last; hit++) {
        merge_mark(merge, hit->position, hit_end(hit), COVERAGE_TAKEN);
        if (hit < last)
            cover_between(merge, hit, hit + 1);
    }
    Block part = merge_slice(merge->arena, &cutter->block, &cutter->letters, from, to);
    if (from > 0) {
        part.page =
            block_page_at(&first->unit->block,
                          first->unit->letters.offsets[first->position - first->unit->start]);
        part.box = part.page == first->unit->block.page ? first->unit->block.box : (Box){0};
        part.last_page = part.last_page > part.page ? part.last_page : 0;
    }
    merge_add_fragment(merge, (Fragment){part, first->position, first->unit, last->unit,
                                         cutter->source, cutter->section});
}

/* Letters found nowhere go with the run beside them if its unit has room for them. */
static void cut_paragraph(Cutter *cutter, const Trace *trace)
{
    const Overlap *end = trace->hits.items + trace->hits.count;
    size_t done = 0, count = trace->letters.keys.len;
    for (const Overlap *first = trace->hits.items, *last = NULL; first < end; first = last + 1) {
        bool is_spare = first->is_spare;
        for (last = first; !is_spare && last + 1 < end && runs_on(cutter, last, last + 1);)
            last++;
        if (!is_spare && has_strays_before(cutter, done, first))
            done = first->index;
        if (done < first->index && (is_spare || first->position == first->unit->start)) {
            place_unfound(cutter, done, first->index);
            done = first->index;
        }
        size_t to = last->index + last->len;
        bool meets_strays = last + 1 < end && has_strays_between(cutter, last, last + 1);
        if (!is_spare && !meets_strays && hit_end(last) < last->unit->end)
            to = last + 1 < end ? last[1].index : count;
        if (!is_spare)
            place_run(cutter, first, last, done, to);
        else if (!floats_include(&last->unit->block))
            cutter->cursor = hit_end(last);
        done = to;
    }
    if (done < count)
        place_unfound(cutter, done, count);
}

/* A formula's symbols come in any order, so it is mostly known by its place alone. One in
 * the middle of a paragraph of the layout's is inline, and comes back as part of that. */
static bool formula_is_printed(const Cutter *cutter, const Trace *trace)
{
    const Merge *merge = cutter->merge;
    const Unit *unit = merge_main_unit(trace);
    if (unit && unit->stands)
        return true;
    unit = merge_unit_at(merge, cutter->cursor ? cutter->cursor - 1 : 0);
    if (cutter->cursor + trace->letters.keys.len / 2 < unit->end && trace->letters.keys.len)
        return true;
    for (int i = 0; i <= MAX_UNITS_TO_FORMULA && unit <= VEC_LAST(&merge->units); i++, unit++)
        if (unit->block.type == BLOCK_FORMULA)
            return true;
    return false;
}

/* A word or two are too few to look up, but may be printed just where they are due. */
static void trace_at_cursor(const Cutter *cutter, Trace *trace)
{
    Unit *unit = merge_unit_at(cutter->merge, cutter->cursor);
    Str keys = trace->letters.keys;
    if (!keys.len || !str_starts(str_skip(unit->letters.keys, cutter->cursor - unit->start), keys))
        return;
    VEC_PUSH(cutter->merge->arena, &trace->hits,
             (Overlap){0, cutter->cursor, keys.len, unit, unit->stands});
    trace->matched = keys.len;
}

static void place_block(Cutter *cutter, const Block *source)
{
    Merge *merge = cutter->merge;
    Trace trace = merge_trace(merge, source->text, cutter->cursor);
    if (!trace.hits.count)
        trace_at_cursor(cutter, &trace);
    merge_lend_citations(merge->arena, source, &trace);
    if (source->type == BLOCK_FORMULA && formula_is_printed(cutter, &trace)) {
        merge_mark_trace(merge, &trace, COVERAGE_OWED);
        merge_mark(merge, cutter->cursor, cutter->cursor + trace.letters.keys.len, COVERAGE_OWED);
        return;
    }
    cutter->source = source;
    cutter->block = *source;
    merge_locate(&cutter->block, &trace);
    merge_spelling(merge->arena, &cutter->block, &trace);
    cutter->letters = cutter->block.text.ptr == source->text.ptr
                          ? trace.letters
                          : letters_of(merge->arena, cutter->block.text);
    if (!trace.hits.count)
        place_unfound(cutter, 0, trace.letters.keys.len);
    else if (source->type == BLOCK_FORMULA)
        place_run(cutter, trace.hits.items, VEC_LAST(&trace.hits), 0, trace.letters.keys.len);
    else
        cut_paragraph(cutter, &trace);
}

void merge_prose(Merge *merge)
{
    Cutter cutter = {.merge = merge};
    VEC_EACH (const Section, section, &merge->doc->sections) {
        cutter.section = section;
        VEC_EACH (const Block, block, &section->blocks)
            if (!floats_include(block))
                place_block(&cutter, block);
    }
}
