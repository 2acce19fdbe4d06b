/* The abstract and the bibliography are not sections in the model; here they become blocks under
 * headings, so that everything after this treats all text alike. */
#include "doc/flow.h"

#include "base/buf.h"
#include "doc/names.h"
#include "doc/work.h"

typedef struct {
    Arena *arena;
    const Document *doc;
    const Pages *pages;
    bool *section_done;
    bool as_source;
    bool abstract_done, references_done;
    Flow flow;
} Builder;

static void add_heading(Builder *builder, int depth, Str text, int page)
{
    FlowItem heading = {.heading_depth = depth, .block = {.text = text, .page = page}};
    VEC_PUSH(builder->arena, &builder->flow, heading);
}

/* The part of a block that is on the chosen pages; false when none is. */
static bool cut_to_pages(const Builder *builder, const Block *block, Block *part)
{
    bool head = pages_touch(builder->pages, block->page, block->page);
    bool tail =
        block->last_page ? pages_touch(builder->pages, block->page + 1, block->last_page) : head;
    *part = *block;
    if (head != tail)
        *part = block_slice(builder->arena, block, head ? 0 : block->page_turn,
                            head ? block->page_turn : block->text.len);
    return head || tail;
}

static void add_section(Builder *builder, size_t index)
{
    if (builder->section_done[index])
        return;
    builder->section_done[index] = true;
    const Section *section = &builder->doc->sections.items[index];
    if (builder->as_source) {
        VEC_PUSH(builder->arena, &builder->flow,
                 (FlowItem){.is_verbatim = true, .block.text = section->source});
        return;
    }
    Str heading = section_heading(builder->arena, section);
    Str video_url = builder->doc->kind == KIND_VIDEO ? builder->doc->work.url : S("");
    bool heading_due = !section_is_untitled(section);
    if (heading_due && pages_touch(builder->pages, section->page, section->page)) {
        add_heading(builder, section->depth, heading, section->page);
        heading_due = false;
    }
    VEC_EACH (const Block, block, &section->blocks) {
        Block part;
        if (!cut_to_pages(builder, block, &part))
            continue;
        if (heading_due)
            add_heading(builder, section->depth,
                        str_format(builder->arena, "%.*s (continued)", STR_ARG(heading)),
                        part.page);
        heading_due = false;
        VEC_PUSH(builder->arena, &builder->flow, (FlowItem){.video_url = video_url, .block = part});
    }
}

static void add_abstract(Builder *builder)
{
    const Document *doc = builder->doc;
    if (builder->abstract_done || doc->abstract.len == 0)
        return;
    builder->abstract_done = true;
    add_heading(builder, 1, doc_abstract_name(doc), doc->abstract_page);
    for (Str rest = doc->abstract; rest.len;) {
        Str paragraph = str_cut(&rest, '\n');
        if (paragraph.len)
            VEC_PUSH(builder->arena, &builder->flow,
                     (FlowItem){.block = {.text = paragraph, .page = doc->abstract_page}});
    }
    if (doc->keywords.count) {
        Str list = str_join(builder->arena, &doc->keywords, S("; "));
        Str line = str_format(builder->arena, "Keywords: %.*s", STR_ARG(list));
        VEC_PUSH(builder->arena, &builder->flow, (FlowItem){.block.text = line});
    }
}

static void add_references(Builder *builder)
{
    References chosen = {0};
    VEC_EACH (const Reference, reference, &builder->doc->references)
        if (pages_touch(builder->pages, reference->page, reference->page))
            VEC_PUSH(builder->arena, &chosen, *reference);
    if (builder->references_done || chosen.count == 0)
        return;
    builder->references_done = true;
    Flow list = flow_from_references(builder->arena, S(NAME_OF_REFERENCES), &chosen);
    list.items[0].block.page = chosen.items[0].page;
    VEC_EACH (const FlowItem, item, &list)
        VEC_PUSH(builder->arena, &builder->flow, *item);
}

static void add_part(Builder *builder, const Part *part)
{
    const Document *doc = builder->doc;
    switch (part->type) {
    case PART_SECTION:
        for (size_t i = part->section, end = doc_subtree_end(doc, i); i < end; i++)
            add_section(builder, i);
        break;
    case PART_BLOCK:
        VEC_PUSH(builder->arena, &builder->flow,
                 (FlowItem){.is_focus = true,
                            .block = doc->sections.items[part->section].blocks.items[part->block]});
        break;
    case PART_ABSTRACT:
        add_abstract(builder);
        break;
    case PART_REFERENCES:
        add_references(builder);
        break;
    }
}

static bool is_on_chosen_page(const Builder *builder, const Part *part)
{
    int page = builder->doc->sections.items[part->section].blocks.items[part->block].page;
    return pages_touch(builder->pages, page, page);
}

static Flow build(Arena *arena, const Document *doc, const Selection *selection, bool as_source)
{
    Builder builder = {arena, doc, &selection->pages, NEW_ARRAY(arena, bool, doc->sections.count),
                       as_source};
    bool with_pages = selection_is_floats_and_pages(selection);
    VEC_EACH (const Part, part, &selection->parts)
        if (!with_pages || !is_on_chosen_page(&builder, part))
            add_part(&builder, part);
    if (selection->parts.count && !with_pages)
        return builder.flow;

    if (!as_source && pages_touch(builder.pages, 1, 1))
        add_abstract(&builder);
    for (size_t i = 0; i < doc->sections.count; i++)
        add_section(&builder, i);
    if (!as_source)
        add_references(&builder);
    return builder.flow;
}

Flow flow_from_selection(Arena *arena, const Document *doc, const Selection *selection)
{
    Flow flow = build(arena, doc, selection, false);
    VEC_EACH (FlowItem, item, &flow)
        item->page_labels = &doc->page_labels;
    return flow;
}

Flow flow_from_sources(Arena *arena, const Document *doc, const Selection *selection)
{
    return build(arena, doc, selection, true);
}

Block flow_reference_block(Arena *arena, const Reference *reference)
{
    Buf text = buf_new(arena);
    if (reference->label.len)
        buf_format(&text, "[%.*s]", STR_ARG(reference->label));
    buf_add_part(&text, S(" "),
                 work_flag_retraction(arena, &reference->work,
                                      reference->raw.len ? reference->raw
                                                         : work_describe(arena, &reference->work)));
    Str url = work_url(arena, &reference->work);
    if (!str_contains_nocase(buf_str(&text), url))
        buf_add_part(&text, S(" "), url);
    return (Block){.type = BLOCK_LIST_ITEM, .text = buf_str(&text)};
}

Flow flow_from_references(Arena *arena, Str heading, const References *references)
{
    Flow flow = {0};
    VEC_PUSH(arena, &flow, (FlowItem){.heading_depth = 1, .block.text = heading});
    VEC_EACH (const Reference, reference, references) {
        Block entry = flow_reference_block(arena, reference);
        VEC_PUSH(arena, &flow, (FlowItem){.block = entry});
    }
    return flow;
}

Map flow_cited_ids(Arena *arena, const Flow *flow)
{
    Map ids = {0};
    VEC_EACH (const FlowItem, item, flow)
        VEC_EACH (const Span, span, &item->block.spans)
            if (span->type == SPAN_CITATION)
                map_add(arena, &ids, span->target);
    return ids;
}

References flow_cited_references(Arena *arena, const Document *doc, const Flow *flow)
{
    Map ids = flow_cited_ids(arena, flow);
    References cited = {0};
    VEC_EACH (const Reference, reference, &doc->references)
        if (map_find(&ids, reference->id))
            VEC_PUSH(arena, &cited, *reference);
    return cited;
}
