/* Sorts the fragments by position and deals them out to the layout's sections, which replace
 * GROBID's. Fragments of one paragraph are joined again. */
#include "base/utf8.h"
#include "readers/merge/parts.h"
#include "readers/tei/floats.h"

#include <stdlib.h>

static int compare_fragments(const void *left, const void *right)
{
    const Fragment *a = left, *b = right;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    if (!a->unit != !b->unit)
        return a->unit ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool ends_sentence(Str text)
{
    return ascii_is_any(str_last(str_trim_end(text, ")]\"'")), ".!?:");
}

/* The layout may break a paragraph at a column's end or a float, where GROBID runs on. */
static bool continues(const Fragment *before, const Fragment *after)
{
    if (before->block.type != BLOCK_PARAGRAPH || after->block.type != BLOCK_PARAGRAPH ||
        !before->unit || !after->unit || after->block.label.len)
        return false;
    bool is_one =
        before->unit == after->unit ||
        (after->unit->first_source && before->unit->last_source == after->unit->first_source);
    return is_one &&
           (!ends_sentence(before->block.text) || rune_is_lower(utf8_first(after->block.text)));
}

/* `text` holds the block's text so far. */
static void append(Arena *arena, Block *block, Buf *text, const Block *next)
{
    if (!text->len)
        buf_add(text, block->text);
    const Block more = *next;
    buf_add_char(text, ' ');
    size_t shift = text->len;
    buf_add(text, more.text);
    block->text = buf_str(text);
    VEC_EACH (const Span, span, &more.spans)
        VEC_PUSH(arena, &block->spans,
                 (Span){span->type, span->start + shift, span->end + shift, span->target});
    int last_page = MAX(more.page, more.last_page);
    if (!block->page || last_page <= MAX(block->page, block->last_page))
        return;
    if (!block->last_page)
        block->page_turn = shift + (more.page > block->page ? 0 : more.page_turn);
    block->last_page = last_page;
}

/* A float may lie between the halves of a paragraph, and then follows it. */
static Blocks join_fragments(Arena *arena, const Fragment *fragments, size_t count)
{
    Blocks blocks = {0};
    const Fragment *previous = NULL;
    size_t open = 0;
    Buf text = buf_new(arena);
    for (const Fragment *fragment = fragments; fragment < fragments + count; fragment++) {
        if (previous && continues(previous, fragment)) {
            append(arena, &blocks.items[open], &text, &fragment->block);
            previous = fragment;
            continue;
        }
        VEC_PUSH(arena, &blocks, fragment->block);
        if (floats_include(&fragment->block))
            continue;
        previous = fragment;
        open = blocks.count - 1;
        text = buf_new(arena);
    }
    return blocks;
}

/* How many of the fragments from `next` on come before a position. */
static size_t count_before(const Merge *merge, size_t next, size_t position)
{
    size_t end = next;
    while (end < merge->fragments.count && merge->fragments.items[end].position < position)
        end++;
    return end - next;
}

static bool is_statement(const Section *section)
{
    return section &&
           (section->role == ROLE_ACKNOWLEDGEMENTS || section->role == ROLE_AVAILABILITY);
}

/* GROBID knows a statement by its words, even under a run-in head or none. Returns where those at
 * the end of the fragments start. */
static size_t statements_start(const Fragment *fragments, size_t count)
{
    size_t start = count;
    for (size_t i = count;
         i-- > 0 && (!fragments[i].section || is_statement(fragments[i].section));)
        if (fragments[i].section)
            start = i;
    return start;
}

static bool is_head_of(Arena *arena, const Fragment *fragment, const Section *section)
{
    return str_equal(utf8_squash(arena, fragment->block.text), utf8_squash(arena, section->title));
}

/* A run-in head may also be the first words of the statement's text. */
static void drop_head(Arena *arena, Block *block, Str title)
{
    Str rest = block->text;
    if (!str_take_prefix(&rest, title))
        return;
    while (ascii_is_any(str_first(rest), " .:"))
        rest = str_skip(rest, 1);
    if (rune_is_upper(utf8_first(rest)))
        *block = block_slice(arena, block, block->text.len - rest.len, block->text.len);
}

static void add_section(Merge *merge, Section section, const Fragment *fragments, size_t count)
{
    section.blocks = join_fragments(merge->arena, fragments, count);
    if (count || !(section_is_untitled(&section) || merge_is_bibliography(merge, &section)))
        doc_add_section(merge->arena, merge->doc, section);
}

/* Adds a section of the layout's, and the statements at its end as sections of their own, where
 * that cannot cut it off from subsections that follow. */
static void add_sections(Merge *merge, Section section, Fragment *fragments, size_t count,
                         bool may_split)
{
    const Section *open = NULL;
    size_t start = 0, first = may_split ? statements_start(fragments, count) : count;
    bool has_own_text = false;
    for (size_t i = 0; i < first; i++)
        has_own_text |= fragments[i].section != NULL;
    for (size_t i = first; has_own_text && i < count; i++) {
        if (!fragments[i].section || fragments[i].section == open)
            continue;
        open = fragments[i].section;
        add_section(merge, section, fragments + start,
                    i - start - is_head_of(merge->arena, &fragments[i - 1], open));
        section = (Section){.title = open->title, .depth = 1, .role = open->role};
        drop_head(merge->arena, &fragments[i].block, open->title);
        start = i;
    }
    add_section(merge, section, fragments + start, count - start);
}

/* Where the layout found no tree, each fragment goes to GROBID's section that has its words. */
static void follow_grobid(Merge *merge, const Sections *sections)
{
    Fragment *fragments = merge->fragments.items;
    Section section = {.depth = 1};
    size_t start = 0, next = 0;
    VEC_EACH (const Section, own, sections) {
        while (next < merge->fragments.count &&
               (!fragments[next].section || fragments[next].section < own))
            next++;
        Section whole = {.title = str_format(merge->arena, "%.*s %.*s", STR_ARG(own->number),
                                             STR_ARG(own->title))};
        bool is_printed = next > start && is_head_of(merge->arena, &fragments[next - 1], &whole);
        add_section(merge, section, fragments + start, next - start - is_printed);
        section = *own;
        start = next;
    }
    add_section(merge, section, fragments + start, merge->fragments.count - start);
}

void merge_tree(Merge *merge, bool is_the_layouts)
{
    if (!merge->fragments.count)
        return;
    Fragment *fragments = merge->fragments.items;
    qsort(fragments, merge->fragments.count, sizeof(Fragment), compare_fragments);
    Sections grobids = merge->doc->sections;
    merge->doc->sections = (Sections){0};
    if (!is_the_layouts) {
        follow_grobid(merge, &grobids);
        return;
    }
    Section section = {.depth = 1};
    size_t next = 0;
    VEC_EACH (const Unit, unit, &merge->units) {
        const Section *printed = merge->layout->sections.items;
        if (unit->type != UNIT_HEADING || (!unit->owner && section_is_untitled(printed)))
            continue;
        size_t count = count_before(merge, next, unit->start);
        add_sections(merge, section, fragments + next, count, printed[unit->owner].depth == 1);
        next += count;
        section = printed[unit->owner];
    }
    add_sections(merge, section, fragments + next, merge->fragments.count - next, true);
}
