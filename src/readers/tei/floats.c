/* A mention is found in the words, since GROBID leaves half of its own without a target: "Fig. 2"
 * in a paragraph and "FIGURE 2:" in a caption both come to the label "Figure 2". */
#include "readers/tei/floats.h"

#include "base/map.h"
#include "doc/label.h"

#include <stdlib.h>

/* A gap between blocks: in the section at index `section`, after `blocks` of them. */
typedef struct {
    size_t section;
    size_t blocks;
} Gap;

typedef struct {
    Block block;
    Gap gap;
    size_t order; /* among those in one gap */
} Placement;

typedef VEC(Placement) Placements;

typedef struct {
    Map index; /* a label, to its place in `gaps` */
    VEC(Gap) gaps;
} FloatMentions;

bool floats_include(const Block *block)
{
    return block_takes_caption(block) || block->type == BLOCK_FOOTNOTE;
}

static int compare_placements(const void *left, const void *right)
{
    const Placement *a = left, *b = right;
    if (a->gap.section != b->gap.section)
        return a->gap.section < b->gap.section ? -1 : 1;
    if (a->gap.blocks != b->gap.blocks)
        return a->gap.blocks < b->gap.blocks ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Inserts blocks into gaps, which are counted as the document was before. Sorts `placements`. */
static void insert_floats(Arena *arena, Document *doc, Placements *placements)
{
    if (!placements->count)
        return;
    if (!doc->sections.count)
        doc_add_section(arena, doc, (Section){0});
    qsort(placements->items, placements->count, sizeof(Placement), compare_placements);
    const Placement *next = placements->items;
    const Placement *end = next + placements->count;
    while (next < end) {
        size_t section = next->gap.section;
        Blocks old = doc->sections.items[section].blocks;
        Blocks merged = {0};
        for (size_t i = 0; i <= old.count; i++) {
            for (; next < end && next->gap.section == section && next->gap.blocks == i; next++)
                VEC_PUSH(arena, &merged, next->block);
            if (i < old.count)
                VEC_PUSH(arena, &merged, old.items[i]);
        }
        doc->sections.items[section].blocks = merged;
    }
}

static void add_mention(Arena *arena, FloatMentions *mentions, Str label, Gap gap)
{
    if (!label.len || map_find(&mentions->index, label))
        return;
    *map_slot(arena, &mentions->index, label) = mentions->gaps.count;
    VEC_PUSH(arena, &mentions->gaps, gap);
}

static FloatMentions find_mentions(Arena *arena, const Document *doc)
{
    FloatMentions mentions = {0};
    for (size_t s = 0; s < doc->sections.count; s++) {
        const Blocks *blocks = &doc->sections.items[s].blocks;
        for (size_t b = 0; b < blocks->count; b++) {
            Gap after = {s, b + 1};
            for (Label label = {0}; label_next(arena, blocks->items[b].text, &label);)
                add_mention(arena, &mentions, label.text, after);
            VEC_EACH (const Span, span, &blocks->items[b].spans)
                if (span->type == SPAN_FOOTNOTE)
                    add_mention(arena, &mentions, span->target, after);
        }
    }
    return mentions;
}

void floats_place_by_mention(Arena *arena, Document *doc, const Blocks *floats)
{
    FloatMentions mentions = find_mentions(arena, doc);
    Gap start = {0, doc->sections.count ? doc->sections.items[0].blocks.count : 0};
    Gap latest[BLOCK_TYPE_COUNT];
    for (size_t type = 0; type < COUNT_OF(latest); type++)
        latest[type] = start;
    Placements placements = {0};
    VEC_EACH (const Block, block, floats) {
        const size_t *mention =
            mentions.gaps.count ? map_find(&mentions.index, block->label) : NULL;
        if (mention)
            latest[block->type] = mentions.gaps.items[*mention];
        VEC_PUSH(arena, &placements, (Placement){*block, latest[block->type], placements.count});
    }
    insert_floats(arena, doc, &placements);
}
