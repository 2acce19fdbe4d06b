/* Chooses between GROBID's figures, tables and footnotes and the layout's. The layout's have boxes,
 * scripts and separate cells, so GROBID's stay only where the layout has none, or only a caption.
 * What GROBID took for a float and is running text is owed to the reader, and comes back as such.
 */
#include "readers/tei/floats.h"
#include "base/map.h"
#include "readers/merge/parts.h"

enum {
    MIN_PERCENT_FOUND = 60,
    MAX_PERCENT_SPARE = 20,
};

static bool has_cells(const Block *block)
{
    return block->type == BLOCK_TABLE && str_contains(block_content(block), S("\t"));
}

/* The layout's float that has the same words, or else the same label. */
static Unit *find_twin(const Merge *merge, const Map *labels, const Block *block,
                       const Trace *trace)
{
    const size_t *index = block_takes_caption(block) ? map_find(labels, block->label) : NULL;
    Unit *unit = merge_main_unit(trace);
    if (unit && floats_include(&unit->block) &&
        (!index || str_equal(unit->block.label, block->label)))
        return unit;
    return index ? &merge->units.items[*index] : NULL;
}

/* Gives the layout's caption the rows that only GROBID found. */
static void lend_rows(Merge *merge, Unit *twin, const Block *table, const Trace *trace)
{
    twin->block.text = str_format(merge->arena, "%.*s\n%.*s", STR_ARG(twin->block.text),
                                  STR_ARG(block_content(table)));
    twin->block.shape = table->shape;
    size_t first_cell = letters_index(&trace->letters, table->caption_len);
    VEC_EACH (const Overlap, hit, &trace->hits)
        if (hit->index + hit->len > first_cell)
            merge_mark(merge, hit->position, hit->position + hit->len, COVERAGE_TAKEN);
}

/* Without a label or cells, or with the words of other blocks, it is some text that GROBID could
 * not place. */
static bool is_leftover(const Merge *merge, const Block *block, const Trace *trace, int page)
{
    const Unit *unit = merge_main_unit(trace);
    size_t spare = 0;
    VEC_EACH (const Overlap, hit, &trace->hits)
        spare += hit->is_spare ? hit->len : 0;
    bool is_its_own = 100 * spare <= MAX_PERCENT_SPARE * trace->matched;
    if (block->label.len && is_its_own)
        return false;
    bool is_found = 100 * trace->matched >= MIN_PERCENT_FOUND * trace->letters.keys.len;
    return (is_found && !(has_cells(block) && is_its_own)) ||
           merge_is_repeated(merge, block->text, unit ? unit->block.page : page);
}

static void place_float(Merge *merge, const Map *labels, const Block *block, size_t *near)
{
    Trace trace = merge_trace(merge, block->text, *near);
    merge_lend_citations(merge->arena, block, &trace);
    Unit *twin = find_twin(merge, labels, block, &trace);
    int page = block->page ? block->page : merge_unit_at(merge, *near)->block.page;
    if (trace.hits.count)
        *near = trace.hits.items[0].position;
    if (twin && twin->block.type == BLOCK_TABLE && has_cells(block) && !merge->hides_text &&
        !block_content(&twin->block).len)
        lend_rows(merge, twin, block, &trace);
    bool may_be_hidden = merge->hides_text && trace.matched < trace.letters.keys.len;
    if (twin || may_be_hidden || is_leftover(merge, block, &trace, page)) {
        merge_mark_trace(merge, &trace, COVERAGE_OWED);
        return;
    }
    Block kept = *block;
    merge_locate(&kept, &trace);
    merge_mark_trace(merge, &trace, COVERAGE_TAKEN);
    merge_add_fragment(merge, (Fragment){kept, *near});
}

void merge_floats(Merge *merge)
{
    Map labels = {0};
    for (size_t i = merge->units.count; i-- > 0;) {
        const Block *block = &merge->units.items[i].block;
        if (block_takes_caption(block) && block->label.len)
            *map_slot(merge->arena, &labels, block->label) = i;
    }
    size_t near = 0;
    VEC_EACH (const Section, section, &merge->doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            if (floats_include(block))
                place_float(merge, &labels, block, &near);
}
