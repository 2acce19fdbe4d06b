/* GROBID's running text is given to the reader only where the layout could not read a page: it
 * flattens formulas, misreads symbol fonts, and cannot tell hidden text from printed. What it does
 * say is which of the layout's paragraphs are running text, which of them are one paragraph, and
 * what they cite. */
#include "readers/merge/parts.h"
#include "readers/tei/floats.h"

static bool is_marked_there(const Block *block, Span wanted)
{
    VEC_EACH (const Span, span, &block->spans) {
        bool overlaps = span->start < wanted.end && wanted.start < span->end;
        if (overlaps && (span->type == SPAN_MATH || span->type == SPAN_FOOTNOTE ||
                         (span->type == SPAN_CITATION && str_equal(span->target, wanted.target))))
            return true;
    }
    return false;
}

void merge_lend_citations(Arena *arena, const Block *block, const Trace *trace)
{
    size_t next = 0;
    VEC_EACH (const Span, span, &block->spans) {
        size_t from = letters_index(&trace->letters, span->start);
        size_t to = letters_index(&trace->letters, span->end);
        const Overlap *hits = trace->hits.items;
        while (next < trace->hits.count && hits[next].index + hits[next].len <= from)
            next++;
        if (span->type != SPAN_CITATION || from == to || next == trace->hits.count)
            continue;
        const Overlap *hit = &hits[next];
        Unit *unit = hit->unit;
        if (from < hit->index || to > hit->index + hit->len || unit->block.type == BLOCK_FORMULA)
            continue;
        size_t first = hit->position - unit->start + from - hit->index;
        Span lent = {SPAN_CITATION, unit->letters.offsets[first],
                     letters_end(&unit->letters, first + to - from - 1), span->target};
        if (!is_marked_there(&unit->block, lent))
            block_add_span(arena, &unit->block, lent);
    }
}

/* A word or two are too few to look up, but may be printed just where they are due. */
static void trace_at(Merge *merge, size_t position, Trace *trace)
{
    Unit *unit = merge_unit_at(merge, position);
    Str keys = trace->letters.keys;
    if (keys.len && str_starts(str_skip(unit->letters.keys, position - unit->start), keys))
        VEC_PUSH(merge->arena, &trace->hits, (Overlap){0, position, keys.len, unit, unit->stands});
}

/* Returns the position after the block's text. */
static size_t vouch_for(Merge *merge, const Section *section, const Block *block, size_t cursor)
{
    Trace trace = merge_trace(merge, block->text, cursor);
    if (!trace.hits.count)
        trace_at(merge, cursor, &trace);
    if (!trace.hits.count && merge->lacks_text && !merge->hides_text &&
        merge_prose_words(block->text) >= MIN_SENTENCE_WORDS)
        merge_add_fragment(merge, (Fragment){*block, cursor ? cursor - 1 : 0, .section = section});
    merge_lend_citations(merge->arena, block, &trace);
    merge_mark_trace(merge, &trace, COVERAGE_OWED);
    VEC_EACH (const Overlap, hit, &trace.hits) {
        Unit *unit = hit->unit;
        if (!unit->first_source) {
            unit->first_source = block;
            unit->section = section;
        }
        unit->last_source = block;
        cursor = floats_include(&unit->block) ? cursor : hit->position + hit->len;
    }
    return cursor;
}

void merge_prose(Merge *merge)
{
    size_t cursor = 0;
    VEC_EACH (const Section, section, &merge->doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            if (!floats_include(block))
                cursor = vouch_for(merge, section, block, cursor);
}
