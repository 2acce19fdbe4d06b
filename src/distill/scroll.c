/* Each block is a line of the text. */
#include "distill/scroll.h"

#include "distill/wording.h"
#include "doc/flow.h"
#include "doc/marks.h"

#include <string.h>

enum {
    MOST_PLACES_TRIED = 1000
};

static void add_segment(Scroll *scroll, Segment segment)
{
    segment.start = scroll->text.len;
    VEC_PUSH(scroll->text.arena, &scroll->segments, segment);
    buf_add(&scroll->text, segment.block.text);
    buf_add_char(&scroll->text, '\n');
}

static bool interrupts_prose(const Block *block)
{
    return block_takes_caption(block) || block->type == BLOCK_FOOTNOTE ||
           block->type == BLOCK_IMAGE;
}

/* What is struck out is not what the document says. The offsets of the rest stay as they are. */
static Block without_struck(Arena *arena, Block block)
{
    Spans kept = {0};
    char *text = NULL;
    VEC_EACH (const Span, span, &block.spans) {
        if (span->type != SPAN_STRUCK) {
            VEC_PUSH(arena, &kept, *span);
            continue;
        }
        text = text ? text
                    : memcpy(NEW_ARRAY(arena, char, block.text.len + 1), block.text.ptr,
                             block.text.len);
        memset(text + span->start, ' ', span->end - span->start);
    }
    block.spans = kept;
    block.text.ptr = text ? text : block.text.ptr;
    return block;
}

/* Floats and footnotes may stand in the middle of a sentence, so they go after the prose. */
static void add_flow(Scroll *scroll, const Flow *flow, bool floats)
{
    Str section = {0};
    VEC_EACH (const FlowItem, item, flow) {
        section = item->heading_depth ? item->block.text : section;
        Str name = section;
        if (block_takes_caption(&item->block) && item->block.label.len)
            name = item->block.label;
        if (interrupts_prose(&item->block) != floats)
            continue;
        Block standing = without_struck(scroll->text.arena, item->block);
        Block marked = block_with_marks(scroll->text.arena, &standing);
        if (marked.type == BLOCK_FORMULA && marked.language.len)
            marked.text = str_format(scroll->text.arena, "$$%.*s$$", STR_ARG(marked.text));
        add_segment(scroll, (Segment){0, marked, name, item->video_url.len > 0, item->block.text});
    }
}

/* The whole of a document also has its title, and its references keep their pages. */
Scroll scroll_of(Arena *arena, const Document *doc, const Selection *selection)
{
    Scroll scroll = {buf_new(arena)};
    Flow flow = flow_from_selection(arena, doc, selection);
    if (selection_is_whole(selection)) {
        add_segment(&scroll, (Segment){.block.text = doc->work.title, .section = S("Title")});
        for (size_t i = 0; i < doc->references.count; i++)
            flow.items[flow.count - doc->references.count + i].block.page =
                doc->references.items[i].page;
    }
    add_flow(&scroll, &flow, false);
    add_flow(&scroll, &flow, true);
    return scroll;
}

const Segment *scroll_segment_at(const Scroll *scroll, size_t offset)
{
    const Segment *segment = scroll->segments.items;
    while (segment < VEC_LAST(&scroll->segments) && segment[1].start <= offset)
        segment++;
    return segment;
}

/* The atom whose key holds a byte of the keys. */
static const Atom *atom_at(const Wording *wording, size_t offset)
{
    size_t low = 0;
    for (size_t high = wording->atoms.count; low + 1 < high;) {
        size_t middle = (low + high) / 2;
        *(wording->atoms.items[middle].key_start <= offset ? &low : &high) = middle;
    }
    return &wording->atoms.items[low];
}

bool scroll_find_between(Arena *arena, const Scroll *scroll, Str first, Str last, int page,
                         Occurrence *found)
{
    Wording wording = wording_read(arena, buf_str(&scroll->text));
    Str opening = wording_read(arena, first).keys, closing = wording_read(arena, last).keys;
    size_t least = SIZE_MAX;
    for (size_t from = 0, tried = 0; opening.len && closing.len && tried < MOST_PLACES_TRIED;
         from++, tried++) {
        size_t skipped = str_find(str_skip(wording.keys, from), opening);
        if (skipped == STR_NOT_FOUND)
            break;
        from += skipped;
        size_t after = from + opening.len,
               between =
                   str_find(str_slice(wording.keys, after, after + VERIFY_MAX_BYTES), closing);
        if (between == STR_NOT_FOUND)
            continue;
        Occurrence place = {atom_at(&wording, from)->start,
                            atom_at(&wording, after + between + closing.len - 1)->end};
        const Segment *segment = scroll_segment_at(scroll, place.start);
        size_t cost =
            between + (block_page_at(&segment->block, place.start - segment->start) == page
                           ? 0
                           : VERIFY_MAX_BYTES);
        if (cost < least) {
            least = cost;
            *found = place;
        }
    }
    return least != SIZE_MAX;
}
