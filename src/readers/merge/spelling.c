/* Where GROBID and the layout agree on the letters, they may differ on what lies between them:
 * "10 -9" and "10^{-9}", "taskspecific" and "task-specific". The text is rebuilt gap by gap, taking
 * the layout's gap where it knows more, and each byte's new place is noted to move the spans. */
#include "readers/merge/parts.h"

#include "base/utf8.h"

typedef struct {
    Str old;
    size_t done; /* bytes of `old` */
    Buf text;
    uint32_t *starts, *ends; /* where each byte of `old` now starts and ends; NULL at first */
} Speller;

/* Puts `gap` in place of the bytes from `start` to `end`, after copying those before them. */
static void replace(Speller *speller, size_t start, size_t end, Str gap)
{
    if (!speller->starts) {
        speller->starts = NEW_ARRAY(speller->text.arena, uint32_t, speller->old.len + 1);
        speller->ends = NEW_ARRAY(speller->text.arena, uint32_t, speller->old.len + 1);
    }
    for (size_t at = speller->done; at < start; at++) {
        speller->starts[at] = (uint32_t)(speller->text.len + at - speller->done);
        speller->ends[at] = speller->starts[at] + 1;
    }
    buf_add(&speller->text, str_slice(speller->old, speller->done, start));
    size_t cursor = 0;
    for (size_t at = start; at < end; at++) {
        char byte = speller->old.ptr[at];
        size_t same = ascii_is_any(byte, "[]()") ? str_find(str_skip(gap, cursor), (Str){&byte, 1})
                                                 : STR_NOT_FOUND;
        cursor += same == STR_NOT_FOUND ? 0 : same + 1;
        speller->ends[at] = (uint32_t)(speller->text.len + cursor);
        speller->starts[at] =
            same == STR_NOT_FOUND ? (uint32_t)(speller->text.len + gap.len) : speller->ends[at] - 1;
    }
    buf_add(&speller->text, gap);
    speller->done = end;
}

/* What follows the letter at `index`, up to the next. */
static Str gap_after(const Letters *letters, size_t index)
{
    return str_slice(letters->text, letters_end(letters, index), letters->offsets[index + 1]);
}

static bool opens_script(Str gap)
{
    for (size_t i = 0; i < gap.len; i++)
        if (gap.ptr[i] == '^' || gap.ptr[i] == '_')
            return true;
    return false;
}

/* GROBID writes every dash and quotation mark in ASCII. */
static Rune flattened(Rune rune)
{
    if (rune == U'‐' || rune == U'–' || rune == U'—' || rune == U'−')
        return '-';
    if (rune == U'‘' || rune == U'’')
        return '\'';
    return rune == U'“' || rune == U'”' ? '"' : rune;
}

static bool flattens_to(Str printed, Str ours)
{
    size_t there = 0, here = 0;
    while (there < printed.len && here < ours.len)
        if (flattened(utf8_next(printed, &there)) != utf8_next(ours, &here))
            return false;
    return there == printed.len && here == ours.len;
}

/* GROBID also drops a real dash at the end of a line, leaves a false hyphen at a column's end, and
 * loses the space between two citations. */
static bool is_better_printed(Str ours, Str printed)
{
    if (str_equal(ours, printed))
        return false;
    if (str_equal(ours, S("- ")) && printed.len == 0)
        return true;
    if ((ours.len == 0 || str_equal(ours, S("- "))) && flattens_to(printed, S("-")))
        return true;
    if (ascii_is_any(str_last(ours), ",;") && str_last(printed) == ' ')
        printed.len--;
    return flattens_to(printed, ours);
}

/* The gap after which the word with scripts that starts at gap `first` is over; `count` if that is
 * not among them. */
static size_t script_end(const Letters *printed, size_t base, size_t first, size_t count)
{
    int depth = 0;
    for (size_t i = first; i < count; i++) {
        Str gap = gap_after(printed, base + i);
        for (size_t at = 0; at < gap.len; at++)
            depth += (gap.ptr[at] == '{' && at && ascii_is_any(gap.ptr[at - 1], "^_")) -
                     (gap.ptr[at] == '}' && depth > 0);
        bool is_last = base + i + 1 == printed->keys.len;
        if (depth == 0 && (is_last || (str_contains(gap, S(" ")) && !opens_script(gap))))
            return i;
    }
    return count;
}

static void take_gap(Speller *speller, const Letters *ours, size_t index, Str gap)
{
    replace(speller, letters_end(ours, index), ours->offsets[index + 1], gap);
}

static void respell_hit(Speller *speller, const Letters *ours, const Overlap *hit)
{
    const Letters *printed = &hit->unit->letters;
    size_t base = hit->position - hit->unit->start;
    bool both_end = hit->index + hit->len == ours->keys.len && base + hit->len == printed->keys.len;
    size_t count = hit->len - !both_end;
    for (size_t i = 0; i < count; i++) {
        if (printed->offsets[base + i + 1] == printed->offsets[base + i] + 1 &&
            ours->offsets[hit->index + i + 1] == ours->offsets[hit->index + i] + 1)
            continue;
        Str gap = gap_after(printed, base + i);
        if (!opens_script(gap)) {
            if (is_better_printed(gap_after(ours, hit->index + i), gap))
                take_gap(speller, ours, hit->index + i, gap);
            continue;
        }
        size_t last = script_end(printed, base, i, count);
        if (last == count)
            return;
        for (; i <= last; i++)
            take_gap(speller, ours, hit->index + i, gap_after(printed, base + i));
        i = last;
    }
}

void merge_spelling(Arena *arena, Block *block, const Trace *trace)
{
    size_t len = block->text.len;
    Speller speller = {.old = block->text, .text = buf_new(arena)};
    VEC_EACH (const Overlap, hit, &trace->hits)
        if (!hit->unit->stands && hit->unit->type == UNIT_BLOCK)
            respell_hit(&speller, &trace->letters, hit);
    if (!speller.starts)
        return;
    replace(&speller, len, len, S(""));
    block->text = buf_str(&speller.text);
    speller.starts[len] = (uint32_t)block->text.len;
    block->page_turn = speller.starts[block->page_turn];
    Spans old = block->spans;
    block->spans = (Spans){0};
    VEC_EACH (const Span, span, &old) {
        Span moved = {span->type, speller.starts[span->start], speller.ends[span->end - 1],
                      span->target};
        if (moved.start < moved.end)
            block_add_span(arena, block, moved);
    }
}

static bool cites_there(const Block *block, Span wanted)
{
    VEC_EACH (const Span, span, &block->spans)
        if (span->type == SPAN_CITATION && span->start < wanted.end && wanted.start < span->end &&
            str_equal(span->target, wanted.target))
            return true;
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
        if (!unit->stands || from < hit->index || to > hit->index + hit->len)
            continue;
        size_t first = hit->position - unit->start + from - hit->index;
        Span lent = {SPAN_CITATION, unit->letters.offsets[first],
                     letters_end(&unit->letters, first + to - from - 1), span->target};
        if (!cites_there(&unit->block, lent))
            block_add_span(arena, &unit->block, lent);
    }
}
