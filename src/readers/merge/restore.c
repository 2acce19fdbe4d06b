/* Makes fragments of the layout: the blocks that stand, and the stretches of its paragraphs that
 * the reader does not get as GROBID's abstract, floats or bibliography. Such a stretch is kept if
 * GROBID has it, or if it reads as prose. The rest is what GROBID was right to drop: labels of
 * axes, addresses, running heads. */
#include "base/map.h"
#include "doc/headings.h"
#include "readers/merge/parts.h"

enum {
    MIN_PARAGRAPH_WORDS = 5,
    MIN_OPENING_WORDS = 40, /* before the first heading, shorter ones are front matter */
};

static Map collect_heads(Merge *merge)
{
    Map heads = {0};
    size_t near = 0;
    VEC_EACH (const Section, section, &merge->doc->sections) {
        Str head = str_format(merge->arena, "%.*s %.*s", STR_ARG(section->number),
                              STR_ARG(section->title));
        Trace trace = merge_trace(merge, head, near);
        merge_mark_trace(merge, &trace, COVERAGE_OWED);
        map_add(merge->arena, &heads, trace.letters.keys);
        near = trace.hits.count ? trace.hits.items[0].position : near;
    }
    return heads;
}

static bool is_owed(const Merge *merge, size_t start, size_t end)
{
    size_t owed = 0;
    for (size_t position = start; position < end; position++)
        owed += merge->marks[position] == COVERAGE_OWED;
    return 2 * owed >= end - start;
}

static size_t words_needed(const Merge *merge, const Unit *unit, bool is_whole)
{
    if (!is_whole)
        return 1;
    bool is_opening = section_is_untitled(&merge->layout->sections.items[unit->owner]);
    return is_opening ? MIN_OPENING_WORDS : MIN_PARAGRAPH_WORDS;
}

static bool is_inside_word(const Letters *letters, size_t index)
{
    return index > 0 && index < letters->keys.len &&
           letters->offsets[index] == letters->offsets[index - 1] + 1;
}

/* The few words between two displays are too few for GROBID's to be found. */
static bool is_among_formulas(const Merge *merge, const Unit *unit)
{
    return unit[-1].block.type == BLOCK_FORMULA ||
           (unit < VEC_LAST(&merge->units) && unit[1].block.type == BLOCK_FORMULA);
}

static void restore_stretch(Merge *merge, const Map *heads, const Unit *unit, size_t from,
                            size_t to)
{
    const Letters *letters = &unit->letters;
    while (from < to && is_inside_word(letters, from))
        from++;
    while (from < to && is_inside_word(letters, to))
        to--;
    if (from == to)
        return;
    Block part = merge_slice(merge->arena, &unit->block, letters, from, to);
    bool owed = is_owed(merge, unit->start + from, unit->start + to);
    if (owed || is_among_formulas(merge, unit) ||
        map_find(heads, str_slice(letters->keys, from, to)) ||
        merge_prose_words(part.text) >= words_needed(merge, unit, to - from == letters->keys.len))
        merge_add_fragment(merge, (Fragment){part, unit->start + from, unit, unit->section});
}

static void restore_paragraph(Merge *merge, const Map *heads, const Unit *unit)
{
    const uint8_t *marks = merge->marks + unit->start;
    size_t count = unit->letters.keys.len;
    for (size_t from = 0, to = 0; from < count; from = to + 1) {
        for (to = from; to < count && marks[to] < COVERAGE_REPLACED;)
            to++;
        if (from < to)
            restore_stretch(merge, heads, unit, from, to);
    }
}

bool merge_is_bibliography(const Merge *merge, const Section *section)
{
    return merge->doc->references.count && heading_is_references(merge->arena, section->title);
}

void merge_restore(Merge *merge)
{
    Map heads = collect_heads(merge);
    bool in_bibliography = false;
    VEC_EACH (const Unit, unit, &merge->units) {
        if (unit->type == UNIT_HEADING)
            in_bibliography =
                merge_is_bibliography(merge, &merge->layout->sections.items[unit->owner]);
        if (unit->type != UNIT_BLOCK || (in_bibliography && !block_takes_caption(&unit->block)))
            continue;
        if (unit->stands)
            merge_add_fragment(merge, (Fragment){unit->block, unit->start, unit});
        else
            restore_paragraph(merge, &heads, unit);
    }
}
