/* Makes a tree of GROBID's flat divs. Once the heads are judged, the false ones go back into the
 * text, sections that GROBID misplaced are sorted by their numbers, and a parent that it missed is
 * added with its number alone. */
#include "readers/tei/heads.h"
#include "readers/tei/tei.h"

#include <stdlib.h>

/* A head that is no heading becomes a paragraph, with its number back in front. */
static Block head_as_paragraph(const Head *head)
{
    Block block = head->div.head;
    size_t shift = head->div.n.len ? head->div.n.len + 1 : 0;
    block.text = head->printed;
    VEC_EACH (Span, span, &block.spans) {
        span->start += shift;
        span->end += shift;
    }
    return block;
}

/* Leaves only the headings, each with all the text up to the next. */
static void merge_false_heads(HeadList *outline)
{
    size_t kept = 0;
    VEC_EACH (const Head, item, &outline->heads) {
        Head head = *item;
        if (head.depth) {
            outline->heads.items[kept++] = head;
            continue;
        }
        if (!kept || head.div.default_name.len) {
            Head opening = {.title = head.div.default_name, .depth = 1, .index = head.index};
            opening.group = opening.title.len && !outline->is_nested ? GROUP_BACK : GROUP_MAIN;
            opening.div.role = head.div.role;
            outline->heads.items[kept++] = opening;
        }
        Blocks *blocks = &outline->heads.items[kept - 1].div.blocks;
        if (head.printed.len)
            VEC_PUSH(outline->arena, blocks, head_as_paragraph(&head));
        VEC_EACH (const Block, block, &head.div.blocks)
            VEC_PUSH(outline->arena, blocks, *block);
    }
    outline->heads.count = kept;
}

static int compare_heads(const void *left, const void *right)
{
    const Head *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->rank.kind != b->rank.kind)
        return a->rank.kind < b->rank.kind ? -1 : 1;
    int order = numbering_compare(&a->rank, &b->rank);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static Role head_role(const Head *head)
{
    if (head->group >= GROUP_APPENDIX)
        return ROLE_APPENDIX;
    return head->group == GROUP_BACK ? head->div.role : ROLE_NONE;
}

/* Adds "6" before a "6.1" that follows "5.4". */
static void add_missing_parents(Arena *arena, Document *doc, const Head *head, Numbering previous)
{
    Numbering parent = head->rank;
    Str rest = head->number.printed;
    for (parent.depth = 1; parent.depth < head->rank.depth; parent.depth++) {
        str_cut(&rest, '.');
        if (!rest.len)
            return;
        Numbering same = previous;
        same.depth = MIN(same.depth, parent.depth);
        if (same.kind == parent.kind && numbering_compare(&same, &parent) == 0)
            continue;
        Str number = str_slice(head->number.printed, 0, head->number.printed.len - rest.len - 1);
        Section section = {.number = number,
                           .title = S(TEI_UNTITLED),
                           .depth = parent.depth,
                           .role = head_role(head)};
        doc_add_section(arena, doc, section);
    }
}

static Section head_as_section(const Head *head)
{
    Section section = {.number = head->number.printed,
                       .title = str_trim_end(head->title, ".: "),
                       .depth = head->depth,
                       .role = head_role(head),
                       .page = head->div.head.page,
                       .blocks = head->div.blocks};
    if (!section.title.len && section.number.len)
        section.title = head->number.appendix ? S("Appendix") : S(TEI_UNTITLED);
    if (!section.page && section.blocks.count)
        section.page = section.blocks.items[0].page;
    return section;
}

void tei_build_outline(Arena *arena, Document *doc, const TeiDivs *divs)
{
    HeadList outline = tei_judge_heads(arena, divs);
    if (!outline.heads.count)
        return;
    merge_false_heads(&outline);
    qsort(outline.heads.items, outline.heads.count, sizeof(Head), compare_heads);
    Numbering previous = {0};
    VEC_EACH (const Head, head, &outline.heads) {
        add_missing_parents(arena, doc, head, previous);
        doc_add_section(arena, doc, head_as_section(head));
        previous = head->rank;
    }
}
