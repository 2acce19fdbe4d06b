/* Neighbouring passages of one block are joined again. A gap is marked inside a section and at its
 * ends; whole sections that are left out show in the headings. */
#include "distill/excerpt.h"

#include "base/utf8.h"
#include "doc/names.h"
#include "doc/table.h"
#include "text/sentences.h"

enum {
    LONGEST_TABLE_HEAD = 600, /* bytes of caption and header that are worth repeating */
};

Excerpt excerpt_new(Arena *arena, const Document *doc, const Passages *passages)
{
    return (Excerpt){arena,
                     doc,
                     passages,
                     doc_has_headings(doc) || doc->abstract.len ? doc_section_names(arena, doc)
                                                                : NULL,
                     NEW_ARRAY(arena, bool, passages->count),
                     true};
}

Str excerpt_section_name(const Excerpt *excerpt, const Passage *passage)
{
    if (passage->section == PASSAGE_IN_ABSTRACT)
        return doc_abstract_name(excerpt->doc);
    if (passage->section == PASSAGE_IN_REFERENCES)
        return S(NAME_OF_REFERENCES);
    return excerpt->section_names ? excerpt->section_names[passage->section] : S("");
}

FlowItem excerpt_item(const Excerpt *excerpt, const Passage *passage)
{
    const Document *doc = excerpt->doc;
    Block block = block_slice(excerpt->arena, passage->block, passage->start, passage->end);
    bool repeats_head =
        block.type == BLOCK_TABLE && table_head_end(passage->block) <= LONGEST_TABLE_HEAD;
    block.depth = 0; /* the list that it lies in may not be shown */
    bool is_timed = doc->kind == KIND_VIDEO && passage_section(doc, passage);
    return (FlowItem){.repeats_head = repeats_head,
                      .video_url = is_timed ? doc->work.url : S(""),
                      .block = block};
}

/* Whether the passage at `index` is in `section` and is not chosen. */
static bool is_left_out(const Excerpt *excerpt, size_t index, size_t section)
{
    return index < excerpt->passages->count && !excerpt->chosen[index] &&
           excerpt->passages->items[index].section == section;
}

static void add_gap(const Excerpt *excerpt, Flow *flow)
{
    VEC_PUSH(excerpt->arena, flow, (FlowItem){.block.text = S(FLOW_GAP)});
}

static void open_section(const Excerpt *excerpt, size_t index, Flow *flow)
{
    const Passage *first = &excerpt->passages->items[index];
    Str name = excerpt_section_name(excerpt, first);
    if (name.len)
        VEC_PUSH(
            excerpt->arena, flow,
            (FlowItem){.heading_depth = 1, .block = {.text = name, .page = passage_page(first)}});
    if (index > 0 && is_left_out(excerpt, index - 1, first->section))
        add_gap(excerpt, flow);
}

/* A display finishes the sentence that leads into it. */
static bool is_needed_by(const Passage *before, const Passage *passage)
{
    const Block *block = passage->block;
    bool is_next =
        passage->section == before->section && passage->block_index <= before->block_index + 1;
    bool ends_sentence = !sentence_is_closed(passage_text(before));
    return is_next && block->type == BLOCK_FORMULA &&
           (ends_sentence || before->block->type == BLOCK_FORMULA || block->continues);
}

/* The chosen passages, and the formulas that they need. */
static Excerpt with_formulas(const Excerpt *excerpt)
{
    const Passage *passages = excerpt->passages->items;
    Excerpt full = *excerpt;
    full.chosen = NEW_ARRAY(excerpt->arena, bool, excerpt->passages->count);
    for (size_t i = 0; i < excerpt->passages->count; i++)
        full.chosen[i] =
            excerpt->chosen[i] || (excerpt->keeps_formulas && i > 0 && full.chosen[i - 1] &&
                                   is_needed_by(&passages[i - 1], &passages[i]));
    return full;
}

Flow excerpt_flow(const Excerpt *chosen)
{
    const Excerpt full = with_formulas(chosen), *excerpt = &full;
    const Passages *passages = excerpt->passages;
    Flow flow = {0};
    size_t section = 0;
    for (size_t i = 0; i < passages->count; i++) {
        if (!excerpt->chosen[i])
            continue;
        Passage run = passages->items[i];
        if (flow.count == 0 || run.section != section)
            open_section(excerpt, i, &flow);
        section = run.section;
        while (i + 1 < passages->count && excerpt->chosen[i + 1] &&
               passages->items[i + 1].block == run.block)
            run.end = passages->items[++i].end;
        VEC_PUSH(excerpt->arena, &flow, excerpt_item(excerpt, &run));
        if (is_left_out(excerpt, i + 1, section))
            add_gap(excerpt, &flow);
    }
    return flow;
}
